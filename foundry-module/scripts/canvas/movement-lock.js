// Stops a player from moving an anchored token or removing our icons, and says why.
// These hooks run in the player's own browser, so they are a courtesy and not a lock.
import { t } from "../core/text.js";
import { conditionName, conditionsWhere } from "../core/ui/conditions.js";
import { warn } from "../notify.js";
import { conditionOf, shownOn } from "../world/effects.js";
import { placeOf } from "../world/geometry.js";
import { board } from "../world/saved-state.js";

const ANCHORING = conditionsWhere((flags) => flags.anchors);

/**
 * Why the token may not be moved, if it may not.
 * @param {TokenDocument.Implementation} token
 */
function whyLocked(token) {
  if (!board.get().wrestlers[token.uuid]?.anchored || !token.actor) return null;
  // The icons decide, so that a DM who clears them frees the token even with the bridge down.
  const shown = shownOn(token.actor);
  const condition = ANCHORING.find((each) => shown.includes(each));
  if (!condition) return null;
  const key = game.i18n.has(`GRAPPLE.anchored.${condition}`) ? condition : "other";
  return t(`anchored.${key}`, { name: token.name, condition: conditionName(condition) });
}

/** @param {ActiveEffect.Implementation} effect */
function mayTakeOff(effect) {
  if (game.user.isGM || !conditionOf(effect)) return true;
  warn(t("anchored.icon"));
  return false;
}

export function registerMovementLock() {
  Hooks.on("preUpdateToken", (token, changed) => {
    const moves = Object.entries(placeOf(token)).some(
      ([axis, at]) => (foundry.utils.getProperty(changed, axis) ?? at) !== at,
    );
    const reason = moves && !game.user.isGM && whyLocked(token);
    if (!reason) return true;
    warn(reason);
    return false;
  });

  Hooks.on("preDeleteActiveEffect", mayTakeOff);
  Hooks.on("preUpdateActiveEffect", (effect, changed) => !changed.disabled || mayTakeOff(effect));
}

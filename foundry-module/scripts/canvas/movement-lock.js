// Tells a player why a wrestler stays where he is, and keeps his icons on him.
// These hooks run in the player's own browser, so they are a courtesy and not a lock.
import { t } from "../core/text.js";
import { warn } from "../notify.js";
import { conditionOf, shownOn } from "../world/effects.js";
import { placeOf } from "../world/geometry.js";
import { board } from "../world/saved-state.js";

/**
 * Why the token may not be moved, if it may not.
 * @param {TokenDocument.Implementation} token
 */
function anchor(token) {
  if (!board.get().wrestlers[token.uuid]?.anchored || !token.actor) return null;
  // The icons decide, so that a DM who clears them frees the token even with the bridge down.
  const shown = shownOn(token.actor);
  const condition = /** @type {const} */ (["grabbed", "grappling"]).find((each) =>
    shown.includes(each),
  );
  return condition ? t(`anchored.${condition}`, { name: token.name }) : null;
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
    const reason = moves && !game.user.isGM && anchor(token);
    if (!reason) return true;
    warn(reason);
    return false;
  });

  Hooks.on("preDeleteActiveEffect", mayTakeOff);
  Hooks.on("preUpdateActiveEffect", (effect, changed) => !changed.disabled || mayTakeOff(effect));
}

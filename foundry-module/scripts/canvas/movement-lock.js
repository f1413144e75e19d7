// Stops a player from moving an anchored token or removing our icons, and says why.
// These hooks run in the player's own browser, so they are a courtesy and not a lock.
import { t } from "../portable/text.js";
import { notify, warn } from "../notify.js";
import { conditionOf } from "../world/effects/effects.js";
import { placeOf } from "../world/geometry.js";
import { isLiftedByHand } from "../world/effects/icon-edits.js";
import { board } from "../world/saved-state.js";

/** The tokens that the self-check has anchored, even for a GM. @type {Set<string>} */
export const anchoredForCheck = new Set();

/** The holder and holds of the last reminder, so that it is not repeated at every step. */
let reminded = "";

/** @param {TokenDocument.Implementation} token */
function mayWalk({ uuid, actor }) {
  if (anchoredForCheck.has(uuid)) return false;
  const standing = board.get().wrestlers[uuid];
  if (!standing || !actor) return true;
  const { anchored, anchored_by: condition, on_walking: words, holds } = standing;
  if (anchored) {
    // The DM frees a token at once by taking its icon off, even with the bridge down.
    if (game.user.isGM || (condition && isLiftedByHand(actor, condition))) return true;
    warn(words);
    return false;
  }
  const subject = JSON.stringify([uuid, holds]);
  if (words && subject !== reminded) {
    reminded = subject;
    notify("info", words);
  }
  return true;
}

/** @param {ActiveEffect.Implementation} effect */
function mayTakeOff(effect) {
  if (game.user.isGM || !conditionOf(effect)) return true;
  warn(t("anchored.icon"));
  return false;
}

/** @param {TokenDocument.Implementation} token @param {object} changes */
function mayChange(token, changes) {
  const moves = Object.entries(placeOf(token)).some(
    ([axis, at]) => (foundry.utils.getProperty(changes, axis) ?? at) !== at,
  );
  return !moves || mayWalk(token);
}

export function registerMovementLock() {
  // `preMoveToken` is the documented hook for a drag. `preUpdateToken` hears a macro's update.
  Hooks.on("preMoveToken", (token, { destination }) => mayChange(token, destination));
  Hooks.on("preUpdateToken", mayChange);

  Hooks.on("preDeleteActiveEffect", mayTakeOff);
  Hooks.on("preUpdateActiveEffect", (effect, changed) => !changed.disabled || mayTakeOff(effect));
}

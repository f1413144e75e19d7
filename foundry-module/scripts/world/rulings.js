// A ruling is one of our icons that a GM has put on or taken off by hand. Icons that come or go in
// any other way, such as an import, a copy or a player's macro, are only put right again.
import { ID } from "../constants.js";
import { conditionOf, shownOn } from "./effects.js";
import { rulings } from "./saved-state.js";

/** A game system may answer new hit points by taking off the skull, up to two writes later. */
const ANSWER_MS = 1500;

/** The rulings that are on their way into the world's setting. */
const unsaved = new Set(/** @type {string[]} */ ([]));

/** @param {string} actor @param {Condition} condition */
export const rulingOn = (actor, condition) => `${actor} ${condition}`;

/** Returns the rulings that the bridge may not have heard of. */
export const savedRulings = () => [...new Set([...rulings.get().icons, ...unsaved])];

/** Keeps rulings in the world, since the bridge may be away. @param {string[]} made */
export async function saveRulings(made) {
  if (!game.user.can("SETTINGS_MODIFY")) return;
  for (const ruling of made) unsaved.add(ruling);
  await rulings.update({ icons: savedRulings() });
  for (const ruling of made) unsaved.delete(ruling);
}

/** @param {Actor.Implementation} actor @param {Condition} condition */
export const isLiftedByHand = (actor, condition) =>
  savedRulings().includes(rulingOn(actor.uuid, condition)) && !shownOn(actor).includes(condition);

/** @param {(ruling: string) => void} listener Called for each ruling of any GM. */
export function watchRulings(listener) {
  /** When each actor's numbers last changed. @type {Map<string, number>} */
  const changedAt = new Map();
  Hooks.on("updateActor", ({ uuid }, changed) => {
    if ("system" in changed) changedAt.set(uuid, performance.now());
  });

  /** @param {ActiveEffect.Implementation} effect @param {object} options @param {string} userId */
  const note = (effect, options, userId) => {
    const [actor, condition] = [String(effect.parent?.uuid), conditionOf(effect)];
    if (!condition || ID in options || !game.users.get(userId)?.isGM) return;
    const since = performance.now() - (changedAt.get(actor) ?? -Infinity);
    if (condition === "dead" && since < ANSWER_MS) return void changedAt.delete(actor);
    const ruling = rulingOn(actor, condition);
    listener(ruling);
    if (userId === game.user.id) saveRulings([ruling]);
  };
  Hooks.on("createActiveEffect", note);
  Hooks.on("deleteActiveEffect", note);
  Hooks.on("updateActiveEffect", (effect, changed, options, userId) => {
    if ("disabled" in changed) note(effect, options, userId);
  });
}

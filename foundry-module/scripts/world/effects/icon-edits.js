// An icon edit is one of our icons that a GM has put on or taken off by hand. Icons that come or go
// in any other way, such as an import, a copy or a player's macro, are only put right again.
import { ID } from "../../constants.js";
import { conditionOf, shownOn } from "./effects.js";
import { iconEdits } from "../saved-state.js";

/** How long after new hit points a change to the skull is taken for the game system's own. */
const ANSWER_MS = 1500;

/** The edits that are on their way into the world's setting. */
const unsaved = new Set(/** @type {string[]} */ ([]));

/** @param {string} actor @param {Condition} condition */
export const iconEdit = (actor, condition) => `${actor} ${condition}`;

/** Returns the edits that the bridge may not have heard of. */
export const savedEdits = () => [...new Set([...iconEdits.get().icons, ...unsaved])];

/** Keeps edits in the world, since the bridge may be away. @param {string[]} made */
export async function saveEdits(made) {
  if (!game.user.can("SETTINGS_MODIFY")) return;
  for (const edit of made) unsaved.add(edit);
  await iconEdits.update({ icons: savedEdits() });
  for (const edit of made) unsaved.delete(edit);
}

/** @param {Actor.Implementation} actor @param {Condition} condition */
export const isLiftedByHand = (actor, condition) =>
  savedEdits().includes(iconEdit(actor.uuid, condition)) && !shownOn(actor).includes(condition);

/** @param {(edit: string) => void} listener Called for each edit of any GM. */
export function watchIconEdits(listener) {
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
    const edit = iconEdit(actor, condition);
    listener(edit);
    if (userId === game.user.id) saveEdits([edit]);
  };
  Hooks.on("createActiveEffect", note);
  Hooks.on("deleteActiveEffect", note);
  Hooks.on("updateActiveEffect", (effect, changed, options, userId) => {
    if ("disabled" in changed) note(effect, options, userId);
  });
}

// Which combat counts a token's rounds, and how far the deleted ones had got.
import { endedCombats } from "./saved-state.js";

const ENDED_KEPT = 5;

/**
 * The last rounds of the combats that this tab saw deleted, as the setting is written later.
 * @type {Record<string, number>}
 */
const justEnded = {};

/** Returns the last round of each combat that was lately deleted. */
export const lastRounds = () =>
  Object.fromEntries(
    Object.entries({ ...endedCombats.get().rounds, ...justEnded }).slice(-ENDED_KEPT),
  );

/**
 * Remembers a deleted combat's round in the world, since the bridge may be away.
 * @param {Combat.Implementation} combat
 */
export async function noteEnd({ id, round }) {
  justEnded[String(id)] = round;
  if (game.users.activeGM?.id === game.user.id) await endedCombats.update({ rounds: lastRounds() });
}

/**
 * Returns the started combat that lists the token, or else one that is fought on its scene: under
 * side initiative a tracker may list only one token of each side. An active one comes first.
 * @param {TokenDocument.Implementation} token
 */
export function combatOf(token) {
  const scene = token.parent?.id;
  const started = game.combats.filter((combat) => combat.started);
  const lists = (/** @type {Combat.Stored} */ { combatants }) =>
    combatants.some(({ tokenId, sceneId }) => tokenId === token.id && (sceneId ?? scene) === scene);
  const isHere = (/** @type {Combat.Stored} */ { combatants }) =>
    combatants.some(({ sceneId }) => sceneId === scene);
  const combats = started.some(lists) ? started.filter(lists) : started.filter(isHere);
  return combats.find(({ active }) => active) ?? combats[0];
}

/**
 * Whether it is the token's turn, in its own combat or in the one that this user views.
 * @param {TokenDocument.Implementation} token
 */
export const hasTurn = (token) =>
  [combatOf(token), game.combats.viewed].some(
    (combat) => combat?.started && combat.combatant?.token?.uuid === token.uuid,
  );

// Finds documents from UUIDs, which may have come from a player or may name something deleted.
import { t } from "../portable/text.js";
import { board } from "./saved-state.js";

const TOKEN = /^Scene\.(\w+)\.Token\.(\w+)/;

/** @param {unknown} uuid A token's, or that of an unlinked token's actor. */
function tokenAt(uuid) {
  const [, scene, token] = (typeof uuid === "string" && TOKEN.exec(uuid)) || [];
  return (scene && game.scenes.get(scene)?.tokens.get(token)) || null;
}

/** @param {unknown} uuid @returns {TokenDocument.Implementation | null} Only if it has an actor. */
export function tokenOf(uuid) {
  const token = tokenAt(uuid);
  return token?.actor && token.uuid === uuid ? token : null;
}

/** @param {string} uuid @returns {Actor.Implementation | null} */
export function actorOf(uuid) {
  const actor = tokenAt(uuid)?.actor ?? game.actors.get(uuid.replace(/^Actor\./, ""));
  return actor?.uuid === uuid ? actor : null;
}

export const everyToken = () => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/**
 * Returns the world's actors, and those of unlinked tokens that have effects of their own. The rest
 * are skipped, since Foundry builds each on demand.
 */
export const actorsWithOwnEffects = () => [
  ...game.actors.contents,
  ...everyToken()
    .filter((token) => !token.actorLink && token._source.delta?.effects?.length)
    .flatMap((token) => token.actor ?? []),
];

/** @param {User.Implementation} user @param {unknown} uuid */
export const owns = (user, uuid) =>
  tokenOf(uuid)?.actor?.testUserPermission(user, "OWNER") ?? false;

/**
 * Whether players are not to know of a token: it is hidden, or an invisible monster.
 * @param {TokenDocument.Implementation} token
 */
export const isUnseen = ({ hidden, actor }) =>
  hidden ||
  Boolean(actor?.statuses.has(CONFIG.specialStatusEffects.INVISIBLE) && !isPlayerOwned(actor));

/** @param {Actor.Implementation} actor */
export const isPlayerOwned = (actor) =>
  game.users.some((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));

/**
 * Returns what the cards call a wrestler, unless his token is hidden from this browser's user.
 * @param {string} uuid
 */
export function nameOf(uuid) {
  const token = tokenOf(uuid);
  if (!token || (isUnseen(token) && !game.user.isGM)) return t("unseen");
  return token.name + (board.get().suffixes[uuid] ?? "");
}

// Finds prisoners' icons that the bridge did not ask for: put on by hand, or on a new token.
import { everyToken } from "../world/documents.js";
import { conditionOf } from "../world/effects/effects.js";
import { PRISONER_STATUSES } from "../world/effects/statuses.js";

/** @typedef {NonNullable<Wire.Observe["arrived"]>} ByToken */

/** @param {Actor.Implementation} actor @returns {TokenDocument.Implementation[]} */
const tokensOf = (actor) =>
  actor.token
    ? [actor.token]
    : everyToken().filter(({ actorLink, actorId }) => actorLink && actorId === actor.id);

/**
 * Returns a prisoner's icons, less those that an unlinked token only inherits.
 * @param {Actor.Implementation} actor
 */
function iconsOn({ effects, token }) {
  const own = token && (token._source.delta?.effects ?? []).map(({ _id }) => _id);
  const conditions = effects
    .filter(({ id, disabled }) => !disabled && (!own || own.includes(id)))
    .flatMap((effect) => conditionOf(effect) ?? [])
    .filter((condition) => PRISONER_STATUSES.includes(condition));
  return /** @type {ByToken[string]} */ (conditions);
}

/**
 * Returns a prisoner's icons if the bridge knows none of his tokens. They stay on, so that he is
 * still tied when a deleted token is placed again.
 * @param {Actor.Implementation} actor @param {Record<string, Wire.Standing>} wrestlers
 */
export function inTransit(actor, wrestlers) {
  const icons = iconsOn(actor);
  return icons.length && !tokensOf(actor).some(({ uuid }) => uuid in wrestlers) ? icons : [];
}

/**
 * @param {Actor.Implementation[]} actors
 * @param {Record<string, Wire.Standing>} wrestlers
 * @param {Record<string, Condition[]>} putOn What the DM has put on each actor by hand.
 */
export function prisonerNews(actors, wrestlers, putOn) {
  /** @type {{arrived: ByToken, imposed: ByToken}} */
  const { arrived, imposed } = { arrived: {}, imposed: {} };
  for (const actor of actors.filter((each) => iconsOn(each).length)) {
    const byHand = iconsOn(actor).filter((icon) => putOn[actor.uuid]?.includes(icon));
    const [tokens, brought] = [tokensOf(actor), inTransit(actor, wrestlers)];
    // The card and its undo belong to the token that the DM is looking at.
    const inView = tokens.find((token) => token.object) ?? tokens[0];
    if (inView && byHand.length) imposed[inView.uuid] = byHand;
    for (const token of tokens.filter(({ uuid }) => !(uuid in wrestlers))) {
      arrived[token.uuid] = brought.filter((icon) => token !== inView || !byHand.includes(icon));
    }
  }
  return { arrived, imposed };
}

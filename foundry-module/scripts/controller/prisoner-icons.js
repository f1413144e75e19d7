// A prisoner's icons that the bridge did not ask for: put on by hand, or come with a new token.
import { actorOf, tokenOf } from "../world/documents.js";
import { conditionOf, isHandMade } from "../world/effects.js";
import { PRISONER_STATUSES } from "../world/statuses.js";

/** @typedef {NonNullable<Wire.Observe["arrived"]>} ByToken */
/** @typedef {{condition: ByToken[string][number], byHand: boolean}} Icon */

const everyToken = () => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** @param {Actor.Implementation} actor @returns {TokenDocument.Implementation[]} */
const tokensOf = (actor) =>
  actor.token
    ? [actor.token]
    : everyToken().filter(({ actorLink, actorId }) => actorLink && actorId === actor.id);

/** @param {Actor.Implementation} actor @returns {Icon[]} */
const iconsOn = (actor) =>
  actor.effects.contents.flatMap((effect) => {
    const condition = /** @type {Icon["condition"]} */ (conditionOf(effect));
    const counts = !effect.disabled && PRISONER_STATUSES.includes(condition);
    return counts ? [{ condition, byHand: isHandMade(effect) }] : [];
  });

/** @param {Icon[]} icons */
const conditions = (icons) => icons.map(({ condition }) => condition);

/** @param {Actor.Implementation} actor @param {Record<string, Wire.Standing>} wrestlers */
const isKnown = (actor, wrestlers) => tokensOf(actor).some(({ uuid }) => uuid in wrestlers);

/**
 * The icons of an actor none of whose tokens the bridge knows. They stay, so that a prisoner whose
 * token is deleted is still tied when it is placed again.
 * @param {Actor.Implementation} actor @param {Record<string, Wire.Standing>} wrestlers
 */
export function inTransit(actor, wrestlers) {
  const icons = iconsOn(actor);
  return icons.length && !isKnown(actor, wrestlers) ? conditions(icons) : [];
}

/**
 * The icons that have come to a known wrestler since we last set his.
 * @param {Actor.Implementation} actor
 * @param {Record<string, Wire.Standing>} wrestlers
 * @param {Condition[]} put
 */
export function putOn(actor, wrestlers, put) {
  const fresh = conditions(iconsOn(actor)).filter((condition) => !put.includes(condition));
  return fresh.length && isKnown(actor, wrestlers) ? fresh : [];
}

/**
 * @param {Iterable<string> | null} changed Tokens and actors, or null for the whole world.
 * @returns {Set<Actor.Implementation>}
 */
function actorsAmong(changed) {
  // Foundry builds an unlinked token's actor only when it is asked for, so ask for few.
  const actors = changed
    ? [...changed].map((uuid) => tokenOf(uuid)?.actor ?? actorOf(uuid))
    : everyToken()
        .filter((token) => token.actorLink || token._source.delta?.effects?.length)
        .map((token) => token.actor);
  return new Set(actors.filter((actor) => actor !== null));
}

/**
 * @param {Iterable<string> | null} changed
 * @param {Record<string, Wire.Standing>} wrestlers
 * @param {Record<string, Condition[]>} shown What we last put on each actor.
 */
export function prisonerNews(changed, wrestlers, shown) {
  /** @type {{arrived: ByToken, imposed: ByToken}} */
  const { arrived, imposed } = { arrived: {}, imposed: {} };
  for (const actor of actorsAmong(changed)) {
    const icons = iconsOn(actor);
    if (!icons.length) continue;
    const put = isKnown(actor, wrestlers) ? (shown[actor.uuid] ?? []) : [];
    const fresh = icons.filter(({ condition }) => !put.includes(condition));
    const byHand = conditions(fresh.filter((icon) => icon.byHand));
    const tokens = tokensOf(actor);
    // The card and its undo belong to the token that the DM is looking at.
    const inView = tokens.find((token) => token.object) ?? tokens[0];
    for (const token of tokens) {
      const brought = conditions(fresh.filter((icon) => !icon.byHand || token !== inView));
      const isNew = !(token.uuid in wrestlers);
      if (isNew || (token === inView && brought.length)) arrived[token.uuid] = brought;
      if (token === inView && byHand.length) imposed[token.uuid] = byHand;
    }
  }
  return { arrived, imposed };
}

// Reads a game system's chat message by a recipe from the bridge, and finds the tokens in it.
import { ID } from "../constants.js";
import { actorOf, tokenOf } from "./documents.js";
import { squaresBetween } from "./geometry.js";
import { board } from "./saved-state.js";

/** @typedef {TokenDocument.Implementation} TokenDoc */
/** @typedef {{message: object, actor?: object | null, item?: object}} Sources */

const MOST_FOUND = 50;
const LONGEST_TEXT = 200;
/** How far around an attacker to list tokens. The bridge decides which of them are in reach. */
const NEAR_SQUARES = 1;

/** @param {any} value @param {string[]} keys @returns {unknown[]} */
function walk(value, [key, ...rest]) {
  if (key === undefined) return [value];
  const next = key === "*" ? (Array.isArray(value) ? value : []) : [value?.[key]];
  return next.flatMap((each) => walk(each, rest));
}

/** Parses HTML, which runs no script and loads no image. @param {string} markup */
const parsed = (markup) => new DOMParser().parseFromString(markup, "text/html");

/**
 * Returns the texts that a probe finds. A missing one is "", so that lists by target stay in step.
 * @param {Wire.Probe | null | undefined} probe @param {Sources} sources @returns {string[]}
 */
function find(probe, sources) {
  if (!probe) return [];
  const { path, selector, attribute, pattern } = probe;
  let texts = walk(sources, path.split(".")).map((value) => String(value ?? ""));
  if (selector) {
    texts = texts
      .flatMap((markup) => [...parsed(markup).querySelectorAll(selector)])
      .map((element) => (attribute ? element.getAttribute(attribute) : element.textContent) ?? "");
  }
  return texts.slice(0, MOST_FOUND).map((text) => {
    const short = text.trim().slice(0, LONGEST_TEXT);
    const [whole = "", group = whole] = pattern ? (short.match(pattern) ?? []) : [short];
    return group;
  });
}

const wrestlers = () => Object.keys(board.get().wrestlers).flatMap((uuid) => tokenOf(uuid) ?? []);

/**
 * Returns the token of this UUID, or the token of this actor, preferring a wrestler.
 * @param {string} uuid @param {(Scene.Implementation | null)[]} scenes Where to look, in order.
 * @returns {TokenDoc | null} Null if there is none, or no telling which.
 */
function tokenFor(uuid, scenes) {
  const token = tokenOf(uuid) ?? actorOf(uuid)?.token;
  if (token) return token;
  const isHis = (/** @type {TokenDoc} */ { actorLink, actorId }) =>
    actorLink && uuid === `Actor.${actorId}`;
  const places = [wrestlers(), ...scenes.map((scene) => scene?.tokens.contents ?? [])];
  const found = places.find((tokens) => tokens.some(isHis))?.filter(isHis);
  return found?.length === 1 ? found[0] : null;
}

/** @param {ChatMessage.Implementation} message @param {Wire.Recipe} recipe */
function attackerOf(message, recipe) {
  const { scene, token, actor } = message.speaker;
  const [named = `Actor.${actor}`] = find(recipe.attacker, { message });
  const scenes = [...new Set([...wrestlers().map(({ parent }) => parent), canvas.scene])];
  const speaker = [scene, ...scenes.map((each) => each?.id)]
    .map((id) => tokenOf(`Scene.${id}.Token.${token}`))
    .find(Boolean);
  // Foundry may name any token of a linked actor as the speaker.
  const uuid = recipe.attacker ? named : (speaker?.actor?.uuid ?? named);
  return tokenFor(uuid, [speaker?.parent ?? null, ...scenes]) ?? speaker;
}

/** @param {TokenDoc} attacker */
const tokensAround = (attacker) =>
  (attacker.parent?.tokens.contents ?? [])
    .filter((token) => token !== attacker && token.actor)
    .filter((token) => (squaresBetween(attacker, token) ?? Infinity) <= NEAR_SQUARES)
    .slice(0, MOST_FOUND)
    .map(({ uuid }) => uuid);

/** Returns who may see a roll, or null for all. @param {ChatMessage.Implementation} message */
function seenBy({ whisper, blind, author }) {
  const others = whisper.map(String).filter((id) => id !== author?.id);
  return blind ? others : whisper.length ? [...others, String(author?.id)] : null;
}

/**
 * Notes several targets in a message as its author makes it, since some game systems post one
 * attack as a message for each. Other tabs know his targets only while they view his scene.
 * @param {ChatMessage.Implementation} message
 */
export function noteTargets(message) {
  const targets = [...game.user.targets].map(({ document }) => document.uuid);
  if (targets.length < 2 || ID in message.flags || !game.settings.get(ID, "sheet_attacks")) return;
  message.updateSource({ flags: { [ID]: { targets } } });
}

/** @param {ChatMessage.Implementation} message Its flags are whatever its author wrote. */
function aimedAt(message) {
  const targets = message.getFlag(ID, "targets");
  return Array.isArray(targets) ? targets.filter(tokenOf).slice(0, MOST_FOUND) : null;
}

/**
 * @param {ChatMessage.Implementation} message @param {Wire.Recipe[]} recipes
 * @returns {Wire.Notice | null} Null if it is no attack or spell, or no token's.
 */
export function noticeOf(message, recipes) {
  for (const [index, recipe] of recipes.entries()) {
    if (!recipe.when.every((probe) => find(probe, { message })[0])) continue;
    const attacker = attackerOf(message, recipe);
    if (!attacker) return null;
    const { actor } = attacker;
    const [named = ""] = find(recipe.item, { message });
    const isFitting = (/** @type {Item.Implementation} */ { id, name, type }) =>
      (id === named.split(".").at(-1) || name === named) && type === (recipe.item_type || type);
    const item = actor?.items.find(isFitting);
    if (recipe.item_type && !item) continue;

    const sources = { message, actor, item };
    const targets = find(recipe.targets, sources).map((uuid) => tokenFor(uuid, [attacker.parent]));
    const facts = Object.entries(recipe.facts ?? {});
    return {
      type: "notice",
      message: String(message.id),
      recipe: index,
      who: attacker.uuid,
      item: item?.id ?? named,
      targets: targets.map((token) => token?.uuid ?? ""),
      near: recipe.spell || targets.some(Boolean) ? [] : tokensAround(attacker),
      aimed_at: aimedAt(message) ?? targets.flatMap((token) => token?.uuid ?? []),
      facts: Object.fromEntries(facts.map(([name, probe]) => [name, find(probe, sources)])),
      seen_by: seenBy(message),
    };
  }
  return null;
}

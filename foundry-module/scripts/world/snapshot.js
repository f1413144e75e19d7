// Builds a token's snapshot for the bridge, which names the paths to copy.
import { ID } from "../constants.js";
import { combatOf } from "./combats.js";
import { links } from "../portable/bridge-state.js";
import { isPlayerOwned, isUnseen, tokenOf } from "./documents.js";
import { conditionOf } from "./effects/effects.js";
import { groundOf, placeOf, squaresBetween } from "./geometry.js";
import { CORE_STATUSES, statusId } from "./effects/statuses.js";

const EFFECT_PATHS = [
  "name",
  "disabled",
  "transfer",
  "statuses",
  "changes",
  "system.changes",
  `flags.${ID}`,
];
const LONGEST_NAME = 200;

/** @param {object} source @param {string[]} paths */
function copy(source, paths) {
  const copied = {};
  for (const path of paths) {
    const value = foundry.utils.getProperty(source, path);
    if (value !== undefined) foundry.utils.setProperty(copied, path, structuredClone(value));
  }
  return copied;
}

/**
 * Returns derived values by path, since they are often missing from a document's JSON.
 * @param {object} document
 * @param {string[]} paths
 */
const live = (document, paths) =>
  Object.fromEntries(
    paths
      .map((path) => [path, foundry.utils.getProperty(document, path)])
      .filter(([, value]) => ["number", "string", "boolean"].includes(typeof value)),
  );

/**
 * @param {Actor.Implementation | Item.Implementation} document
 * @param {string[]} [storedPaths]
 * @param {string[]} [livePaths]
 */
const extract = (document, storedPaths = [], livePaths = []) => ({
  ...copy(document._source, ["_id", "name", "type", ...storedPaths]),
  effects: document.effects.contents.map((effect) => copy(effect._source, EFFECT_PATHS)),
  live: live(document, livePaths),
});

/** @param {TokenDocument.Implementation} token @returns {Wire.Bar | null} */
function barOf(token) {
  const bar = token.getBarAttribute("bar1");
  if (!bar) return null;
  const path = `system.${bar.attribute}${bar.type === "bar" ? ".value" : ""}`;
  // The bar itself shows a blank as 0.
  const value = parseFloat(String(foundry.utils.getProperty(token.actor ?? {}, path)));
  return { path, value: Math.abs(value) < 1e9 ? value : null };
}

/** @param {TokenDocument.Implementation} token @returns {Wire.Clock | null} */
function clockOf(token) {
  const combat = combatOf(token);
  return combat ? { combat: combat.id, round: combat.round, idle: !combat.active } : null;
}

/**
 * Returns a token's number among its namesakes, or 0. Hidden ones are counted last, so that no
 * number that players see gives one away.
 * @param {TokenDocument.Implementation} token
 */
function namesakeNumber(token) {
  const namesakes = token.parent?.tokens.filter(({ name }) => name === token.name) ?? [];
  const counted = namesakes
    .filter((each) => isUnseen(token) || !isUnseen(each))
    .sort((a, b) => Number(isUnseen(a)) - Number(isUnseen(b)));
  return counted.length > 1 ? counted.findIndex(({ id }) => id === token.id) + 1 : 0;
}

/**
 * Whether somebody else has set the token to defeated in a tracker, the active one first.
 * @param {TokenDocument.Implementation} token
 */
function isDefeated(token) {
  const own = game.combats.contents
    .flatMap((combat) => combat.getCombatantsByToken(String(token.id)))
    .filter((combatant) => combatant.token === token);
  const combatant = own.find(({ parent }) => parent?.active) ?? own[0];
  return Boolean(combatant?.defeated && !combatant.getFlag(ID, "defeated"));
}

/** @param {TokenDocument.Implementation} token @param {Actor.Implementation} actor */
function setByOthers(token, actor) {
  const ours = actor.effects.filter((effect) => conditionOf(effect) !== undefined);
  const theirs = actor.appliedEffects.filter((effect) => !ours.some((each) => each === effect));
  const has = (/** @type {string} */ id) => theirs.some((effect) => effect.statuses.has(id));
  return CORE_STATUSES.filter(
    (status) => has(statusId(status)) || (status === "dead" && isDefeated(token)),
  );
}

/**
 * Returns a token's disposition. Every new actor is hostile by default, so on a character "hostile"
 * counts only if it was set on the token itself.
 * @param {TokenDocument.Implementation} token
 * @returns {Wire.Token["disposition"]}
 */
function dispositionOf({ disposition, actor }) {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (disposition === FRIENDLY) return "friendly";
  const isChosen = disposition !== actor?.prototypeToken.disposition;
  const types = /** @type {string[]} */ (game.documentTypes.Actor);
  const isMonster = types.includes("character") && String(actor?.type) !== "character";
  return disposition === HOSTILE && (isChosen || isMonster) ? "hostile" : "neutral";
}

/** @param {string} uuid @param {Wire.Paths} paths @returns {Wire.Token | null} */
export function snapshot(uuid, paths) {
  const token = tokenOf(uuid);
  const actor = token?.actor;
  if (!token || !actor) return null;
  const needless = paths.item_needless?.[actor.type] ?? [];
  const itemPaths = paths.item_stored?.filter((path) => !needless.includes(path));
  const items = actor.items.filter((item) => Boolean(paths.item_types?.includes(item.type)));
  const { epoch, delivered } = actor.getFlag(ID, "mark") ?? {};
  return {
    uuid,
    name: token.name.slice(0, LONGEST_NAME),
    namesake: namesakeNumber(token),
    actor: actor.uuid,
    base_actor: token.actorId ?? uuid,
    sheet: {
      ...extract(actor, paths.stored, paths.live),
      items: items.map((item) => extract(item, itemPaths, paths.item_live)),
    },
    player_owned: isPlayerOwned(actor),
    disposition: dispositionOf(token),
    hidden: isUnseen(token),
    place: placeOf(token),
    ground: groundOf(token),
    width: token.width,
    bar: barOf(token),
    statuses: [...actor.statuses],
    set_by_others: /** @type {Wire.Token["set_by_others"]} */ (setByOthers(token, actor)),
    mark:
      Number.isSafeInteger(delivered) && Number(delivered) > 0
        ? { epoch: String(epoch), delivered }
        : {},
    clock: clockOf(token),
  };
}

/** @param {Iterable<string>} uuids @param {Wire.Paths} paths */
export const snapshots = (uuids, paths) =>
  [...uuids].flatMap((uuid) => snapshot(uuid, paths) ?? []);

/**
 * Returns each wrestler, and each character in a combat, paired with every token beside him that
 * is in no hold. The bridge asks these for their intentions, so without that option there are none.
 * @param {Record<string, Wire.Standing>} wrestlers
 * @returns {[string, string][]}
 */
export function neighbours(wrestlers) {
  if (!game.settings.get(ID, "intentions")) return [];
  const linked = new Set(links(wrestlers).flat());
  return game.scenes.contents.flatMap(({ tokens }) => {
    const others = tokens.filter(({ uuid }) => !linked.has(String(uuid)));
    return tokens
      .filter(
        (token) =>
          linked.has(String(token.uuid)) ||
          Boolean(combatOf(token) && token.actor && isPlayerOwned(token.actor)),
      )
      .flatMap((token) =>
        others
          .filter((other) => other !== token && (squaresBetween(token, other) ?? Infinity) <= 1)
          .map((other) => /** @type {[string, string]} */ ([token.uuid, other.uuid])),
      );
  });
}

/**
 * Measures these pairs, and all that the holds and teams of these tokens depend on.
 * @param {Record<string, Wire.Standing>} wrestlers
 * @param {string[]} uuids
 * @param {[string, string][]} [pairs]
 */
export function measure(wrestlers, uuids, pairs = []) {
  /** @type {{gaps: Wire.Gap[], walled: [string, string][]}} */
  const measured = { gaps: [], walled: [] };
  for (const between of [...pairs, ...mustReach(wrestlers, uuids)]) {
    const [a, b] = between.map(tokenOf);
    const squares = a && b ? squaresBetween(a, b) : NaN;
    if (squares === null) measured.walled.push(between);
    else if (Number.isFinite(squares)) measured.gaps.push({ between, squares });
  }
  return measured;
}

/**
 * Returns each hold and team among these tokens, and each helper with each foe of his leader.
 * @param {Record<string, Wire.Standing>} wrestlers @param {string[]} uuids
 * @returns {[string, string][]}
 */
function mustReach(wrestlers, uuids) {
  const pairs = links(wrestlers).filter(([uuid]) => uuids.includes(uuid));
  const withFoes = uuids.flatMap((uuid) => {
    const leader = wrestlers[uuid]?.footing.helping?.leader;
    const others = leader ? pairs.filter((pair) => pair.includes(leader)).flat() : [];
    return [...new Set(others)]
      .filter((other) => other !== leader && !wrestlers[other]?.footing.helping)
      .map((foe) => /** @type {[string, string]} */ ([uuid, foe]));
  });
  return [...pairs, ...withFoes];
}

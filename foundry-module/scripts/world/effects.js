// Our status icons. Each effect of ours carries our flag, and no other is ever removed.
import { iconPath, ID } from "../constants.js";
import { conditionName, conditionsWhere } from "../core/ui/conditions.js";

/** Foundry or the game system has a status for these already. */
export const CORE_STATUSES = conditionsWhere((flags) => flags.base_game);
const OWN_STATUSES = conditionsWhere((flags) => !flags.base_game);

/** @param {Condition} condition */
export const coreStatusId = (condition) =>
  condition === "dead" ? CONFIG.specialStatusEffects.DEFEATED : condition;

/** @param {Condition} condition */
const statusId = (condition) =>
  OWN_STATUSES.includes(condition) ? `${ID}-${condition}` : coreStatusId(condition);

/**
 * Finds a status in Foundry's list, which is an array, a proxy or a plain object, by version and game system.
 * @param {string} id
 */
const statusEntry = (id) => Object.values(CONFIG.statusEffects).find((status) => status.id === id);

/** Puts our icons in the token HUD, where the DM can take them off. Safe to call again. */
export function registerStatuses() {
  const list = /** @type {any} */ (CONFIG.statusEffects);
  for (const condition of OWN_STATUSES) {
    const id = statusId(condition);
    if (statusEntry(id)) continue;
    const entry = { id, name: `GRAPPLE.condition.${condition}`, img: iconPath(condition) };
    if (Array.isArray(list)) list.push(entry);
    else list[id] = entry;
  }
}

/**
 * The condition that an effect shows, or undefined if the effect is not ours.
 * @param {ActiveEffect.Implementation} effect
 */
export const conditionOf = (effect) => effect.getFlag(ID, "condition");

/** @param {Actor.Implementation} actor */
export const shownOn = (actor) =>
  actor.effects.contents.flatMap((effect) => (!effect.disabled && conditionOf(effect)) || []);

/**
 * Which of the icons that we put on an actor are no longer there.
 * @param {Actor.Implementation} actor
 * @param {Condition[]} put
 */
export function takenOff(actor, put) {
  const present = shownOn(actor);
  return put.filter((condition) => !present.includes(condition));
}

/** @param {Wire.Effect} effect */
const signature = ({ condition, description, changes }) =>
  JSON.stringify([condition, description, changes]);

/**
 * The game system's own effect for the status, so that its rules for it apply.
 * @param {Condition} condition
 */
async function template(condition) {
  const id = statusId(condition);
  if (!OWN_STATUSES.includes(condition) && statusEntry(id)) {
    return (await ActiveEffect.implementation.fromStatusEffect(id)).toObject();
  }
  return { name: conditionName(condition), img: iconPath(condition), statuses: [id] };
}

/** @param {Wire.Change[]} changes */
function inThisVersion(changes) {
  if (!changes.length) return {};
  const adds = changes.map(({ key, value }) => ({ key, value: String(value) }));
  return game.release.generation >= 14
    ? { system: { changes: adds.map((add) => ({ ...add, type: "add" })) } }
    : { changes: adds.map((add) => ({ ...add, mode: CONST.ACTIVE_EFFECT_MODES.ADD })) };
}

/** @param {Actor.Implementation} actor @param {Wire.Effect} effect */
async function effectData(actor, effect) {
  const { condition, description, changes } = effect;
  /** @type {any} */
  const data = await template(condition);
  // On v14 an effect with no duration shows no icon unless it is told to.
  const always = /** @type {any} */ (CONST).ACTIVE_EFFECT_SHOW_ICON?.ALWAYS;
  return {
    ...data,
    ...inThisVersion(changes),
    ...(always ? { showIcon: always } : {}),
    _id: data._id && !actor.effects.has(data._id) ? data._id : foundry.utils.randomID(),
    description: data.description || `<p>${foundry.utils.escapeHTML(description)}</p>`,
    flags: {
      ...data.flags,
      ...(condition === "dead" ? { core: { overlay: true } } : {}),
      [ID]: { condition, signature: signature(effect) },
    },
  };
}

/**
 * Some game systems add a prone effect of their own to an unconscious one, unless it is there
 * already. Putting it on ourselves makes it ours to take off again.
 * @param {Actor.Implementation} actor
 * @param {Wire.Effect[]} wanted
 * @returns {Wire.Effect[]}
 */
function riders(actor, wanted) {
  const has = (/** @type {Condition} */ name) => wanted.some(({ condition }) => condition === name);
  const entry = /** @type {{riders?: string[]} | undefined} */ (statusEntry("unconscious"));
  const proneByOthers = actor.statuses.has("prone") && !shownOn(actor).includes("prone");
  const rides = has("unconscious") && entry?.riders?.includes("prone");
  return rides && !has("prone") && !proneByOthers
    ? [{ condition: "prone", description: "", changes: [] }]
    : [];
}

/**
 * Make our effects on the actor exactly these.
 * @param {Actor.Implementation} actor
 * @param {Wire.Effect[]} wanted
 */
export async function matchEffects(actor, wanted) {
  const missing = new Map(
    [...wanted, ...riders(actor, wanted)].map((effect) => [signature(effect), effect]),
  );
  const surplus = actor.effects.filter(
    (effect) =>
      conditionOf(effect) !== undefined &&
      (effect.disabled || !missing.delete(effect.getFlag(ID, "signature"))),
  );
  const data = await Promise.all([...missing.values()].map((each) => effectData(actor, each)));
  const ids = surplus.flatMap(({ id }) => id ?? []);
  // Both at once, so that a new icon does not wait a round trip for the old one to go.
  await Promise.all([
    ids.length && actor.deleteEmbeddedDocuments("ActiveEffect", ids),
    data.length && actor.createEmbeddedDocuments("ActiveEffect", data, { keepId: true }),
  ]);
}

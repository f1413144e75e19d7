// Our effects on actors. Those of the game system, of the DM and of other modules are left alone.
import { iconPath, ID } from "../../constants.js";
import { t } from "../../portable/text.js";
import { conditionName } from "../../portable/ui/conditions.js";
import { notify } from "../../notify.js";
import { effectId, OWN_STATUSES, registerStatuses, statusEntry, statusId } from "./statuses.js";

/** Returns the options that mark a write as ours, so that it is not taken for a GM's edit. */
const byUs = () => /** @type {{}} */ ({ [ID]: true });

let hasWarnedOfRefusal = false;

/**
 * Returns the condition that an effect shows, or undefined if the effect is not ours. One that was
 * put on in the token HUD has no flag.
 * @param {ActiveEffect.Implementation} effect
 */
export const conditionOf = (effect) =>
  effect.getFlag(ID, "condition") ??
  OWN_STATUSES.find((each) => effect.img === iconPath(each) && effect.statuses.has(statusId(each)));

/** @param {ActiveEffect.Implementation} effect One of ours. */
export const isHandMade = (effect) => !effect.getFlag(ID, "signature");

/** @param {Actor.Implementation} actor */
export const shownOn = (actor) =>
  actor.effects.contents.flatMap((effect) => (!effect.disabled && conditionOf(effect)) || []);

/** @param {Wire.Effect} effect */
const signature = ({ condition, description, changes }) =>
  JSON.stringify([condition, description, changes]);

/**
 * Returns the effect as the game system makes it for that status, so that its rules for it apply.
 * @param {Condition} condition
 * @returns {Promise<any>}
 */
async function template(condition) {
  const id = statusId(condition);
  if (statusEntry(id)) return (await ActiveEffect.implementation.fromStatusEffect(id)).toObject();
  return { name: conditionName(condition), img: iconPath(condition), statuses: [id] };
}

/**
 * Returns the template's changes with ours after them, where this version of Foundry keeps them.
 * @param {any} data @param {Wire.Change[]} changes
 */
function withChanges(data, changes) {
  const adds = changes.map(({ key, value }) => ({ key, value: String(value) }));
  if (game.release.generation < 14) {
    const ours = adds.map((add) => ({ ...add, mode: CONST.ACTIVE_EFFECT_MODES.ADD }));
    return { changes: [...(data.changes ?? []), ...ours] };
  }
  const ours = adds.map((add) => ({ ...add, type: "add" }));
  return { system: { ...data.system, changes: [...(data.system?.changes ?? []), ...ours] } };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Wire.Effect} effect
 * @param {string[]} spare The ids of effects that may be written over.
 * @returns {Promise<any>}
 */
async function effectData(actor, effect, spare) {
  const { condition, description, changes } = effect;
  const data = await template(condition);
  const idIsFree = data._id && (!actor.effects.has(data._id) || spare.includes(data._id));
  // On v14 an effect with no duration shows no icon unless it is told to.
  const always = /** @type {any} */ (CONST).ACTIVE_EFFECT_SHOW_ICON?.ALWAYS;
  return {
    ...data,
    ...withChanges(data, changes),
    ...(always ? { showIcon: always } : {}),
    _id: idIsFree ? data._id : foundry.utils.randomID(),
    disabled: false,
    description: data.description || `<p>${foundry.utils.escapeHTML(description)}</p>`,
    flags: {
      ...data.flags,
      ...(condition === "dead" ? { core: { overlay: true } } : {}),
      [ID]: { condition, signature: signature(effect) },
    },
  };
}

/**
 * Returns a prone effect if the game system would add its own to an unconscious one. Ours comes
 * first, and we can take it off again.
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
 * Creates effects, and warns once if the game system drops them, which it does in silence.
 * @param {Actor.Implementation} actor @param {any[]} data
 */
async function create(actor, data) {
  const made = await actor.createEmbeddedDocuments("ActiveEffect", data, {
    ...byUs(),
    keepId: true,
  });
  if (made?.length === data.length || hasWarnedOfRefusal) return;
  hasWarnedOfRefusal = true;
  notify("warn", t("icons.refused"), { permanent: true });
}

/**
 * Sets the actor's combatants to defeated while our skull is on, since some trackers ignore the
 * status. One that somebody else has set is left alone.
 * @param {Actor.Implementation} actor @param {boolean} defeated
 */
async function matchTracker(actor, defeated) {
  const wrong = game.combats.contents
    .flatMap(({ combatants }) => combatants.contents)
    .filter((each) => (defeated ? !each.defeated : each.getFlag(ID, "defeated")))
    .filter((each) => each.actor?.uuid === actor.uuid);
  for (const combatant of wrong)
    await combatant.update({ defeated, flags: { [ID]: { defeated } } });
}

/**
 * Makes our effects on the actor exactly those that are wanted.
 * @param {Actor.Implementation} actor
 * @param {Wire.Effect[]} wanted
 * @param {Condition[]} [kept] These stay as they are, if he has them.
 */
export async function matchEffects(actor, wanted, kept = []) {
  registerStatuses();
  const missing = new Map(
    [...wanted, ...riders(actor, wanted)].map((effect) => [signature(effect), effect]),
  );
  const spare = actor.effects.contents.flatMap((effect) => {
    const condition = conditionOf(effect);
    if (!condition || kept.includes(condition)) return [];
    // Release 1.0.0 gave its effects random ids, by which the HUD would not find them.
    const isFound = !OWN_STATUSES.includes(condition) || effect.id === effectId(condition);
    const isRight = isFound && !effect.disabled && missing.delete(effect.getFlag(ID, "signature"));
    return isRight ? [] : (effect.id ?? []);
  });
  const data = await Promise.all(
    [...missing.values()].map((each) => effectData(actor, each, spare)),
  );
  const changed = data.filter(({ _id }) => spare.includes(_id));
  const added = data.filter(({ _id }) => !spare.includes(_id));
  const removed = spare.filter((id) => !changed.some(({ _id }) => _id === id));
  // All at once, so that a new icon does not wait a round trip for an old one to go.
  await Promise.all([
    removed.length && actor.deleteEmbeddedDocuments("ActiveEffect", removed, byUs()),
    changed.length && actor.updateEmbeddedDocuments("ActiveEffect", changed, byUs()),
    added.length && create(actor, added),
    matchTracker(
      actor,
      wanted.some(({ condition }) => condition === "dead"),
    ),
  ]);
}

// Keeps our effects from doing harm, and from showing what the rules do not play.
import { t } from "../../portable/text.js";
import { conditionName } from "../../portable/ui/conditions.js";
import { warn } from "../../notify.js";
import { conditionOf, isHandMade } from "./effects.js";
import { PRISONER_STATUSES } from "./statuses.js";

/** @param {ActiveEffect.Implementation} effect */
function mayPutOn(effect) {
  const condition = conditionOf(effect);
  if (!condition || !isHandMade(effect)) return true;
  const needsHold = !PRISONER_STATUSES.includes(condition);
  if (game.user.isGM && !needsHold) return true;
  const key = game.user.isGM ? "icons.needsHold" : "icons.forTheDM";
  warn(t(key, { condition: conditionName(condition) }));
  return false;
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Wire.Change[]} The changes that our effects make to the actor.
 */
const ourChanges = (actor) =>
  actor.effects
    .filter((effect) => !effect.disabled && Boolean(conditionOf(effect)))
    .flatMap((/** @type {any} */ { _source: data }) => data.system?.changes ?? data.changes ?? []);

/**
 * Takes our AC penalty out of an update. Some sheets save the AC that they show, on both scales,
 * which would make the penalty permanent.
 * @param {Actor.Implementation} actor @param {object} changed
 */
function leavePenaltyOut(actor, changed) {
  const { getProperty, setProperty } = foundry.utils;
  const edits = ourChanges(actor).flatMap(({ key, value }) => {
    const [saved, shown] = [getProperty(changed, key), getProperty(actor, key)];
    const stored = getProperty(actor._source, key) ?? Number(shown) - Number(value);
    return saved === undefined || saved === stored ? [] : { key, stored, isShown: saved === shown };
  });
  if (edits.some(({ isShown }) => isShown)) {
    for (const { key, stored } of edits) setProperty(changed, key, stored);
  } else if (edits.length) warn(t("icons.editedAC", { name: actor.name }));
}

/**
 * Saves the numbers that the game system has only in memory, since any new effect discards them.
 * @param {Actor.Implementation} actor @param {Wire.Paths} paths
 */
export async function saveUnsaved(actor, { unsaved: paths = [] }) {
  const { getProperty } = foundry.utils;
  const unsaved = paths
    .map((path) => [path, getProperty(actor, path)])
    .filter(([, live]) => typeof live === "number")
    .filter(([path, live]) => live !== getProperty(actor._source, String(path)))
    .filter(([path]) => getProperty(actor.overrides, String(path)) === undefined);
  if (unsaved.length) await actor.update(Object.fromEntries(unsaved));
}

export function registerEffectGuards() {
  Hooks.on("preCreateActiveEffect", mayPutOn);
  Hooks.on("preUpdateActor", (actor, changed) => void leavePenaltyOut(actor, changed));
}

// Our entries in Foundry's list of statuses, which is what the token HUD shows.
import { iconPath, ID } from "../../constants.js";
import { conditionsWhere } from "../../portable/ui/conditions.js";

/** Foundry or the game system has a status for these already. */
export const CORE_STATUSES = conditionsWhere((flags) => flags.base_game);
export const OWN_STATUSES = conditionsWhere((flags) => !flags.base_game);
/** Those of ours that need no hold, so that the DM can put them on by hand. */
export const PRISONER_STATUSES = conditionsWhere(
  (flags) => flags.outlives_hold && !flags.base_game,
);

/** @param {Condition} condition */
export function statusId(condition) {
  if (OWN_STATUSES.includes(condition)) return `${ID}-${condition}`;
  return condition === "dead" ? CONFIG.specialStatusEffects.DEFEATED : condition;
}

/**
 * The id of a status's effect on every actor. In some game systems one status without such an id
 * breaks the adding of any effect, and the HUD finds the effect by it.
 * @param {Condition} condition One of our own.
 */
export const effectId = (condition) => `grpl${condition.replace("_", "")}`.padEnd(16, "0");

/**
 * The list is an array, a proxy or a plain object, by version and game system.
 * @param {string} id
 */
export const statusEntry = (id) =>
  Object.values(CONFIG.statusEffects).find((status) => status.id === id);

/** Adds those of ours that the list lacks. */
export function registerStatuses() {
  const list = /** @type {any} */ (CONFIG.statusEffects);
  for (const condition of OWN_STATUSES) {
    const id = statusId(condition);
    if (statusEntry(id)) continue;
    const name = `GRAPPLE.condition.${condition}`;
    const entry = { id, _id: effectId(condition), name, img: iconPath(condition) };
    if (Array.isArray(list)) list.push(entry);
    else list[id] = entry;
  }
}

/** A game system or module may replace the list at any time, so look again before a HUD opens. */
export function keepStatusesListed() {
  for (const hook of /** @type {const} */ (["setup", "ready", "hoverToken", "controlToken"])) {
    Hooks.on(hook, () => registerStatuses());
  }
}

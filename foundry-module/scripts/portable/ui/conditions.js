import { CONDITIONS } from "../rules.js";
import { t } from "../text.js";
import { el } from "./dom.js";

/** @param {(flags: Record<string, boolean>) => boolean} test */
export const conditionsWhere = (test) =>
  /** @type {Condition[]} */ (Object.keys(CONDITIONS)).filter((name) => test(CONDITIONS[name]));

/** @param {Condition} condition */
const iconUrl = (condition) => new URL(`../../../icons/${condition}.svg`, import.meta.url).href;

/** @param {Condition} condition */
export const conditionName = (condition) => t(`condition.${condition}`);

/** @param {Condition} condition @param {string} [alt] */
export const icon = (condition, alt = "") =>
  el("img", { className: "gb-icon", src: iconUrl(condition), alt });

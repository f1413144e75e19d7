// The DM's part of the panel, under the moves.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { div, el, redraw } from "../ui/dom.js";
import { forecastElements } from "../ui/forecast.js";
import { SetHoldForm } from "./dm-forms.js";
import { overruleForm } from "./orders.js";

/** @import { Host, Send } from "./panel.js" */

/** @typedef {Omit<Wire.Odds, "type">} About */

/**
 * @typedef {object} Tool
 * @property {HTMLElement} element
 * @property {(menu: Wire.Menu | null, about: About | null) => unknown} show Called after each
 *   look, with nulls unless one wrestler or one team is selected.
 */

class ForecastTool {
  element = el("section", { className: "gb-forecast", ariaLabel: t("forecast.title") });

  #ask;
  /** @type {Wire.Foresee["goal"]} */
  #goal = null;
  #generation = 0;

  /** @param {Host} host */
  constructor({ ask }) {
    this.#ask = ask;
  }

  /** @param {Wire.Menu | null} menu @param {About | null} about */
  async show(menu, about) {
    const generation = ++this.#generation;
    this.element.hidden = !menu?.target;
    if (!menu?.target || !about) return;
    const outlook = await this.#ask({ type: "foresee", ...about, goal: this.#goal }).catch(explain);
    if (generation !== this.#generation) return;
    if (typeof outlook === "string") return redraw(this.element, div("gb-quiet", outlook));
    redraw(
      this.element,
      ...forecastElements(outlook, (chosen) => {
        this.#goal = chosen;
        this.show(menu, about);
      }),
    );
  }
}

/**
 * In the order in which they are shown.
 * @param {Host & {send: Send}} host
 * @returns {Tool[]}
 */
export const dmTools = (host) => [
  new ForecastTool(host),
  overruleForm(),
  new SetHoldForm(host.send),
];

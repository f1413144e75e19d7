// The DM's chart of the exact chance to reach a goal by each coming round.
import { t } from "../../text.js";
import { div, el, select, span } from "../../ui/dom.js";
import { percent } from "../../ui/percent.js";
import { Latest } from "../latest.js";

/** @import { About } from "./tools.js" */

/** @param {Wire.Chance} chance @param {number} index */
function column(chance, index) {
  const bar = span("gb-bar");
  bar.style.height = `${chance.value * 100}%`;
  const ariaLabel = t("forecast.column", { rounds: index + 1, chance: percent(chance) });
  return el(
    "li",
    { ariaLabel, title: ariaLabel },
    span("gb-figure", percent(chance)),
    span("gb-well", bar),
    span("gb-quiet", index ? `+${index}` : t("forecast.now")),
  );
}

/**
 * @param {Wire.Outlook} outlook
 * @param {(goal: Wire.Outlook["goal"]) => void} chooseGoal
 */
function chart(outlook, chooseGoal) {
  const { goal, goals, goal_labels: labels, best_move: move } = outlook;
  const picker = select(
    "goal",
    goals.map((each, index) => [each, labels[index]]),
    goal,
  );
  picker.ariaLabel = t("forecast.goal");
  picker.onchange = () => chooseGoal(goals[picker.selectedIndex]);
  return [
    div("gb-heading", span("", t("forecast.title")), picker),
    el("ol", { className: "gb-chart" }, ...outlook.by_round.map(column)),
    outlook.cut_short && el("p", { className: "gb-doubt" }, outlook.cut_short),
    move && el("p", { className: "gb-best" }, t("forecast.best", { move })),
    el("p", { className: "gb-quiet" }, outlook.assumes),
  ];
}

export class ForecastTool {
  #latest = new Latest();
  element = el(
    "section",
    { className: "gb-forecast", ariaLabel: t("forecast.title") },
    this.#latest.element,
  );

  #ask;
  /** @type {Map<string, Wire.Outlook["goal"]>} The goal that the DM has picked for each mover. */
  #goals = new Map();

  /** @param {import("../panel.js").Host} host */
  constructor({ ask }) {
    this.#ask = ask;
  }

  /** @param {Wire.Menu | null} menu @param {About | null} about */
  show(menu, about) {
    this.element.hidden = !menu?.has_forecast;
    if (!menu?.has_forecast || !menu.target || !about) return this.#latest.clear();
    const [target, goal] = [menu.target.uuid, this.#goals.get(about.who)];
    const asked = this.#ask({ type: "foresee", ...about, target, goal });
    this.#latest.show(asked, (outlook) =>
      chart(outlook, (chosen) => {
        this.#goals.set(about.who, chosen);
        this.show(menu, about);
      }),
    );
  }
}

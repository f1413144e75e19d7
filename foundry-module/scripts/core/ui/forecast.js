// The DM's chart of the chance to reach a goal by each coming round.
import { t } from "../text.js";
import { conditionName } from "./conditions.js";
import { div, el, select, span } from "./dom.js";

/**
 * A chance as a percentage. Only a certainty is shown as 0% or 100%.
 * @param {Wire.Chance} chance
 */
export function percent({ value }) {
  const rounded = Math.round(value * 100);
  if (rounded === 0 && value > 0) return "<1%";
  return rounded === 100 && value < 1 ? ">99%" : `${rounded}%`;
}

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
export function forecastElements({ goal, goals, by_round: chances, best_move: move }, chooseGoal) {
  const picker = select(
    "goal",
    goals.map((each) => [each, conditionName(each)]),
    goal,
  );
  picker.ariaLabel = t("forecast.goal");
  picker.onchange = () => chooseGoal(goals[picker.selectedIndex]);
  return [
    div("gb-heading", span("", t("forecast.title")), picker),
    el("ol", { className: "gb-chart" }, ...chances.map(column)),
    move && el("p", { className: "gb-best" }, t("forecast.best", { move })),
  ];
}

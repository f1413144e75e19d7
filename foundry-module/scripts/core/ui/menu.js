// The parts of the panel that are drawn straight from the bridge's menu.
import { t } from "../text.js";
import { conditionName, icon } from "./conditions.js";
import { button, div, el, span } from "./dom.js";
import { percent } from "./forecast.js";

/** @typedef {((command: Command) => void) | null} Overrule Null for a player. */

/** @param {string} ariaLabel @param {() => void} onclick */
const cross = (ariaLabel, onclick) =>
  button("×", onclick, { ariaLabel, title: ariaLabel, className: "gb-cross" });

/** @param {Wire.Wrestling} wrestler @param {string} role @param {Overrule} overrule */
function corner({ uuid, name, badges }, role, overrule) {
  const chips = badges.map(({ condition, description }) => {
    const words = { name, condition: conditionName(condition) };
    const label = t(condition === "unconscious" ? "panel.wake" : "panel.lift", words);
    return el(
      "li",
      { title: description },
      icon(condition),
      words.condition,
      overrule && cross(label, () => overrule({ type: "lift", who: uuid, condition })),
    );
  });
  return div(
    "gb-corner",
    el("strong", {}, name),
    span("gb-quiet", role),
    el("ul", { className: "gb-badges" }, ...chips),
  );
}

/**
 * Who faces whom, who holds whom, and what is due.
 * @param {Wire.Menu} menu
 * @param {Overrule} overrule
 */
export function situation({ who, target, holds, reminders, attacks_left: attacks }, overrule) {
  const rows = holds.map(({ holder, target: held, text }) =>
    el(
      "li",
      {},
      span("", text),
      overrule &&
        cross(t("panel.endHold", { hold: text }), () =>
          overrule({ type: "end_hold", who: holder, target: held }),
        ),
    ),
  );
  return [
    div(
      "gb-facing",
      corner(who, t("panel.attacks", { attacks }), overrule),
      target
        ? corner(target, t("panel.target"), overrule)
        : div("gb-corner gb-quiet", t("panel.noTarget")),
    ),
    rows.length > 0 && el("ul", { className: "gb-holds", ariaLabel: t("panel.holds") }, ...rows),
    ...reminders.map((text) => el("p", { className: "gb-reminder" }, text)),
  ];
}

/** @param {Wire.Menu} menu @param {(choice: Wire.Choice) => void} act */
export function openMoves({ choices }, act) {
  const buttons = choices
    .filter(({ closed }) => !closed)
    .map((choice) => {
      const { label, hint, suggested } = choice;
      const className = suggested ? "gb-move gb-suggested" : "gb-move";
      const move = button(label, () => act(choice), { className, title: hint });
      move.append(span("gb-odds"));
      return move;
    });
  return buttons.length ? buttons : [el("p", { className: "gb-quiet" }, t("panel.noMoves"))];
}

/** @param {HTMLElement} moves @param {Wire.Chances} chances */
export function showOdds(moves, { by_label: chances }) {
  for (const move of moves.querySelectorAll("button")) {
    const chance = chances[move.name];
    if (!chance) continue;
    move.style.setProperty("--gb-chance", `${chance.value * 100}%`);
    move.lastElementChild?.replaceWith(
      el("span", { className: "gb-odds", title: chance.exactly }, ` ${percent(chance)}`),
    );
  }
}

/**
 * Moves that are closed for the same reason share a line.
 * @param {Wire.Menu} menu
 * @param {((choice: Wire.Choice) => void) | null} force
 */
export function closedMoves({ choices }, force) {
  const byReason = Map.groupBy(
    choices.filter(({ closed }) => closed),
    ({ closed }) => closed,
  );
  return [...byReason].map(([reason, alike]) => {
    const forceable = force ? alike.filter((choice) => choice.forceable) : [];
    const buttons = forceable.map((choice) =>
      button(t("panel.force", { move: choice.label }), () => force?.(choice)),
    );
    return el(
      "li",
      {},
      el("b", {}, alike.map(({ label }) => label).join(", ")),
      ": ",
      span("gb-quiet", reason),
      buttons.length > 0 && div("gb-row", ...buttons),
    );
  });
}

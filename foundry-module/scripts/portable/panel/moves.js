// A menu's choices as buttons, and the closed ones with their reasons.
import { t } from "../text.js";
import { button, div, el, select, span } from "../ui/dom.js";
import { percent } from "../ui/percent.js";

/** @typedef {(choice: Wire.Choice) => unknown} Act */

/**
 * The form last picked in each fold, so that a redraw does not put it back.
 * @type {Map<string, string>}
 */
const picked = new Map();

/** @param {HTMLElement} move @param {Wire.Chance} chance */
function showChance(move, chance) {
  move.style.setProperty("--gb-chance", `${chance.value * 100}%`);
  move.lastElementChild?.replaceWith(
    el("span", { className: "gb-odds", title: chance.exactly }, ` ${percent(chance)}`),
  );
}

/** @param {HTMLElement} moves @param {Wire.Chances} chances */
export function showOdds(moves, { by_label: chances }) {
  for (const move of moves.querySelectorAll("button")) {
    if (chances[move.name]) showChance(move, chances[move.name]);
  }
}

/** @param {Wire.Choice} choice @param {Act} act @param {boolean} likeliest */
function moveButton(choice, act, likeliest) {
  const move = button(choice.label, () => act(choice), {
    className: "gb-move",
    title: choice.hint,
  });
  move.classList.toggle("gb-suggested", likeliest);
  move.classList.toggle("gb-gives-up", Boolean(choice.gives_up));
  move.append(span("gb-odds"));
  if (choice.chance) showChance(move, choice.chance);
  return move;
}

/**
 * Returns one button for all the forms of a move, with a list beside it that swaps it for another.
 * @param {HTMLButtonElement[]} forms
 * @param {string} key
 */
function fold(forms, key) {
  const picker = select(
    key,
    forms.map(({ name }) => [name, name]),
    picked.get(key),
  );
  picker.ariaLabel = picker.title = t("panel.whatToDrop");
  const show = () => forms.forEach((form) => (form.hidden = form.name !== picker.value));
  picker.onchange = () => {
    picked.set(key, picker.value);
    show();
  };
  show();
  return div("gb-fold", ...forms, picker);
}

/** @param {Wire.Choice[]} choices Open ones, the likeliest first. @param {Act} act */
export function moveButtons(choices, act) {
  const folds = Map.groupBy(choices, ({ order, fold: name }) =>
    name ? `${order.who} ${name}` : Symbol(),
  );
  return [...folds].map(([key, forms], index) => {
    const likeliest = index === 0 && forms[0].suggested;
    const buttons = forms.map((choice) => moveButton(choice, act, likeliest));
    return buttons.length > 1 ? fold(buttons, String(key)) : buttons[0];
  });
}

/**
 * Returns a list item for each reason, with the moves that it closes.
 * @param {Wire.Choice[]} choices
 * @param {Act | null} force
 */
export function closedMoves(choices, force) {
  return [...Map.groupBy(choices, ({ closed }) => closed)].map(([reason, alike]) => {
    const forceable = force ? alike.filter((choice) => choice.forceable) : [];
    const buttons = forceable.map((choice) =>
      button(t("panel.force", { move: choice.label }), () => force?.(choice), {
        className: choice.gives_up ? "gb-gives-up" : "",
      }),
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

/**
 * Returns why no move is open: the reason of one that the DM could force, or else the commonest.
 * @param {Wire.Choice[]} choices
 * @param {string} [target] A move at this token is preferred.
 */
export function noMoves(choices, target) {
  const groups = [...Map.groupBy(choices, ({ closed }) => closed).values()];
  const [commonest] = groups.sort((a, b) => b.length - a.length).flat();
  const nearlyOpen = choices.filter(({ forceable }) => forceable);
  const atTarget = nearlyOpen.find(({ order }) => order.target === target);
  const reason = (atTarget ?? nearlyOpen[0] ?? commonest)?.closed;
  return el("p", { className: "gb-quiet" }, t("panel.noMoves"), " ", reason);
}

// A card: every die, each named modifier, and the outcome. The bridge supplies the words.
import { t } from "../text.js";
import { div, el, span } from "./dom.js";

/** @param {number} value */
const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {Wire.Die} die */
function face([sides, shown]) {
  const natural = sides === 20 && (shown === 1 || shown === 20) ? ` gb-natural-${shown}` : "";
  const label = t("card.die", { sides, face: shown });
  const className = `gb-die gb-d${sides}${natural}`;
  return el("span", { className, role: "img", ariaLabel: label, title: label }, String(shown));
}

/** @param {Wire.Line} line */
function arithmetic({ kind, dice = [], modifiers = [], total }) {
  const parts = modifiers.map(([label, rule, value], index) => {
    const amount = kind === "check" && !index ? String(value) : signed(value);
    return el(
      "span",
      { className: "gb-modifier", title: t("card.rule", { rule }) },
      el("b", {}, amount),
      ` ${label}`,
    );
  });
  const adds = typeof total === "number" && (parts.length > 0 || dice.length > 1);
  return [...parts, adds && el("b", { className: "gb-total" }, `= ${total}`)];
}

/** @param {Wire.Line} line */
function lineElement(line) {
  const { kind, text, dice = [], result, success } = line;
  if (kind === "outcome" || kind === "ruling") return el("li", { className: `gb-${kind}` }, text);
  const tone = success === true ? "gb-good" : success === false ? "gb-bad" : "";
  return el(
    "li",
    { className: "gb-roll" },
    div("gb-dice", ...dice.map(face)),
    div(
      "gb-working",
      div("gb-sum", span("gb-roller", text), ...arithmetic(line)),
      result && div(`gb-result ${tone}`, result),
    ),
  );
}

/** @param {Wire.Card} card @param {boolean} undone */
export const cardElement = (card, undone) =>
  el(
    "article",
    { className: `gb-card${undone ? " gb-undone" : ""}` },
    el("header", {}, span("gb-title", card.title), undone && span("gb-stamp", t("card.undone"))),
    el("ul", {}, ...card.lines.map(lineElement)),
  );

// A card: two portraits and the result, above every die and modifier. The bridge supplies the words.
import { t } from "../text.js";
import { div, el, span } from "./dom.js";
import { naming } from "./pointing.js";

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

/**
 * Returns the text, with each token's name in an element that lights the token.
 * @param {string} text
 * @param {Wire.Named[]} names
 */
function withNames(text, names) {
  const tokens = new Map(names.filter(({ name }) => name).map(({ name, token }) => [name, token]));
  if (!tokens.size) return [text];
  const anyName = [...tokens.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
    .join("|");
  const parts = text.split(new RegExp(`(?<![\\p{L}\\d])(${anyName})(?![\\p{L}\\d])`, "u"));
  return parts.map((part, index) =>
    index % 2 ? naming(span("gb-named", part), tokens.get(part) ?? "") : part,
  );
}

/** @param {[string, string]} ability */
const fold = ([name, text]) =>
  text
    ? el("details", { className: "gb-fold" }, el("summary", {}, name), text)
    : span("gb-fold", name);

/** @param {Wire.Line} line @param {Wire.Named[]} names */
function lineElement(line, names) {
  const { kind, dice = [], result, success, folds = [] } = line;
  const text = withNames(line.text, names);
  if (kind !== "roll" && kind !== "check") {
    return el("li", { className: `gb-${kind}` }, ...text, ...folds.map(fold));
  }
  const tone = success === true ? "gb-good" : success === false ? "gb-bad" : "";
  return el(
    "li",
    { className: "gb-roll" },
    div("gb-dice", ...dice.map(face)),
    div(
      "gb-working",
      div("gb-sum", span("gb-roller", ...text), ...arithmetic(line)),
      result && div(`gb-result ${tone}`, result),
    ),
  );
}

/**
 * Returns a creature's portrait, or its first letter if there is no picture or it fails to load.
 * @param {Wire.Named} creature
 * @param {string | undefined} src
 */
function portrait({ name, token }, src) {
  const frame = el("span", { className: "gb-portrait", title: name, ariaHidden: "true" });
  frame.dataset.letter = token ? ([...name][0] ?? "") : "?";
  if (src) {
    const picture = el("img", { src, alt: "", onerror: () => picture.remove() });
    frame.append(picture);
  }
  return naming(frame, token);
}

/**
 * Returns the item for one move of several: its result, with its rolls folded away.
 * @param {Wire.Line} head
 * @param {Wire.Line[]} lines
 * @param {Wire.Named[]} names
 */
function turnElement({ text, result = "" }, lines, names) {
  const summary = el(
    "summary",
    {},
    span("gb-quiet", ...withNames(text, names)),
    div("gb-turn-result", ...withNames(result, names)),
  );
  const details = el("details", {}, summary, listBeneath(result, lines, names));
  return el("li", { className: "gb-turn" }, details);
}

/**
 * Returns the list of a card's lines, without the one that repeats the headline.
 * @param {string | undefined} headline
 * @param {Wire.Line[]} lines
 * @param {Wire.Named[]} names
 * @returns {HTMLElement}
 */
function listBeneath(headline, lines, names) {
  const said = lines.findLast(({ text }) => text === headline);
  const [list, rest] = [el("ul"), [...lines]];
  for (let line; (line = rest.shift());) {
    if (line.heads) list.append(turnElement(line, rest.splice(0, line.heads), names));
    else if (line !== said) list.append(lineElement(line, names));
  }
  return list;
}

/**
 * Returns a card's element. Old stored cards have only a title and lines.
 * @param {Wire.Card} card
 * @param {boolean} undone
 * @param {string[]} [pictures] One for each of its portraits.
 */
export function cardElement(card, undone, pictures = []) {
  const { title, headline, portraits = [], names = [], tags = [] } = card;
  const [doer, other] = portraits.map((creature, index) => portrait(creature, pictures[index]));
  const stamps = undone ? [...tags, t("card.undone")] : tags;
  const words = div(
    "gb-card-words",
    div("gb-title", ...withNames(title, names)),
    headline && div("gb-headline", ...withNames(headline, names)),
    stamps.length > 0 && div("gb-stamps", ...stamps.map((stamp) => span("gb-stamp", stamp))),
  );
  return el(
    "article",
    { className: `gb-card${undone ? " gb-undone" : ""}` },
    el("header", {}, doer, words, other),
    listBeneath(headline, card.lines, names),
  );
}

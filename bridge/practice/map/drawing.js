// Draws the map's tokens and holds. Each is placed by CSS variables, in squares, which map.css
// reads.
import { t } from "../../../foundry-module/scripts/portable/text.js";
import { conditionName, icon } from "../../../foundry-module/scripts/portable/ui/conditions.js";
import { div, el, redraw, span } from "../../../foundry-module/scripts/portable/ui/dom.js";
import { centreOf, isHero, isOut } from "./pieces.js";

/** @import { Piece, Pieces } from "./pieces.js" */

/** How far a hold's label is from its line, in squares. */
const ASIDE = 0.8;

/** @param {HTMLElement} element @param {Record<string, number>} numbers */
export function placed(element, numbers) {
  for (const [name, value] of Object.entries(numbers))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string} className @param {Piece} from @param {Piece} to */
function line(className, from, to) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  return placed(div(className), {
    ...start,
    length: Math.hypot(dx, dy),
    angle: Math.atan2(dy, dx),
  });
}

/**
 * Returns a hold's label: above the pair, or below at the map's top edge or for the second of two
 * who hold each other.
 * @param {Piece} holder @param {Piece} target @param {string} words @param {boolean} isSecond
 */
function label(holder, target, words, isSecond) {
  const [top, bottom] = [
    Math.min(holder.y, target.y),
    Math.max(holder.y + holder.width, target.y + target.width),
  ];
  const [above, below] = [top + 0.5 - ASIDE, bottom - 0.5 + ASIDE + 0.15];
  const y = top > 0 ? (isSecond ? below : above) : below + (isSecond ? 0.45 : 0);
  const x = (centreOf(holder).x + centreOf(target).x) / 2;
  return placed(span("hold-label", words), { x, y });
}

/**
 * Returns a line and a label for each hold or clutch, and a thin line from each helper to his
 * leader.
 * @param {Pieces} pieces @param {Record<string, Wire.Standing>} wrestlers
 */
export const links = ({ all, byId }, wrestlers) =>
  all.flatMap((piece) => {
    const { holds = [], footing } = wrestlers[piece.uuid] ?? {};
    const leader = byId.get(footing?.helping?.leader ?? "");
    const drawn = holds.flatMap((hold) => {
      const target = byId.get(hold.target);
      if (!target) return [];
      const holdsBack = wrestlers[target.uuid]?.holds.some((back) => back.target === piece.uuid);
      const isSecond = Boolean(holdsBack) && piece.uuid > target.uuid;
      return [line("hold", piece, target), label(piece, target, hold.label, isSecond)];
    });
    return leader ? [line("hold help", piece, leader), ...drawn] : drawn;
  });

/** A piece's button. It is kept across redraws, so it can glide and loses no focus or click. */
export class TokenView {
  element;
  #piece;

  /** @param {Piece} piece */
  constructor(piece) {
    this.#piece = piece;
    this.element = el("button", { type: "button", className: "token", name: piece.uuid });
    this.element.classList.toggle("hero", isHero(piece.sheet));
  }

  /**
   * @param {Condition[]} conditions
   * @param {{isPicked: boolean, isTarget: boolean}} state
   */
  draw(conditions, { isPicked, isTarget }) {
    const { element } = this;
    const { name, x, y, width, hp, subdual, asleep } = this.#piece;
    const isDown = isOut(this.#piece) || conditions.includes("dead");
    const isLimp = asleep || conditions.includes("unconscious") || conditions.includes("subdued");
    const isInside = conditions.includes("swallowed");
    const classes = { target: isTarget, out: isDown, limp: isLimp, inside: isInside };
    for (const [each, isOn] of Object.entries(classes)) element.classList.toggle(each, isOn);
    Object.assign(element, { ariaPressed: String(isPicked), title: name });

    const icons = new Map(conditions.map((each) => [each, conditionName(each)]));
    if (asleep) icons.set("unconscious", t("practice.asleep"));
    if (isDown && !icons.has("dead")) icons.set("dead", t("practice.out"));
    const tally = subdual ? t("practice.subdual", { amount: subdual }) : "";
    redraw(
      placed(element, { x, y, width, letters: name.length }),
      span("name", name),
      hp !== undefined && span("hp", t("practice.hp", { hp })),
      tally && el("span", { className: "tally", title: tally, ariaLabel: tally }, String(subdual)),
      span(
        "icons",
        ...[...icons].map(([each, title]) => Object.assign(icon(each, title), { title })),
      ),
    );
  }
}

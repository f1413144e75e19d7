// Draws the practice table's grid, and keeps what is picked and targeted on it.
import { t } from "../../foundry-module/scripts/core/text.js";
import { conditionName, icon } from "../../foundry-module/scripts/core/ui/conditions.js";
import { div, el, redraw, span } from "../../foundry-module/scripts/core/ui/dom.js";
import { ARROWS } from "../../foundry-module/scripts/core/ui/spot-picker.js";
import { COLS, ROWS } from "./pieces.js";

/** @import { Surface } from "../../foundry-module/scripts/core/ui/spot-picker.js" */
/** @import { Piece, Pieces } from "./pieces.js" */

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers For page.css to place it by.
 */
function placed(element, numbers) {
  for (const [name, value] of Object.entries(numbers))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {Piece} holder @param {Piece} target @param {string} label */
function rope(holder, target, label) {
  const [x, y] = [holder.x + holder.width / 2, holder.y + holder.width / 2];
  const [dx, dy] = [target.x + target.width / 2 - x, target.y + target.width / 2 - y];
  const line = placed(div("rope"), { x, y, length: Math.hypot(dx, dy), angle: Math.atan2(dy, dx) });
  return [
    line,
    placed(span("rope-label", label), { x: x + dx / 2, y: y + dy / 2 + (dx < 0 ? 0.85 : -0.85) }),
  ];
}

export class PracticeMap {
  /** @type {string[]} */
  picked = [];
  target = "";

  #root;
  #host;
  /** @type {HTMLElement | null} Shown while a landing spot is being picked. */
  #mark = null;

  /**
   * @param {HTMLElement} root
   * @param {{pieces: () => Pieces, onPick: () => void, onMove: () => void}} host
   */
  constructor(root, host) {
    this.#root = placed(root, { cols: COLS, rows: ROWS });
    this.#host = host;
    root.addEventListener("click", (event) => {
      if (event.target !== root) return;
      const piece = host.pieces().byId.get(this.picked[0]);
      if (piece) this.#move(piece, this.#squareUnder(event));
    });
  }

  get hint() {
    if (this.#mark) return t("landing.how");
    if (!this.picked.length) return "Click a wrestler to pick him. The Fighter is a good start.";
    return this.target ? "Now choose a move in the panel." : "Click a foe to target it.";
  }

  /** @param {string[]} picked @param {string} target */
  choose(picked, target) {
    Object.assign(this, { picked, target });
    this.#host.onPick();
  }

  swap() {
    if (this.target) this.choose([this.target], this.picked[0]);
  }

  /** @param {Wire.Prompt} prompt @returns {Surface | null} */
  surfaceFor({ about = "" }) {
    const thrown = this.#host.pieces().byId.get(about);
    if (!thrown) return null;
    const within = (/** @type {number} */ at, /** @type {number} */ span) =>
      Math.max(0, Math.min(at, span - thrown.width));
    return {
      start: { x: thrown.x, y: thrown.y },
      step: ({ x, y }, dx, dy) => ({ x: within(x + dx, COLS), y: within(y + dy, ROWS) }),
      mark: (square) => {
        this.#mark = placed(div("spot"), { ...square, width: thrown.width });
        this.#host.onPick();
      },
      listen: (take, signal) => {
        const onClick = (/** @type {MouseEvent} */ event) => {
          event.stopPropagation();
          take(this.#squareUnder(event));
        };
        this.#root.addEventListener("click", onClick, { capture: true, signal });
        signal.addEventListener("abort", () => {
          this.#mark = null;
          this.#host.onPick();
        });
      },
    };
  }

  /** @param {MouseEvent} event */
  #squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.#root.getBoundingClientRect();
    const size = width / COLS;
    return { x: Math.floor((clientX - left) / size), y: Math.floor((clientY - top) / size) };
  }

  /** @param {Record<string, Wire.Standing>} wrestlers */
  draw(wrestlers) {
    const { byId, all } = this.#host.pieces();
    const ropes = all.flatMap((holder) =>
      (wrestlers[holder.uuid]?.holds ?? []).flatMap((hold) => {
        const target = byId.get(hold.target);
        return target ? rope(holder, target, hold.label) : [];
      }),
    );
    const tokens = all.map((piece) => this.#token(piece, wrestlers[piece.uuid]));
    redraw(this.#root, ...ropes, ...tokens, this.#mark);
  }

  /** @param {Piece} piece @param {Wire.Standing | undefined} standing */
  #token(piece, standing) {
    const { uuid, name, x, y, width, hp = "?" } = piece;
    const isPicked = this.picked.includes(uuid);
    const icons = (standing?.conditions ?? []).map((each) => icon(each, conditionName(each)));
    const classes = [
      "token",
      piece.sheet.type === "character" && "hero",
      uuid === this.target && "target",
    ];
    const token = el(
      "button",
      { type: "button", name: uuid, ariaPressed: String(isPicked) },
      span("name", name),
      span("hp", `${hp} hp`),
      span("icons", ...icons),
    );
    token.className = classes.filter(Boolean).join(" ");
    token.onclick = ({ shiftKey }) => {
      if (isPicked)
        this.choose(
          this.picked.filter((other) => other !== uuid),
          "",
        );
      else if (shiftKey || !this.picked.length)
        this.choose([...this.picked, uuid], this.target === uuid ? "" : this.target);
      else this.choose(this.picked, uuid);
    };
    token.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#move(piece, { x: piece.x + step[0], y: piece.y + step[1] });
    };
    return placed(token, { x, y, width });
  }

  /** @param {Piece} piece @param {{x: number, y: number}} square */
  #move(piece, square) {
    if (!this.#host.pieces().hasRoom({ ...square, width: piece.width }, piece)) return;
    this.#host.pieces().move(piece, square);
    this.#host.onMove();
  }
}

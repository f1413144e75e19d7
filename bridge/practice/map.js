// Draws the practice table's grid, and keeps what is picked and targeted on it.
import { conditionName, icon } from "../../foundry-module/scripts/core/ui/conditions.js";
import { div, el, redraw, span } from "../../foundry-module/scripts/core/ui/dom.js";
import { COLS, ROWS } from "./pieces.js";

/** @import { Piece, Pieces } from "./pieces.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
  /** @type {((square: {x: number, y: number}) => void) | null} */
  #takeNextSquare = null;

  /**
   * @param {HTMLElement} root
   * @param {{pieces: () => Pieces, onPick: () => void, onMove: () => void}} host
   */
  constructor(root, host) {
    this.#root = placed(root, { cols: COLS, rows: ROWS });
    this.#host = host;
    root.addEventListener("click", (event) => {
      if (event.target !== root) return;
      const size = root.clientWidth / COLS;
      const square = { x: Math.floor(event.offsetX / size), y: Math.floor(event.offsetY / size) };
      const piece = host.pieces().byId.get(this.picked[0]);
      if (this.#takeNextSquare) this.#takeNextSquare(square);
      else if (piece) this.#move(piece, square);
    });
  }

  get hint() {
    if (this.#takeNextSquare) return "Click the square where the thrown one lands.";
    if (!this.picked.length) return "Click a wrestler to pick him. The Fighter is a good start.";
    return this.target ? "Now choose a move in the panel." : "Click a foe to target it.";
  }

  /** @param {string[]} picked @param {string} target */
  choose(picked, target) {
    Object.assign(this, { picked, target });
    this.#takeNextSquare = null;
    this.#host.onPick();
  }

  swap() {
    if (this.target) this.choose([this.target], this.picked[0]);
  }

  /** @returns {Promise<{x: number, y: number}>} */
  async pickSquare() {
    const { promise, resolve } = Promise.withResolvers();
    this.#takeNextSquare = resolve;
    this.#host.onPick();
    return promise.finally(() => this.choose(this.picked, this.target));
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
    redraw(this.#root, ...ropes, ...all.map((piece) => this.#token(piece, wrestlers[piece.uuid])));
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
    Object.assign(piece, square);
    this.#host.onMove();
  }
}

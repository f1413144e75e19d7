// The practice table's grid: what is picked and targeted on it, by mouse and by keyboard.
import { div, redraw } from "../../../foundry-module/scripts/portable/ui/dom.js";
import { ARROWS } from "../../../foundry-module/scripts/portable/ui/spot-picker.js";
import { links, placed, TokenView } from "./drawing.js";
import { COLS, isOut } from "./pieces.js";

/** @import { Surface } from "../../../foundry-module/scripts/portable/ui/spot-picker.js" */
/** @import { Piece, Pieces, Spot, Square } from "./pieces.js" */

/**
 * @typedef {object} Host
 * @property {() => Pieces} pieces
 * @property {() => void} onPick
 * @property {(movers: Piece[], dx: number, dy: number) => void} walk
 */

/** The elements in which a key press is not for the map. */
const KEEPS_KEYS = "input, select, textarea, dialog, #set-up";
const DRAG_PIXELS = 8;

export class PracticeMap {
  /** @type {Piece[]} */
  picked = [];
  /** @type {Piece | undefined} */
  target;
  /** Whether a click is for a landing spot. */
  isLanding = false;

  #root;
  #host;
  /** @type {Map<Piece, TokenView>} */
  #views = new Map();
  #links = div("");
  #tokens = div("");
  #outline = div("spot");

  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    this.#show(null);
    root.append(this.#links, this.#tokens, this.#outline);
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("click", (event) => this.#click(event));
    window.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Piece[]} picked @param {Piece} [target] */
  choose(picked, target) {
    Object.assign(this, { picked, target });
    this.#host.onPick();
  }

  swap() {
    if (this.target) this.choose([this.target], this.picked[0]);
  }

  /** @param {string[]} uuids */
  light(uuids) {
    for (const [{ uuid }, { element }] of this.#views)
      element.classList.toggle("lit", uuids.includes(uuid));
  }

  /** @param {MouseEvent} event @returns {Square} */
  squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.#root.getBoundingClientRect();
    const size = width / COLS;
    return { x: Math.floor((clientX - left) / size), y: Math.floor((clientY - top) / size) };
  }

  /** @param {Record<string, Wire.Standing>} wrestlers */
  draw(wrestlers) {
    const pieces = this.#host.pieces();
    const { all } = pieces;
    // Fallen pieces leave the selection, unless all have fallen.
    if (!this.picked.every(isOut)) this.picked = this.picked.filter((piece) => !isOut(piece));
    placed(this.#root, { cols: COLS, rows: pieces.rows });
    if (all.some((piece) => !this.#views.has(piece))) {
      this.#views = new Map(all.map((piece) => [piece, new TokenView(piece)]));
      redraw(this.#tokens, ...[...this.#views.values()].map(({ element }) => element));
    }
    for (const [piece, view] of this.#views) {
      const state = { isPicked: this.picked.includes(piece), isTarget: piece === this.target };
      view.draw(wrestlers[piece.uuid]?.conditions ?? [], state);
    }
    redraw(this.#links, ...links(pieces, wrestlers));
  }

  /** @param {Wire.Prompt} prompt @returns {Surface | null} */
  surfaceFor({ about = "" }) {
    const { byId, rows } = this.#host.pieces();
    const thrown = byId.get(about);
    if (!thrown) return null;
    const within = (/** @type {number} */ at, /** @type {number} */ span) =>
      Math.max(0, Math.min(at, span - thrown.width));
    const highlight = (/** @type {Square} */ square) =>
      this.#show({ ...square, width: thrown.width });
    const setLanding = (/** @type {boolean} */ isLanding) => {
      this.isLanding = isLanding;
      this.#host.onPick();
    };
    return {
      start: { x: thrown.x, y: thrown.y },
      step: ({ x, y }, dx, dy) => ({ x: within(x + dx, COLS), y: within(y + dy, rows) }),
      highlight,
      listen: (take, signal) => {
        this.#root.addEventListener("click", (event) => take(this.squareUnder(event)), { signal });
        signal.addEventListener("abort", () => {
          this.#show(null);
          setLanding(false);
        });
        setLanding(true);
      },
    };
  }

  /** @param {Spot | null} spot */
  #show(spot) {
    placed(this.#outline, { ...spot }).hidden = !spot;
  }

  /** @param {EventTarget | null} element */
  #pieceAt(element) {
    const token = element instanceof Element ? element.closest(".token") : null;
    return this.#host.pieces().byId.get(token?.getAttribute("name") ?? "");
  }

  /** @param {Piece} piece @param {number} dx @param {number} dy */
  #walk(piece, dx, dy) {
    if (dx || dy) this.#host.walk(this.picked.includes(piece) ? this.picked : [piece], dx, dy);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.isLanding) return;
    const [piece, [first]] = [this.#pieceAt(event.target), this.picked];
    // Take the focus off the clicked foe, so that the arrow keys move the picked pieces.
    if (event.detail) this.#root.focus({ preventScroll: true });
    if (!piece) {
      const { x, y } = this.squareUnder(event);
      if (first) this.#walk(first, x - first.x, y - first.y);
    } else if (this.#views.get(piece)?.element.matches(".gb-suggested")) {
      this.choose([piece], this.target); // A lesson has lit the one to pick next.
    } else if (this.picked.includes(piece)) {
      const rest = this.picked.filter((other) => other !== piece);
      this.choose(rest, rest.length ? this.target : undefined);
    } else if (event.shiftKey || !first) {
      this.choose([...this.picked, piece], this.target === piece ? undefined : this.target);
    } else this.choose(this.picked, piece);
  }

  /** Tracks a press on a piece, and walks it if it is dragged. @param {PointerEvent} press */
  #press(press) {
    const piece = this.#pieceAt(press.target);
    if (!piece || press.button || this.isLanding) return;
    const [from, pressing] = [this.squareUnder(press), new AbortController()];
    const options = { signal: pressing.signal };
    let [dx, dy] = [0, 0];
    const onMove = (/** @type {PointerEvent} */ event) => {
      if (Math.hypot(event.x - press.x, event.y - press.y) < DRAG_PIXELS) return;
      const to = this.squareUnder(event);
      [dx, dy] = [to.x - from.x, to.y - from.y];
      this.#show({ x: piece.x + dx, y: piece.y + dy, width: piece.width });
    };
    const letGo = (/** @type {PointerEvent} */ { type }) => {
      pressing.abort();
      this.#show(null);
      if (type === "pointercancel" || !(dx || dy)) return;
      // The browser sends a click straight after, which must not move anyone else.
      const briefly = { capture: true, signal: AbortSignal.timeout(0) };
      this.#root.addEventListener("click", (click) => click.stopPropagation(), briefly);
      this.#root.focus({ preventScroll: true });
      this.#walk(piece, dx, dy);
    };
    window.addEventListener("pointermove", onMove, options);
    window.addEventListener("pointerup", letGo, options);
    window.addEventListener("pointercancel", letGo, options);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const pointedAt = this.#pieceAt(this.#root.querySelector(".token:hover"));
    if (ctrlKey || metaKey || altKey) return;
    if (target instanceof Element && target.closest(KEEPS_KEYS)) return;
    const focused = this.#pieceAt(target);
    const [walker, foe] = [focused ?? this.picked[0], pointedAt ?? focused];
    if (key in ARROWS && walker) this.#walk(walker, ...ARROWS[key]);
    else if (key === "Escape") this.choose([]);
    else if (key.toLowerCase() === "t" && foe) {
      const others = this.picked.filter((piece) => piece !== foe);
      this.choose(others, this.target === foe ? undefined : foe);
    } else return;
    event.preventDefault();
  }
}

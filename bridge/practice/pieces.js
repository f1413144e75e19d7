// The practice table's world: what Foundry would keep of each token, and the writes to it.
import { hitPointChanges } from "../../foundry-module/scripts/core/hit-points.js";
import { findWay, Trails } from "../../foundry-module/scripts/core/places.js";
import { ROSTER } from "./roster.js";

export const COLS = 9;
export const ROWS = 7;

/**
 * @typedef {object} Piece A token and its actor in one. Places are in squares.
 * @property {string} uuid
 * @property {string} name
 * @property {Record<string, any>} sheet
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {Wire.Bookmark} mark
 * @property {unknown} [hp] As the bridge last read it.
 */

/** @param {any} object @param {string} path */
const read = (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object);

/** @param {any} object @param {string} path @param {unknown} value */
function write(object, path, value) {
  const [key, ...rest] = path.split(".");
  if (!rest.length) object[key] = value;
  else
    write(object[key] instanceof Object ? object[key] : (object[key] = {}), rest.join("."), value);
}

/**
 * Empty squares between two pieces; negative if they overlap.
 * @param {Pick<Piece, "x" | "y" | "width">} a
 * @param {Pick<Piece, "x" | "y" | "width">} b
 */
export const squaresBetween = (a, b) =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.width, b.y - a.y - a.width);

/** @param {Pick<Piece, "x" | "y" | "width">} piece */
const centreOf = ({ x, y, width }) => ({ x: x + width / 2, y: y + width / 2 });

export class Pieces {
  /** @type {Map<string, Piece>} */
  byId = new Map();
  #trails = new Trails();

  constructor() {
    for (const { name, col, row, width = 1, type = "monster", system } of ROSTER) {
      this.#place({ name, type, system: structuredClone(system) }, { x: col, y: row, width });
    }
  }

  get all() {
    return [...this.byId.values()];
  }

  /** @param {Record<string, any>} sheet @returns {Piece | null} Null if the map is full. */
  add(sheet) {
    const width = Math.min(3, Math.max(1, Math.round(Number(sheet.prototypeToken?.width)) || 1));
    const spots = Array.from({ length: COLS * ROWS }, (_, i) => ({
      x: i % COLS,
      y: Math.floor(i / COLS),
      width,
    }));
    const spot = spots.find((each) => this.hasRoom(each));
    return spot ? this.#place(sheet, spot) : null;
  }

  /** @param {Pick<Piece, "x" | "y" | "width">} spot @param {Piece} [mover] */
  hasRoom(spot, mover) {
    const onTheMap =
      Math.min(spot.x, spot.y) >= 0 && spot.x + spot.width <= COLS && spot.y + spot.width <= ROWS;
    return (
      onTheMap && this.all.every((piece) => piece === mover || squaresBetween(piece, spot) >= 0)
    );
  }

  /** @param {Record<string, any>} sheet @param {Pick<Piece, "x" | "y" | "width">} spot */
  #place(sheet, spot) {
    const uuid = `piece-${this.byId.size}`;
    const piece = { uuid, name: String(sheet.name).slice(0, 60), sheet, mark: {}, ...spot };
    this.byId.set(uuid, piece);
    return piece;
  }

  /** @param {Piece} piece @param {{x: number, y: number}} square */
  move(piece, { x, y }) {
    this.#trails.extend(piece.uuid, [centreOf(piece), centreOf({ ...piece, x, y })]);
    Object.assign(piece, { x, y });
  }

  /** @param {Piece} piece @param {Wire.Shift} shift */
  #shift(piece, { to: { x = 0, y = 0 }, follow }) {
    if (!follow) return this.move(piece, { x, y });
    const { width } = piece;
    const at = (/** @type {{x: number, y: number}} */ centre) => ({
      x: Math.round(centre.x - width / 2),
      y: Math.round(centre.y - width / 2),
      width,
    });
    /** @type {import("../../foundry-module/scripts/core/places.js").Floor} */
    const floor = {
      space: 1,
      start: centreOf(piece),
      snap: (point) => centreOf(at(point)),
      hasRoom: (point) => this.hasRoom(at(point), piece),
      isOpen: () => true,
      leaders: follow.beside
        .flatMap((uuid) => this.byId.get(uuid) ?? [])
        .map((leader) => ({
          centre: centreOf(leader),
          span: (leader.width + width) / 2,
          trail: this.#trails.of(leader.uuid),
          squaresTo: (point) => squaresBetween(leader, at(point)),
        })),
    };
    const way = floor.leaders.length && findWay(floor, follow.manner, centreOf({ x, y, width }));
    if (way) this.move(piece, at(way.end));
  }

  /** @returns {Pick<Wire.Request, "tokens" | "gaps">} */
  report() {
    const pieces = this.all;
    return {
      tokens: pieces.map(({ uuid, name, sheet, x, y, width, mark }) => ({
        uuid,
        name,
        actor: uuid,
        base_actor: uuid,
        sheet,
        place: { x, y },
        width,
        mark,
      })),
      gaps: pieces.flatMap((a, index) =>
        pieces
          .slice(index + 1)
          .map(
            (b) =>
              /** @type {Wire.Gap} */ ({
                between: [a.uuid, b.uuid],
                squares: squaresBetween(a, b),
              }),
          ),
      ),
    };
  }

  /**
   * @param {Wire.Harm | Wire.Heal | Wire.Equip | Wire.Shift} change
   * @param {Wire.Bookmark} mark
   * @returns {Wire.Taken | null}
   */
  apply(change, mark) {
    const piece = this.byId.get(change.type === "shift" ? change.token : change.actor);
    if (!piece) return null;
    if (change.type === "shift") {
      this.#shift(piece, change);
      return null;
    }
    if (change.type === "equip") {
      const item = piece.sheet.items.find((/** @type {any} */ each) => each?._id === change.item);
      write(item ?? {}, change.path, change.value);
      return null;
    }
    const { changes, taken } = hitPointChanges(change, (path) => read(piece.sheet, path));
    for (const [path, value] of Object.entries(changes)) write(piece.sheet, path, value);
    piece.mark = mark;
    return taken;
  }
}

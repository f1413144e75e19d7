// The practice table's world: what Foundry would keep of each token, and the writes to it.
import { hitPointChanges } from "../../../foundry-module/scripts/portable/hit-points.js";
import { findWay, nearestFree, Trails } from "../../../foundry-module/scripts/portable/places.js";
import { t } from "../../../foundry-module/scripts/portable/text.js";

export const COLS = 10;
const FEWEST_ROWS = 7;
const MOST_ROWS = 12;
const WIDEST = 5;
const LONGEST_NAME = 60;

/** @typedef {{x: number, y: number}} Square */
/** @typedef {Square & {width: number}} Spot */
/**
 * @typedef {object} Piece A token and its actor in one. Places are in squares.
 * @property {string} uuid
 * @property {string} name As the bridge last read it, with the number of a namesake.
 * @property {Record<string, any>} sheet
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {Wire.Bookmark} mark
 * @property {Wire.Taken} [taken] What the delivery of that mark took.
 * @property {string} [id] The entrant's id, if it came with the scene.
 * @property {boolean} [asleep]
 * @property {Wire.Token["disposition"]} [disposition]
 * @property {number} [hp] As the bridge last read it.
 * @property {number} [subdual] As the bridge last read it.
 */

/**
 * Splits a path into keys. In exports from before Foundry 10, `system` is called `data`.
 * @param {object} document @param {string} path
 */
const keysOf = (document, path) =>
  ("system" in document ? path : path.replace(/^system\b/, "data")).split(".");

/** @param {any} document @param {string} path */
const read = (document, path) =>
  keysOf(document, path).reduce((inner, key) => inner?.[key], document);

/** @param {any} document @param {string} path @param {unknown} value */
export function write(document, path, value) {
  const keys = keysOf(document, path);
  let inner = document;
  for (const key of keys.slice(0, -1)) {
    inner =
      Object.hasOwn(inner, key) && inner[key] instanceof Object ? inner[key] : (inner[key] = {});
  }
  inner[keys[keys.length - 1]] = value;
}

/** @param {Record<string, any>} sheet */
const nameOn = (sheet) => sheet.name.slice(0, LONGEST_NAME);

/** @param {Record<string, any>} sheet */
const tokenOf = (sheet) => sheet.prototypeToken ?? sheet.token;

/**
 * Returns the token's first bar, which stands for hit points in an unknown game system.
 * @param {Record<string, any>} sheet
 * @returns {Wire.Bar | null}
 */
function barOf(sheet) {
  const stem = `system.${tokenOf(sheet)?.bar1?.attribute}`;
  const path = [`${stem}.value`, stem].find((each) => typeof read(sheet, each) === "number");
  return path ? { path, value: read(sheet, path) } : null;
}

/** @param {Record<string, any>} sheet */
export const isHero = (sheet) => sheet.type === "character";

/**
 * Returns the number of empty squares between two pieces, which is negative if they overlap.
 * @param {Spot} a @param {Spot} b
 */
export const squaresBetween = (a, b) =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.width, b.y - a.y - a.width);

/** @param {Piece} piece */
export const isOut = ({ hp }) => hp !== undefined && hp <= 0;

/** @param {Spot} spot */
export const centreOf = ({ x, y, width }) => ({ x: x + width / 2, y: y + width / 2 });

export class Pieces {
  /** @type {Map<string, Piece>} */
  byId = new Map();
  rows = FEWEST_ROWS;
  #trails = new Trails();

  /** @param {import("../scenes.js").Entrant[]} cast */
  constructor(cast) {
    for (const { system, type, number = "", ...entrant } of cast) {
      const name = t(`practice.name.${entrant.id}`, { number });
      const piece = { ...this.make({ name, type, system: structuredClone(system) }), ...entrant };
      this.byId.set(piece.uuid, piece);
    }
  }

  get all() {
    return [...this.byId.values()];
  }

  /**
   * Returns a new piece, which is not on the map yet.
   * @param {Record<string, any>} sheet
   * @returns {Piece}
   */
  make(sheet) {
    const width = Math.min(WIDEST, Math.max(1, Math.round(Number(tokenOf(sheet)?.width)) || 1));
    const name = nameOn(sheet);
    return { uuid: `piece-${this.byId.size}`, name, sheet, mark: {}, x: 0, y: 0, width };
  }

  /**
   * Puts a piece down as near to a square as it fits, adding rows up to `MOST_ROWS`.
   * @param {Piece} piece @param {Square} wish
   * @returns {boolean} False if the map is full.
   */
  add(piece, wish) {
    const { width } = piece;
    const away = (/** @type {Spot} */ spot) =>
      Math.hypot(centreOf(spot).x - wish.x - 0.5, centreOf(spot).y - wish.y - 0.5);
    const growth = (/** @type {Spot} */ { y }) => Math.max(0, y + width - this.rows);
    const spot = Array.from({ length: COLS * MOST_ROWS })
      .map((_, index) => ({ x: index % COLS, y: Math.floor(index / COLS), width }))
      .sort((a, b) => growth(a) - growth(b) || away(a) - away(b))
      .find((each) => this.hasRoom(each, [], MOST_ROWS));
    if (!spot) return false;
    this.rows += growth(spot);
    this.byId.set(piece.uuid, Object.assign(piece, spot));
    return true;
  }

  /**
   * Whether a spot is on the map, and on nobody else.
   * @param {Spot} spot @param {Piece[]} leaving Pieces that do not count, as they are about to move.
   */
  hasRoom(spot, leaving, rows = this.rows) {
    const { x, y, width } = spot;
    const isOnTheMap = Math.min(x, y) >= 0 && x + width <= COLS && y + width <= rows;
    const isClear = (/** @type {Piece} */ piece) => squaresBetween(piece, spot) >= 0;
    return isOnTheMap && this.all.every((piece) => leaving.includes(piece) || isClear(piece));
  }

  /**
   * Moves pieces in formation.
   * @param {Piece[]} movers @param {number} dx @param {number} dy
   * @param {string[]} followers The UUIDs of the pieces that the bridge may move after them.
   * @returns {boolean} False if one of them would have no room, and then none moves.
   */
  walk(movers, dx, dy, followers) {
    const spots = movers.map(({ x, y, width }) => ({ x: x + dx, y: y + dy, width }));
    const leaving = [...movers, ...this.all.filter(({ uuid }) => followers.includes(uuid))];
    if (!spots.every((spot) => this.hasRoom(spot, leaving))) return false;
    movers.forEach((piece, index) => this.#move(piece, spots[index]));
    return true;
  }

  /** @param {Piece} piece @param {Square} square */
  #move(piece, { x, y }) {
    this.#trails.extend(piece.uuid, [centreOf(piece), centreOf({ ...piece, x, y })]);
    Object.assign(piece, { x, y });
  }

  /** @param {Piece} piece @param {Wire.Shift} shift */
  #shift(piece, { to: { x = 0, y = 0 }, follow, back }) {
    const { width } = piece;
    const isTaken =
      back && !this.#under(piece, { x, y }).every((uuid) => back.shared.includes(uuid));
    const beside = isTaken ? back.beside : follow?.beside;
    if (!beside) return this.#move(piece, { x, y });
    const at = (/** @type {Square} */ centre) => ({
      x: Math.round(centre.x - width / 2),
      y: Math.round(centre.y - width / 2),
      width,
    });
    const leaders = beside.flatMap((uuid) => this.byId.get(uuid) ?? []);
    /** @type {import("../../../foundry-module/scripts/portable/places.js").Floor} */
    const floor = {
      space: 1,
      start: centreOf(piece),
      snap: (point) => centreOf(at(point)),
      hasRoom: (point, inside) => this.hasRoom(at(point), inside ? [piece, leaders[0]] : [piece]),
      isOpen: () => true,
      leaders: leaders.map((leader) => ({
        centre: centreOf(leader),
        span: (leader.width + width) / 2,
        trail: this.#trails.of(leader.uuid),
        squaresTo: (point) => squaresBetween(leader, at(point)),
      })),
    };
    const wish = centreOf({ x, y, width });
    if (!follow) return this.#move(piece, at(nearestFree(floor, wish)));
    const way = leaders.length && findWay(floor, follow.manner, wish);
    if (way) this.#move(piece, at(way.end));
  }

  /**
   * Returns the UUIDs of the pieces that this one would overlap on a square.
   * @param {Piece} piece @param {Partial<Square>} square
   */
  #under(piece, { x = 0, y = 0 }) {
    const others = this.all.filter((each) => squaresBetween(each, { ...piece, x, y }) < 0);
    return others.map(({ uuid }) => uuid).filter((uuid) => uuid !== piece.uuid);
  }

  /** @type {import("../../../foundry-module/scripts/portable/places.js").Measure} */
  measure = ({ owner, about, origin }, place) => {
    const [mover, moved] = [owner, about].map((uuid) => this.byId.get(uuid ?? ""));
    if (!moved) return null;
    const [put, from] = [{ ...moved, ...place }, mover && { ...mover, ...origin }];
    const free = this.hasRoom(put, [moved]);
    return {
      free,
      on_owner: !free && this.hasRoom(put, [moved, mover ?? moved]),
      squares: from && squaresBetween(from, put),
      squares_before: from && squaresBetween(from, moved),
      steps: Math.hypot(put.x - moved.x, put.y - moved.y),
    };
  };

  /** @param {Piece} piece */
  namesakes(piece) {
    return this.all.filter(({ sheet }) => nameOn(sheet) === nameOn(piece.sheet));
  }

  /** @param {Piece} piece @returns {Wire.Token} */
  asToken(piece) {
    const { uuid, sheet, x, y, mark, asleep, disposition } = piece;
    const namesakes = this.namesakes(piece);
    return {
      uuid,
      name: nameOn(sheet),
      namesake: namesakes.length > 1 ? namesakes.indexOf(piece) + 1 : 0,
      actor: uuid,
      base_actor: uuid,
      sheet,
      place: { x, y },
      player_owned: isHero(sheet),
      disposition,
      bar: barOf(sheet),
      statuses: asleep ? ["sleep"] : [],
      mark,
    };
  }

  /** @returns {Pick<Wire.Request, "tokens" | "gaps" | "walled">} */
  report() {
    const pieces = this.all;
    /** @type {(a: Piece, b: Piece) => Wire.Gap} */
    const gap = (a, b) => ({ between: [a.uuid, b.uuid], squares: squaresBetween(a, b) });
    return {
      tokens: pieces.map((piece) => this.asToken(piece)),
      gaps: pieces.flatMap((a, index) => pieces.slice(index + 1).map((b) => gap(a, b))),
      walled: [],
    };
  }

  /** @param {Wire.Harm | Wire.Heal | Wire.Equip | Wire.Shift} change @param {Wire.Bookmark} mark */
  apply(change, mark) {
    const piece = this.byId.get(change.type === "shift" ? change.token : change.actor);
    if (!piece) return;
    if (change.type === "shift") return this.#shift(piece, change);
    if (change.type === "equip") {
      const item = piece.sheet.items.find((/** @type {any} */ each) => each?._id === change.item);
      return write(item ?? {}, change.path, change.value);
    }
    const { changes, taken } = hitPointChanges(change, (path) => read(piece.sheet, path));
    for (const [path, value] of Object.entries(changes)) write(piece.sheet, path, value);
    Object.assign(piece, { mark, taken });
  }

  /** @param {Wire.Delivery["write"]} change @returns {Pick<Wire.Done, "taken" | "place" | "shared">} */
  receipt(change) {
    if ("hit_points" in change) return { taken: this.byId.get(change.actor)?.taken };
    const piece = change.type === "shift" && this.byId.get(change.token);
    if (!piece) return {};
    return { place: { x: piece.x, y: piece.y }, shared: this.#under(piece, change.before) };
  }
}

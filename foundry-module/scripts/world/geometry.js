// Distances, walls and room, from documents alone: the GM may be on another scene or have no canvas.
// Positions come from `_source`, because `x` and `y` lag while a token glides.
import { isUnseen } from "./documents.js";

/** @typedef {TokenDocument.Implementation} TokenDoc */
/** @typedef {{x: number, y: number, elevation?: number, level?: string}} Place A token's top left corner. */
/** @typedef {{x: number, y: number}} Point */

/** In grid spaces: how far a token may overhang the map's edge or a wall, as in a cut-off hex. */
const OVERHANG = 0.3;
/** In grid spaces. Places are whole pixels, so tokens that touch can overlap by a hair. */
const HAIR = 0.02;

/** @param {TokenDoc} token */
export const placeOf = ({ _source: { x, y, elevation } }) => ({ x, y, elevation });

/** @param {TokenDoc} token @param {Place} [place] */
function body(token, place = placeOf(token)) {
  const { width, height } = token._source;
  const { x, y, elevation = token._source.elevation } = place;
  const where = { x, y, width, height, elevation };
  const centre = token.getCenterPoint(where);
  return { token, where, centre: { x: centre.x, y: centre.y } };
}

/** @typedef {ReturnType<typeof body>} Body */

/** @param {TokenDoc} token @param {Place} [place] */
export const centreOf = (token, place) => body(token, place).centre;

/** On v14 a scene can have several floors. @param {TokenDoc} token */
export const floorOf = (token) => /** @type {{level?: string}} */ (token._source).level;

/** @param {{_source: object}} wall @param {string | undefined} level */
function isOnFloor(wall, level) {
  const { levels = [] } = /** @type {{levels?: string[]}} */ (wall._source);
  return !levels.length || !level || levels.includes(level);
}

/**
 * 0 on the map, 1 in the padding around it, where a DM keeps tokens ready, and 2 beyond.
 * @param {Scene.Implementation} scene @param {Point} point
 */
function zone({ dimensions, grid }, { x, y }) {
  const { sceneX, sceneY, sceneWidth, sceneHeight, width, height } = dimensions;
  const outBy = (/** @type {number[]} */ [left, top, across, down]) =>
    Math.max(left - x, x - left - across, top - y, y - top - down) / grid.size;
  const areas = [
    [sceneX, sceneY, sceneWidth, sceneHeight],
    [0, 0, width, height],
  ];
  return areas.filter((area) => outBy(area) > OVERHANG).length;
}

/**
 * Whether the token could pass between two points. The edge of the map counts as a wall.
 * @param {TokenDoc} token @param {Point} from @param {Point} to @param {string} [level]
 */
export function isOpen(token, from, to, level = floorOf(token)) {
  const scene = token.parent;
  if (!scene || zone(scene, from) !== zone(scene, to)) return false;
  return !scene.walls.some((wall) => {
    const [x1, y1, x2, y2] = wall.c;
    const letsPass = !wall.move || (wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN);
    if (letsPass || !isOnFloor(wall, level)) return false;
    return foundry.utils.lineSegmentIntersects(from, to, { x: x1, y: y1 }, { x: x2, y: y2 });
  });
}

/**
 * Grid spaces between two tokens' edges, negative if they overlap. Centre to centre would put a
 * giant out of everyone's reach.
 * @param {Scene.Implementation["grid"]} grid
 * @param {Body} a
 * @param {Body} b
 */
function across(grid, a, b) {
  if (grid.isGridless) {
    const apart = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ extent) =>
      Math.abs(a.centre[axis] - b.centre[axis]) / grid.size -
      (a.where[extent] + b.where[extent]) / 2;
    const [x, y] = [apart("x", "width"), apart("y", "height")];
    return Math.min(x, y) > 0 ? Math.hypot(x, y) : Math.max(x, y);
  }
  const [ours, theirs] = [a, b].map(({ token, where }) => token.getOccupiedGridSpaceOffsets(where));
  const steps = ours.flatMap((from) => theirs.map((to) => grid.measurePath([from, to], {}).spaces));
  return Math.min(...steps) - 1;
}

/**
 * Grid spaces of height between two tokens. A creature is taken to be as tall as it is wide.
 * @param {number} unit
 * @param {Body[]} pair
 */
function upwards(unit, pair) {
  const [low, high] = pair.map(({ where }) => where).sort((a, b) => a.elevation - b.elevation);
  return (high.elevation - low.elevation) / unit - Math.max(1, low.width);
}

/** @param {Scene.Implementation} scene @param {Body} a @param {Body} b */
const clearance = ({ grid }, a, b) => Math.max(across(grid, a, b), upwards(grid.distance, [a, b]));

/**
 * Empty grid spaces between two tokens; null if a wall or a change of scene is between them.
 * @param {TokenDoc} token @param {TokenDoc} other @param {Place} [otherPlace] @param {Place} [place]
 */
export function squaresBetween(token, other, otherPlace, place) {
  const scene = token.parent;
  if (!scene || scene !== other.parent) return null;
  const [a, b] = [body(token, place), body(other, otherPlace)];
  return isOpen(token, a.centre, b.centre) ? Math.max(0, clearance(scene, a, b)) : null;
}

/**
 * Returns how many grid spaces a move to that place covers, centre to centre; null through a wall.
 * @param {TokenDoc} token @param {Place} place
 */
export function stepsTo(token, place) {
  const [from, to] = [centreOf(token), centreOf(token, place)];
  if (!token.parent || !isOpen(token, from, to)) return null;
  return Math.hypot(to.x - from.x, to.y - from.y) / token.parent.grid.size;
}

/**
 * Whether the token can stand there: on the map, astride no wall, and on no token that
 * players can see. To avoid any other would give it away.
 * @param {TokenDoc} token @param {Place} place @param {TokenDoc} [around] One that it may be on.
 */
export function hasRoom(token, place, around) {
  const scene = token.parent;
  const [put, level] = [body(token, place), place.level ?? floorOf(token)];
  if (!scene || zone(scene, put.centre) > Math.min(1, zone(scene, centreOf(token)))) return false;
  const { width, height } = token.getSize(put.where);
  const [dx, dy] = [width, height].map((side) =>
    Math.max(0, side / 2 - OVERHANG * scene.grid.size),
  );
  const { x, y } = put.centre;
  const corners = [x - dx, x + dx].flatMap((x) => [y - dy, y + dy].map((y) => ({ x, y })));
  const isUnder = (/** @type {TokenDoc} */ other) =>
    ![token, around].includes(other) &&
    !isUnseen(other) &&
    floorOf(other) === level &&
    clearance(scene, put, body(other)) < -HAIR;
  return (
    corners.every((corner) => isOpen(token, put.centre, corner, level)) &&
    !scene.tokens.some(isUnder)
  );
}

/**
 * The place of a token whose centre is this point.
 * @param {TokenDoc} token @param {Point} centre
 */
export function placeAround(token, centre) {
  const offset = centreOf(token, { x: 0, y: 0 });
  return { x: Math.round(centre.x - offset.x), y: Math.round(centre.y - offset.y) };
}

/**
 * Where a token stands if it is put down on this point.
 * @param {TokenDoc} token @param {Point} point
 */
export function placeAt(token, point) {
  const corner = placeAround(token, point);
  const grid = token.parent?.grid;
  if (!grid || grid.isGridless) return corner;
  const { x, y } = grid.getTopLeftPoint({
    x: corner.x + grid.sizeX / 2,
    y: corner.y + grid.sizeY / 2,
  });
  return { x: Math.round(x), y: Math.round(y) };
}

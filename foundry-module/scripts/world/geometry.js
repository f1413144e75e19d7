// Distances, walls and room, from documents alone: the GM may be on another scene or have no canvas.
// Positions come from `_source`, because `x` and `y` lag while a token glides.
import { isUnseen } from "./documents.js";

/** @typedef {TokenDocument.Implementation} TokenDoc */
/** @typedef {{x: number, y: number, elevation?: number, level?: string}} Place A token's top left corner. */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {TokenDoc["_source"] & {level?: string, depth?: number}} Source With v14's fields. */

/** How far, in grid spaces, a token may overhang the map's edge or a wall, as in a cut-off hex. */
const OVERHANG = 0.3;
/** The overlap, in grid spaces, that is ignored. Places are rounded to whole pixels. */
const HAIR = 0.02;
/** The distance, in grid spaces, beyond which a token's exact shape matters to no rule. */
const NEARBY = 2;

/** @param {TokenDoc} token @returns {Place & {elevation: number}} */
export function placeOf(token) {
  const { x, y, elevation, level } = /** @type {Source} */ (token._source);
  return { x, y, elevation, ...(level && { level }) };
}

/** Returns the elevation of the base of a token's level. @param {TokenDoc} token */
export function groundOf(token) {
  const { level } = placeOf(token);
  const bottom =
    level && /** @type {SceneV14} */ (token.parent).levels.get(level)?.elevation.bottom;
  return Number.isFinite(bottom) ? Number(bottom) : 0;
}

/**
 * Returns a token as it would stand in a place. Before v14 it is as tall as it is wide.
 * @param {TokenDoc} token @param {Place} [place]
 */
function body(token, place) {
  const { width, height, depth = width } = /** @type {Source} */ (token._source);
  const own = placeOf(token);
  const { x, y, elevation = own.elevation, level } = place ?? own;
  const where = { x, y, width, height, elevation, level: level || own.level };
  const centre = token.getCenterPoint(where);
  return { token, where, depth, centre: { x: centre.x, y: centre.y } };
}

/** @typedef {ReturnType<typeof body>} Body */

/** @param {TokenDoc} token @param {Place} [place] */
export const centreOf = (token, place) => body(token, place).centre;

/** @param {{_source: object}} wall @param {string | undefined} level */
function isOnLevel(wall, level) {
  const { levels = [] } = /** @type {{levels?: string[]}} */ (wall._source);
  return !levels.length || !level || levels.includes(level);
}

/**
 * Returns 0 for a point on the map, 1 in its padding, where a DM keeps tokens ready, and 2 beyond.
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
export function isOpen(token, from, to, level = placeOf(token).level) {
  const scene = token.parent;
  if (!scene || zone(scene, from) !== zone(scene, to)) return false;
  return !scene.walls.some((wall) => {
    const [x1, y1, x2, y2] = wall.c;
    const letsPass = !wall.move || (wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN);
    if (letsPass || !isOnLevel(wall, level)) return false;
    return foundry.utils.lineSegmentIntersects(from, to, { x: x1, y: y1 }, { x: x2, y: y2 });
  });
}

/**
 * Returns the grid spaces between two tokens' boxes, which is negative if they overlap.
 * @param {Scene.Implementation} scene @param {Body} a @param {Body} b
 */
function betweenBoxes({ grid }, a, b) {
  const apart = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ extent) =>
    Math.abs(a.centre[axis] - b.centre[axis]) / grid.size - (a.where[extent] + b.where[extent]) / 2;
  const [x, y] = [apart("x", "width"), apart("y", "height")];
  return Math.min(x, y) > 0 ? Math.hypot(x, y) : Math.max(x, y);
}

/**
 * Returns the spaces under a token. On v14 they are costly, have layers, and may be none.
 * @param {Scene.Implementation} scene @param {Body} body
 */
function spacesOf({ grid }, { token, where, centre }) {
  const spaces = token.getOccupiedGridSpaceOffsets(/** @type {{}} */ ({ ...where, depth: 1 }));
  return spaces.length ? spaces.map(({ i, j }) => ({ i, j })) : [grid.getOffset(centre)];
}

/**
 * Returns the grid spaces between two tokens' edges. Centre to centre would put a giant out of
 * everyone's reach.
 * @param {Scene.Implementation} scene @param {Body} a @param {Body} b
 */
function across(scene, a, b) {
  const [{ grid }, gap] = [scene, betweenBoxes(scene, a, b)];
  if (grid.isGridless || gap >= NEARBY) return gap;
  const [ours, theirs] = [spacesOf(scene, a), spacesOf(scene, b)];
  const steps = ours.flatMap((from) => theirs.map((to) => grid.measurePath([from, to], {}).spaces));
  return Math.min(...steps) - 1;
}

/**
 * Returns the empty grid spaces between two tokens, sideways or upwards.
 * @param {Scene.Implementation} scene @param {Body[]} pair
 */
function clearance(scene, ...pair) {
  const [low, high] = pair.sort((a, b) => a.where.elevation - b.where.elevation);
  const rise = (high.where.elevation - low.where.elevation) / scene.grid.distance;
  return Math.max(across(scene, low, high), rise - Math.max(1, low.depth));
}

/**
 * Whether two tokens are on different levels, or a surface such as a balcony is between.
 * @param {Scene.Implementation} scene @param {Body} a @param {Body} b
 */
function isFloorBetween(scene, a, b) {
  const { level, elevation } = a.where;
  if (level !== b.where.level) return true;
  if (!level || elevation === b.where.elevation) return false;
  const [from, to] = [a, b].map(({ centre, where }) => ({ ...centre, elevation: where.elevation }));
  return /** @type {SceneV14} */ (scene).testSurfaceCollision(from, to, { level });
}

/**
 * Returns the empty grid spaces between two tokens, or null if a wall or a floor is between them.
 * @param {TokenDoc} token @param {TokenDoc} other @param {Place} [otherPlace] @param {Place} [place]
 */
export function squaresBetween(token, other, otherPlace, place) {
  const scene = token.parent;
  if (!scene || scene !== other.parent) return null;
  const [a, b] = [body(token, place), body(other, otherPlace)];
  const isClear = !isFloorBetween(scene, a, b) && isOpen(token, a.centre, b.centre, a.where.level);
  return isClear ? Math.max(0, clearance(scene, a, b)) : null;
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
 * Returns the UUIDs of the tokens on which this one would stand in a place. Those that players
 * cannot see are left out, since to avoid one would give it away.
 * @param {TokenDoc} token @param {Place} place
 */
export function tokensAt(token, place) {
  const [scene, put] = [token.parent, body(token, place)];
  if (!scene) return [];
  const isUnder = (/** @type {Body} */ other) =>
    other.where.level === put.where.level &&
    betweenBoxes(scene, put, other) < -HAIR &&
    !isUnseen(other.token) &&
    clearance(scene, put, other) < -HAIR;
  return scene.tokens.filter((each) => each !== token && isUnder(body(each))).map((t) => t.uuid);
}

/**
 * Whether the token can stand there: on the map, astride no wall, and on no other token.
 * @param {TokenDoc} token @param {Place} place @param {TokenDoc} [around] A token that it may overlap.
 */
export function hasRoom(token, place, around) {
  const [scene, put] = [token.parent, body(token, place)];
  if (!scene || zone(scene, put.centre) > Math.min(1, zone(scene, centreOf(token)))) return false;
  const { width, height } = token.getSize(put.where);
  const [dx, dy] = [width, height].map((side) =>
    Math.max(0, side / 2 - OVERHANG * scene.grid.size),
  );
  const { x, y } = put.centre;
  const corners = [x - dx, x + dx].flatMap((x) => [y - dy, y + dy].map((y) => ({ x, y })));
  return (
    tokensAt(token, place).every((uuid) => uuid === around?.uuid) &&
    corners.every((corner) => isOpen(token, put.centre, corner, put.where.level))
  );
}

/**
 * Returns the place of a token whose centre is this point.
 * @param {TokenDoc} token @param {Point} centre
 */
export function placeAround(token, centre) {
  const offset = centreOf(token, { x: 0, y: 0 });
  return { x: Math.round(centre.x - offset.x), y: Math.round(centre.y - offset.y) };
}

/**
 * Returns where a token stands if it is put down on this point.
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

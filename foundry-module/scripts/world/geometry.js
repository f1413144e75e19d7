// Distances and walls, from documents alone: the GM may be on another scene or have no canvas.
// Positions come from `_source`, because `x` and `y` lag while a token glides.

/** @typedef {TokenDocument.Implementation} TokenDoc */
/** @typedef {{x: number, y: number}} Place */

/** @param {TokenDoc} token */
export const placeOf = ({ _source: { x, y, elevation } }) => ({ x, y, elevation });

/** @param {TokenDoc} token @param {Place} place */
function body(token, place) {
  const { width, height, elevation } = token._source;
  const where = { ...place, width, height, elevation };
  const { x, y } = token.getCenterPoint(where);
  return { token, where, centre: { x, y } };
}

/** @typedef {ReturnType<typeof body>} Body */

/**
 * On v14 a wall can belong to some floors only.
 * @param {{_source: object}} wall
 * @param {TokenDoc} token
 */
function onSameFloor(wall, token) {
  const { levels = [] } = /** @type {{levels?: string[]}} */ (wall._source);
  const { level } = /** @type {{level?: string}} */ (token._source);
  return !levels.length || !level || levels.includes(level);
}

/** @param {Scene.Implementation} scene @param {Body} from @param {Body} to */
const walledOff = (scene, from, to) =>
  scene.walls.some((wall) => {
    const [x1, y1, x2, y2] = wall.c;
    const isOpen = !wall.move || (wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN);
    if (isOpen || !onSameFloor(wall, from.token)) return false;
    return foundry.utils.lineSegmentIntersects(
      from.centre,
      to.centre,
      { x: x1, y: y1 },
      { x: x2, y: y2 },
    );
  });

/**
 * Spaces between two bodies' edges. Centre to centre would put a giant out of everyone's reach.
 * @param {Scene.Implementation["grid"]} grid
 * @param {Body} a
 * @param {Body} b
 */
function across(grid, a, b) {
  if (grid.isGridless) {
    const apart = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ extent) =>
      Math.abs(a.centre[axis] - b.centre[axis]) / grid.size -
      (a.where[extent] + b.where[extent]) / 2;
    return Math.hypot(Math.max(0, apart("x", "width")), Math.max(0, apart("y", "height")));
  }
  const [ours, theirs] = [a, b].map(({ token, where }) => token.getOccupiedGridSpaceOffsets(where));
  const steps = ours.flatMap((from) => theirs.map((to) => grid.measurePath([from, to], {}).spaces));
  return Math.max(0, Math.min(...steps) - 1);
}

/**
 * Spaces of height between two bodies. A creature is taken to be as tall as it is wide.
 * @param {number} unit
 * @param {Body[]} pair
 */
function upwards(unit, pair) {
  const [low, high] = pair.map(({ where }) => where).sort((a, b) => a.elevation - b.elevation);
  return (high.elevation - low.elevation) / unit - Math.max(1, low.width);
}

/**
 * Empty grid spaces between two tokens; null if a wall or a change of scene is between them.
 * @param {TokenDoc} token @param {TokenDoc} other @param {Place} [otherPlace]
 */
export function squaresBetween(token, other, otherPlace = placeOf(other)) {
  const scene = token.parent;
  if (!scene || scene !== other.parent) return null;
  const [a, b] = [body(token, placeOf(token)), body(other, otherPlace)];
  if (walledOff(scene, a, b)) return null;
  return Math.max(across(scene.grid, a, b), upwards(scene.grid.distance, [a, b]));
}

/**
 * Where a token stands if it is put down on this point.
 * @param {TokenDoc} token
 * @param {Place} point
 */
export function placeAt(token, point) {
  const { width, height } = token.getSize();
  const corner = { x: point.x - width / 2, y: point.y - height / 2 };
  const grid = token.parent?.grid;
  const { x, y } =
    !grid || grid.isGridless
      ? corner
      : grid.getTopLeftPoint({ x: corner.x + grid.sizeX / 2, y: corner.y + grid.sizeY / 2 });
  return { x: Math.round(x), y: Math.round(y) };
}

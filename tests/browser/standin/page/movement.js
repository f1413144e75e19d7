// A token's movement: its hooks, the walls that cut it short, and the regions that break it up.
import { session } from "./connection.js";
import { Hooks } from "./hooks.js";
import { crossesSurface, enter, regionsAt } from "./regions.js";
import { strict } from "./strict.js";
import { lineSegmentIntersects, randomID } from "./utils.js";

const AXES = ["x", "y", "elevation", "width", "height"];
if (session.generation >= 14) AXES.push("depth", "level");

export const positionIn = (data) =>
  Object.fromEntries(AXES.filter((axis) => axis in data).map((axis) => [axis, data[axis]]));

/** The tokens whose movement is to pause at its next checkpoint. */
export const paused = new Set();

const isTeleport = ({ action }) => CONFIG.Token.movement.actions[action].teleport;

/** The movement that these changes make, if any. A plain update is one too. */
export function movementOf(origin, changes, { method = "api", _legs: legs } = {}) {
  const destination = { ...origin, ...positionIn(changes) };
  if (AXES.every((axis) => origin[axis] === destination[axis])) return null;
  const {
    id = randomID(),
    passed = [{ ...destination, action: "walk" }],
    pending = [],
  } = legs ?? {};
  const section = (waypoints) => strict("section", { waypoints });
  return strict("movement", {
    id,
    method,
    origin,
    destination,
    passed: section(passed),
    pending: section(pending),
  });
}

/** Run both pre-hooks of a token's update. */
export function mayUpdate(token, changes, options) {
  const movement = movementOf(positionIn(token._source), changes, options);
  const hears = (hook) => session.moveHooks.includes(hook);
  if (movement && hears("preMoveToken") && !Hooks.call("preMoveToken", token, movement, options)) {
    return false;
  }
  const isHidden = options._legs && !hears("preUpdateToken");
  const shown = isHidden ? { _id: changes._id } : changes;
  return Hooks.call("preUpdateToken", token, shown, options, session.userId);
}

export function isWalledOff(scene, from, to, level) {
  return scene.walls.some(
    ({ _source: { c, move, ds, levels = [] } }) =>
      move !== CONST.WALL_MOVEMENT_TYPES.NONE &&
      ds !== CONST.WALL_DOOR_STATES.OPEN &&
      (!levels.length || levels.includes(level)) &&
      lineSegmentIntersects(from, to, { x: c[0], y: c[1] }, { x: c[2], y: c[3] }),
  );
}

/** The waypoints in full, up to the first that a wall or a floor keeps the token from. */
function constrain(token, waypoints, { constrainOptions }) {
  const path = [positionIn(token._source)];
  for (const { action = "walk", ...given } of waypoints) {
    const from = path.at(-1);
    const to = { ...positionIn(from), ...given, action };
    Object.assign(to, { x: Math.round(to.x), y: Math.round(to.y) });
    const ray = [token.parent, token.getCenterPoint(from), token.getCenterPoint(to), from.level];
    const unhindered = action === "displace" || constrainOptions?.ignoreWalls;
    if (!unhindered && (isWalledOff(...ray) || crossesSurface(...ray))) break;
    path.push(to);
  }
  return path.slice(1);
}

/** Whether a path leads through a region, in steps of a quarter of a space. */
export function passesThrough(token, region, waypoints) {
  return waypoints.slice(1).some((to, at) => {
    const from = waypoints[at];
    const steps =
      Math.ceil((4 * Math.hypot(to.x - from.x, to.y - from.y)) / token.parent.grid.size) || 1;
    return Array.from({ length: steps + 1 }, (_, step) => step / steps).some((share) => {
      const [x, y] = ["x", "y"].map((axis) => from[axis] + share * (to[axis] - from[axis]));
      return regionsAt(token, { ...to, x, y }).includes(region);
    });
  });
}

/** Split a path at its first checkpoint, such as the first step into a region. */
function nextLeg(token, path) {
  let from = positionIn(token._source);
  let inside = regionsAt(token, from);
  for (const [at, to] of path.entries()) {
    const far = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const steps = isTeleport(to) ? 1 : Math.max(1, Math.round(far / token.parent.grid.size));
    for (let step = 1; step <= steps; step++) {
      const along = (axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
      const here = { ...to, x: along("x"), y: along("y") };
      const regions = regionsAt(token, here);
      const entered = regions.filter((region) => !inside.includes(region));
      inside = regions;
      if (to.action === "displace") entered.length = 0;
      if (!entered.length && !(to.checkpoint && step === steps)) continue;
      const pending = path.slice(step === steps ? at + 1 : at);
      return { passed: [...path.slice(0, at), here], pending, entered };
    }
    from = to;
  }
  return { passed: path, pending: [], entered: [] };
}

/** Each leg is an update of its own. Resolves at the end, to whether the token got there. */
export async function move(token, waypoints, options) {
  let path = constrain(token, waypoints, options);
  const isWhole = path.length === waypoints.length;
  while (path.length) {
    const { passed, pending, entered } = nextLeg(token, path);
    const end = { ...passed.at(-1) };
    delete end.action;
    delete end.checkpoint;
    const _legs = { id: randomID(), origin: positionIn(token._source), passed, pending };
    if (!(await token.update(end, { ...options, _legs }))) return false;
    for (const region of entered) if (!(await enter(token, region))) return false;
    if (paused.delete(token)) return new Promise(() => {}); // Nothing here resumes it.
    path = pending;
  }
  return isWhole;
}

// Moves tokens for the bridge: to a given place, or after another token along the path that it took.
import { pause } from "../portable/pause.js";
import { findWay, nearestFree, Trails } from "../portable/places.js";
import { t } from "../portable/text.js";
import { warn } from "../notify.js";
import { nameOf, tokenOf } from "./documents.js";
import {
  centreOf,
  hasRoom,
  isOpen,
  placeAround,
  placeAt,
  placeOf,
  squaresBetween,
  tokensAt,
} from "./geometry.js";

/** @import { Floor, Point } from "../portable/places.js" */
/** @import { Place } from "./geometry.js" */
/** @typedef {TokenDocument.Implementation} TokenDoc */

/**
 * How long to wait for a walk. Some builds answer when its animation ends: never, in a hidden tab.
 */
const WALK_MS = 1000;
// `ignoreTokens` is for game systems that keep one token out of another's space.
const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };

/** The behaviours of a region that send a walker somewhere else. */
const STAIRS = ["teleportToken", "changeLevel"];

const trails = new Trails();

/** @param {TokenDoc} token @param {Point} from @param {Point} to @param {string} [level] */
function canWalk(token, from, to, level) {
  const [ours, theirs] = [from.level ?? level, to.level ?? level];
  return ours === theirs && isOpen(token, from, to, ours);
}

/** @param {TokenDoc} token @param {Place} place @returns {Point} */
const footprint = (token, place) => ({ ...centreOf(token, place), level: place.level });

export function recordTrails() {
  Hooks.on("moveToken", (token, { origin, passed: { waypoints } }) => {
    const prints = [origin, ...waypoints].map((place) => footprint(token, place));
    const legs = waypoints.map(({ action }, index) => {
      const [from, to] = prints.slice(index);
      const isTeleport = CONFIG.Token.movement.actions[action]?.teleport;
      return { ...to, isJump: Boolean(isTeleport) || !canWalk(token, from, to) };
    });
    trails.extend(token.uuid, [prints[0], ...legs]);
  });
}

/**
 * Returns the map for a token that is to end at the height, and on the level, of `goal`.
 * @param {TokenDoc} token @param {Place} goal @param {string[]} beside
 * @returns {Floor & {at: (centre: Point) => Place}}
 */
function floorFor(token, goal, beside) {
  const leaders = beside.flatMap((uuid) => tokenOf(uuid) ?? []);
  const space = token.parent?.grid.size ?? 1;
  const at = (/** @type {Point} */ centre) => ({ ...goal, ...placeAround(token, centre) });
  const size = (/** @type {TokenDoc} */ { _source }) => Math.max(_source.width, _source.height, 1);
  return {
    at,
    space,
    start: footprint(token, placeOf(token)),
    snap: (point) => centreOf(token, placeAt(token, point)),
    hasRoom: (point, inside) => hasRoom(token, at(point), inside ? leaders[0] : undefined),
    isOpen: (from, to) => canWalk(token, from, to, goal.level),
    leaders: leaders.map((leader) => ({
      centre: centreOf(leader),
      span: ((size(leader) + size(token)) * space) / 2,
      trail: trails.of(leader.uuid),
      squaresTo: (point) => squaresBetween(leader, token, at(point)),
    })),
  };
}

/** @param {TokenDoc} token @param {Place[]} path */
const crossesStairs = (token, path) =>
  token.parent?.regions.some(
    (region) =>
      region.behaviors.some(({ type }) => STAIRS.includes(type)) &&
      token.segmentizeRegionMovementPath(region, [placeOf(token), ...path]).length > 0,
  );

/**
 * @param {TokenDoc} token
 * @param {Place} end
 * @param {Place[]} [path] To be walked. With none, or with stairs on it, the token is lifted there.
 * @returns {Promise<boolean>} Whether it got there.
 */
async function move(token, end, path) {
  const isThere = () =>
    Object.entries(end).every(
      ([key, value]) => foundry.utils.getProperty(token._source, key) === value,
    );
  if (path && !isThere() && !crossesStairs(token, path)) {
    await Promise.race([token.move(path, { constrainOptions }), pause(WALK_MS)]);
  }
  // A region on the way can cut a walk short.
  if (!isThere()) {
    await token.move({ ...end, action: "displace" }, { animate: false, constrainOptions });
  }
  return isThere();
}

/**
 * Moves a follower. If he cannot come he stays, and the bridge sees the gap and asks the DM.
 * @param {TokenDoc} token @param {Wire.Follow} follow @param {Place} guess
 */
async function moveAfter(token, follow, guess) {
  const leader = follow.beside.map(tokenOf).find(Boolean);
  if (!leader || leader.parent !== token.parent) return true;
  const floor = floorFor(token, placeOf(leader), follow.beside);
  const way = findWay(floor, follow.manner, centreOf(token, guess));
  if (!way) warn(t("landing.noRoom", { name: nameOf(token.uuid), leader: nameOf(leader.uuid) }));
  if (!way || (way.isBarred && !follow.through_walls)) return true;
  return move(token, floor.at(way.end), way.path?.map(floor.at));
}

/** @param {TokenDoc} token @param {Wire.Comeback} back @param {Place} place */
function moveBack(token, { shared, beside }, place) {
  if (tokensAt(token, place).every((uuid) => shared.includes(uuid))) return move(token, place);
  const floor = floorFor(token, place, beside);
  return move(token, floor.at(nearestFree(floor, centreOf(token, place))));
}

/**
 * Returns one of the bridge's points as a place. With no level, or one that has been deleted, it
 * is on the token's own.
 * @param {TokenDoc} token @param {Wire.Point} point
 */
function placeFor(token, { x = 0, y = 0, elevation = 0, level }) {
  const place = { ...placeOf(token), x: Math.round(x), y: Math.round(y), elevation };
  const exists = level && place.level && /** @type {SceneV14} */ (token.parent).levels.has(level);
  return exists ? { ...place, level } : place;
}

/** @param {Wire.Shift} shift @returns {Promise<boolean>} False if Foundry would not move it. */
export async function shiftToken({ token: uuid, to, follow, back }) {
  const token = tokenOf(uuid);
  if (!token) return true;
  const place = placeFor(token, to);
  if (follow) return moveAfter(token, follow, place);
  return back ? moveBack(token, back, place) : move(token, place);
}

/**
 * Returns where a delivery has left its token, and who stands where it was, if it moves one.
 * @param {Wire.Delivery} delivery
 */
export function shiftReceipt({ write }) {
  if (write.type !== "shift") return {};
  const token = tokenOf(write.token);
  return token
    ? { place: placeOf(token), shared: tokensAt(token, placeFor(token, write.before)) }
    : {};
}

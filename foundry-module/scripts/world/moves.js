// Moves tokens for the bridge: to a given place, or after another token along the path that it took.
import { findWay, Trails } from "../portable/places.js";
import { t } from "../portable/text.js";
import { warn } from "../notify.js";
import { nameOf, tokenOf } from "./documents.js";
import {
  centreOf,
  floorOf,
  hasRoom,
  isOpen,
  placeAround,
  placeAt,
  placeOf,
  squaresBetween,
} from "./geometry.js";

/** @import { Floor, Point } from "../portable/places.js" */
/** @typedef {TokenDocument.Implementation} TokenDoc */

/** Some builds answer a move only when its animation ends, which in a hidden tab is never. */
const WALK_MS = 1000;
// The last is for game systems that keep one token out of another's space.
const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };

const trails = new Trails();

export function recordTrails() {
  Hooks.on("moveToken", (token, { origin, passed }) => {
    const path = [origin, ...passed.waypoints].map(({ x, y }) => centreOf(token, { x, y }));
    trails.extend(token.uuid, path);
  });
}

/**
 * Where a follower stands if this is his centre: at his leader's height, and on his floor.
 * @param {TokenDoc} token @param {TokenDoc} leader @param {Point} centre
 */
function placeWith(token, leader, centre) {
  const [{ elevation }, level] = [placeOf(leader), floorOf(leader)];
  return { ...placeAround(token, centre), elevation, ...(level && { level }) };
}

/** @param {TokenDoc} token @param {TokenDoc[]} leaders @returns {Floor} */
function floorFor(token, leaders) {
  const space = token.parent?.grid.size ?? 1;
  const at = (/** @type {Point} */ centre) => placeWith(token, leaders[0], centre);
  const size = (/** @type {TokenDoc} */ { _source }) => Math.max(_source.width, _source.height, 1);
  return {
    space,
    start: centreOf(token),
    snap: (point) => centreOf(token, placeAt(token, point)),
    hasRoom: (point, inside) => hasRoom(token, at(point), inside ? leaders[0] : undefined),
    isOpen: (from, to) => isOpen(leaders[0], from, to),
    leaders: leaders.map((leader) => ({
      centre: centreOf(leader),
      span: ((size(leader) + size(token)) * space) / 2,
      trail: trails.of(leader.uuid),
      squaresTo: (point) => squaresBetween(leader, token, at(point)),
    })),
  };
}

/**
 * @param {TokenDoc} token
 * @param {Wire.Point} end
 * @param {Wire.Point[]} [path] To be walked. With none, it is lifted there.
 * @returns {Promise<boolean>} Whether it got there.
 */
async function move(token, end, path) {
  const isThere = () =>
    Object.entries(end).every(
      ([key, value]) => foundry.utils.getProperty(token._source, key) === value,
    );
  if (path && !isThere()) {
    const patience = new Promise((resolve) => setTimeout(resolve, WALK_MS));
    await Promise.race([token.move(path, { constrainOptions }), patience]);
  }
  // A region on the way can cut a walk short.
  if (!isThere()) {
    await token.move({ ...end, action: "displace" }, { animate: false, constrainOptions });
  }
  return isThere();
}

/** @param {TokenDoc} token @param {Wire.Follow} follow @param {Point} guess */
async function moveAfter(token, { beside, manner }, guess) {
  const [leader, ...others] = beside.flatMap((uuid) => tokenOf(uuid) ?? []);
  if (!leader) return true;
  const way =
    leader.parent === token.parent &&
    findWay(floorFor(token, [leader, ...others]), manner, centreOf(token, guess));
  if (!way) {
    warn(t("landing.noRoom", { name: nameOf(token.uuid), leader: nameOf(leader.uuid) }));
    return true; // The bridge sees the gap, and asks the DM.
  }
  const at = (/** @type {Point} */ centre) => placeWith(token, leader, centre);
  return move(
    token,
    at(way.end),
    floorOf(token) === floorOf(leader) ? way.path?.map(at) : undefined,
  );
}

/** @param {Wire.Shift} shift @returns {Promise<boolean>} False if Foundry would not move it. */
export async function shiftToken({ token: uuid, to: { x = 0, y = 0, elevation = 0 }, follow }) {
  const token = tokenOf(uuid);
  const to = { x: Math.round(x), y: Math.round(y), elevation };
  return !token || (follow ? moveAfter(token, follow, to) : move(token, to));
}

/** Where a delivery has left its token, if it moves one. @param {Wire.Delivery} delivery */
export function placeAfter({ write }) {
  const token = write.type === "shift" && tokenOf(write.token);
  return token ? placeOf(token) : null;
}

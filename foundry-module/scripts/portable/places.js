// Finds a place for a token that must follow another, and a way to it. All points are centres.

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Floor The map, as it is for the one token that is to be moved.
 * @property {number} space The size of a grid space.
 * @property {Point} start Where it stands now.
 * @property {(point: Point) => Point} snap Where it stands if it is put down there.
 * @property {(point: Point, inside?: boolean) => boolean} hasRoom Whether it is then on the map,
 *   and on nobody. With `inside`, the first leader does not count.
 * @property {(from: Point, to: Point) => boolean} isOpen Whether no wall is between.
 * @property {Leader[]} leaders It must end beside one of them, and follows the first.
 */
/**
 * @typedef {object} Leader
 * @property {Point} centre
 * @property {number} span How far from that centre the token can be while it is beside him.
 * @property {Point[]} trail The corners of the path that he has walked, oldest first.
 * @property {(point: Point) => number | null} squaresTo Null through a wall.
 */
/** @typedef {Point & {isCorner?: boolean}} Footprint */

/** In grid spaces. Only a map with no grid has gaps between this and 0. */
const TOUCHING = 0.5;
const FOOTPRINTS_A_SPACE = 4;
const MOST_CORNERS = 100;
const MOST_FOOTPRINTS = 400;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The paths that tokens have lately walked. */
export class Trails {
  /** @type {Map<string, Point[]>} */
  #corners = new Map();

  /** @param {string} uuid @param {Point[]} path */
  extend(uuid, path) {
    this.#corners.set(uuid, [...this.of(uuid), ...path].slice(-MOST_CORNERS));
  }

  /** @param {string} uuid */
  of(uuid) {
    return this.#corners.get(uuid) ?? [];
  }
}

/**
 * The leader's footprints, newest first, back to any wall that he was put across.
 * @param {Floor} floor
 * @returns {Footprint[]}
 */
function footprints({ leaders: [{ centre, trail }], space, isOpen }) {
  /** @type {Footprint[]} */
  const prints = [centre];
  let from = centre;
  for (const to of trail.toReversed()) {
    if (prints.length > MOST_FOOTPRINTS || !isOpen(from, to)) break;
    const count = Math.ceil((distance(from, to) / space) * FOOTPRINTS_A_SPACE);
    for (let n = 1; n <= count; n++) {
      const [x, y] = [
        from.x + ((to.x - from.x) * n) / count,
        from.y + ((to.y - from.y) * n) / count,
      ];
      prints.push({ x, y, isCorner: n === count });
    }
    from = to;
  }
  return prints;
}

/**
 * Every place around the leaders, those nearest to a wish first.
 * @param {Floor} floor @param {Point} wish
 */
function around({ leaders, space, snap, start }, wish) {
  const places = new Map();
  for (const { centre, span } of leaders) {
    for (let dx = -span; dx <= span; dx += space / 2) {
      for (let dy = -span; dy <= span; dy += space / 2) {
        const place = snap({ x: centre.x + dx, y: centre.y + dy });
        places.set(`${place.x} ${place.y}`, place);
      }
    }
  }
  return [...places.values()].sort(
    (a, b) =>
      Math.round(distance(a, wish) - distance(b, wish)) || distance(a, start) - distance(b, start),
  );
}

/**
 * The middle of a swallower, or a free space of his if another victim is there.
 * @param {Floor} floor
 */
function placeInside(floor) {
  const middle = floor.snap(floor.leaders[0].centre);
  const suits = (/** @type {Point} */ place) => floor.hasRoom(place, true) && !floor.hasRoom(place);
  return around(floor, middle).find(suits) ?? middle;
}

/**
 * A place beside a leader. In a passage too narrow for that, the nearest one on his trail.
 * @param {Floor} floor @param {Wire.Follow["manner"]} manner @param {Point} guess
 */
function findPlace(floor, manner, guess) {
  const { leaders, start, snap, hasRoom } = floor;
  if (manner === "swallowed") return placeInside(floor);
  const suits = (/** @type {Point} */ place) =>
    leaders.some((leader) => (leader.squaresTo(place) ?? Infinity) < TOUCHING) && hasRoom(place);
  const behind = footprints(floor).map(snap);
  const [wish, first] = manner === "dragged" ? [start, [start, ...behind]] : [guess, [guess]];
  return (
    first.find(suits) ?? around(floor, wish).find(suits) ?? behind.find((each) => hasRoom(each))
  );
}

/**
 * The corners of the leader's trail, from where it passes the token to where it passes `end`.
 * @param {Floor} floor @param {Point} end
 */
function alongTrail(floor, end) {
  const prints = footprints(floor);
  const [last, first] = [end, floor.start].map((point) => {
    const nearest = prints.toSorted((a, b) => distance(a, point) - distance(b, point));
    return prints.indexOf(nearest.find((print) => floor.isOpen(point, print)) ?? prints[0]);
  });
  const passed = prints.slice(last, first + 1).reverse();
  return [...passed.filter((print, index) => print.isCorner || !index).map(floor.snap), end];
}

/**
 * Where a follower is to go.
 * @param {Floor} floor
 * @param {Wire.Follow["manner"]} manner
 * @param {Point} guess The bridge's.
 * @returns {{end: Point, path: Point[] | null} | null} Null if there is no room. There is no path
 *   if walls bar the way, as when the leader was put across one.
 */
export function findWay(floor, manner, guess) {
  const end = findPlace(floor, manner, guess);
  if (!end) return null;
  const paths = [alongTrail(floor, end), [end]];
  if (manner !== "dragged") paths.reverse();
  const path = paths.find((points) =>
    points.every((point, index) => floor.isOpen(points[index - 1] ?? floor.start, point)),
  );
  return { end, path: path ?? null };
}

/**
 * @callback Measure Null if the one who is to land is not on the map.
 * @param {Wire.Prompt} prompt
 * @param {Point} place
 * @returns {Omit<Wire.Spot, "place"> | null}
 */

/**
 * Returns the answer with its spot measured on the map, whatever its sender claimed for it.
 * @param {Wire.Answer} answer @param {Wire.Prompt[]} prompts @param {Measure} measure
 * @returns {Wire.Answer}
 */
export function withSpotMeasured(answer, prompts, measure) {
  const prompt = prompts.find(({ id }) => id === answer.prompt);
  const place = { x: Number(answer.spot?.place?.x), y: Number(answer.spot?.place?.y) };
  const measured = prompt && Number.isFinite(place.x + place.y) && measure(prompt, place);
  return { ...answer, spot: measured ? { place, ...measured } : null };
}

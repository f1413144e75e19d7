// Finds a place for a token that must follow another, and a way to it. All points are centres.

/** @typedef {{x: number, y: number, level?: string}} Point With no level, it is on the leader's. */
/**
 * @typedef {object} Floor The map, as it is for the one token that is to be moved.
 * @property {number} space The size of a grid space.
 * @property {Point} start Where it stands now.
 * @property {(point: Point) => Point} snap Where it stands if it is put down there.
 * @property {(point: Point, inside?: boolean) => boolean} hasRoom Whether it is then on the map,
 *   and on nobody. With `inside`, the first leader does not count.
 * @property {(from: Point, to: Point) => boolean} isOpen Whether no wall or floor is between.
 * @property {Leader[]} leaders It must end beside one of them, and follows the first.
 */
/**
 * @typedef {object} Leader
 * @property {Point} centre
 * @property {number} span How far from that centre the token can be while it is beside him.
 * @property {Footprint[]} trail The corners of the path that he has taken, oldest first.
 * @property {(point: Point) => number | null} squaresTo Null through a wall.
 */
/**
 * @typedef {Point & {isCorner?: boolean, isJump?: boolean}} Footprint A jump is a place to which
 *   he came without walking: by a teleport, from another level, or put across a wall.
 */

/** The widest gap, in grid spaces, that counts as beside. It matters only with no grid. */
const TOUCHING = 0.5;
/** How far, in grid spaces, a token may be put from a place that is taken. */
const FURTHEST_ASIDE = 3;
/** How much further a diagonal neighbour is than a straight one, rounded up. */
const DIAGONAL = 1.5;
const FOOTPRINTS_A_SPACE = 4;
const MOST_CORNERS = 100;
const MOST_FOOTPRINTS = 400;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The paths that tokens have lately walked. */
export class Trails {
  /** @type {Map<string, Footprint[]>} */
  #corners = new Map();

  /** @param {string} uuid @param {Footprint[]} path */
  extend(uuid, path) {
    this.#corners.set(uuid, [...this.of(uuid), ...path].slice(-MOST_CORNERS));
  }

  /** @param {string} uuid */
  of(uuid) {
    return this.#corners.get(uuid) ?? [];
  }
}

/**
 * Returns the leader's footprints, newest first, back to any door that has shut behind him.
 * @param {Floor} floor
 * @returns {Footprint[]}
 */
function footprints({ leaders: [{ centre, trail }], space, isOpen }) {
  /** @type {Footprint[]} */
  const prints = [centre];
  /** @type {Footprint} */
  let from = centre;
  for (const to of trail.toReversed()) {
    if (prints.length > MOST_FOOTPRINTS || !(from.isJump || isOpen(from, to))) break;
    const count = from.isJump ? 0 : Math.ceil((distance(from, to) / space) * FOOTPRINTS_A_SPACE);
    for (let n = 1; n < count; n++) {
      const [x, y] = [
        from.x + ((to.x - from.x) * n) / count,
        from.y + ((to.y - from.y) * n) / count,
      ];
      prints.push({ x, y, level: to.level });
    }
    prints.push({ ...to, isCorner: true });
    from = to;
  }
  return prints;
}

/** Returns the footprints since the leader's last jump. @param {Footprint[]} prints */
const walked = (prints) =>
  prints.slice(0, prints.findIndex(({ isJump }) => isJump) + 1 || undefined);

/**
 * Returns the index of the nearest footprint with no wall between it and a point, or -1. Among
 * those within `close`, the newest wins.
 * @param {Floor} floor @param {Footprint[]} prints @param {Point} point
 */
function nearestPrint({ isOpen }, prints, point, close = 0) {
  const away = (/** @type {Point} */ print) => Math.max(close, distance(print, point));
  const nearest = prints.toSorted((a, b) => away(a) - away(b)).find((each) => isOpen(point, each));
  return nearest ? prints.indexOf(nearest) : -1;
}

/** @param {Floor} floor @param {Point} place */
const isBeside = ({ leaders }, place) =>
  leaders.some((leader) => (leader.squaresTo(place) ?? Infinity) < TOUCHING);

/**
 * Returns every place around the leaders, or in the given areas, sorted by distance from `wish`.
 * @param {Floor} floor @param {Point} wish @param {{centre: Point, span: number}[]} [areas]
 */
function around({ leaders, space, snap, start }, wish, areas = leaders) {
  const places = new Map();
  for (const { centre, span } of areas) {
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
 * Returns the middle of a swallower, or a free space of his if another victim is there.
 * @param {Floor} floor
 */
function placeInside(floor) {
  const middle = floor.snap(floor.leaders[0].centre);
  const suits = (/** @type {Point} */ place) => floor.hasRoom(place, true) && !floor.hasRoom(place);
  return around(floor, middle).find(suits) ?? middle;
}

/**
 * Returns a place beside a leader. In a passage too narrow for that, the nearest on his trail.
 * @param {Floor} floor @param {Footprint[]} prints @param {Point} guess @param {boolean} isDragged
 */
function placeBeside(floor, prints, guess, isDragged) {
  const { start, snap, hasRoom } = floor;
  const suits = (/** @type {Point} */ place) => isBeside(floor, place) && hasRoom(place);
  const behind = prints.map(snap);
  const [wish, first] = isDragged ? [start, [start, ...behind]] : [guess, [guess]];
  return (
    first.find(suits) ?? around(floor, wish).find(suits) ?? behind.find((each) => hasRoom(each))
  );
}

/**
 * Returns the corners of a trail, from where it passes the token to where it passes `end`.
 * @param {Floor} floor @param {Footprint[]} prints @param {Point} end
 */
function alongTrail(floor, prints, end) {
  const [last, first] = [end, floor.start].map((at) =>
    Math.max(0, nearestPrint(floor, prints, at)),
  );
  const passed = prints.slice(last, first + 1).reverse();
  return [...passed.filter((print, index) => print.isCorner || !index).map(floor.snap), end];
}

/**
 * Returns where a follower is to go, or null if there is no room. With no path, he is lifted there.
 * The way is barred if neither his leader's trail nor a straight line takes him there.
 * @param {Floor} floor
 * @param {Wire.Follow["manner"]} manner
 * @param {Point} guess The place that the bridge suggests.
 * @returns {{end: Point, path: Point[] | null, isBarred?: boolean} | null}
 */
export function findWay(floor, manner, guess) {
  const all = footprints(floor);
  const [prints, isDragged, isInside] = [walked(all), manner === "dragged", manner === "swallowed"];
  const end = isInside ? placeInside(floor) : placeBeside(floor, prints, guess, isDragged);
  if (!end) return null;
  const joinsAt = nearestPrint(floor, all, floor.start, DIAGONAL * floor.leaders[0].span);
  if (joinsAt >= prints.length) return { end, path: null };
  const paths = [alongTrail(floor, prints, end), [end]];
  if (!isDragged) paths.reverse();
  const path = paths.find((points) =>
    points.every((point, index) => floor.isOpen(points[index - 1] ?? floor.start, point)),
  );
  return { end, path: path ?? null, isBarred: !path && joinsAt < 0 && !isInside };
}

/**
 * Returns the nearest free place to one that is taken, with no wall between, and beside a leader
 * if it can be. If there is none, the place is shared after all.
 * @param {Floor} floor @param {Point} taken
 */
export function nearestFree(floor, taken) {
  const nearby = around(floor, taken, [{ centre: taken, span: FURTHEST_ASIDE * floor.space }]);
  const free = nearby.filter((place) => floor.isOpen(taken, place) && floor.hasRoom(place));
  return free.find((place) => isBeside(floor, place)) ?? free[0] ?? taken;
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

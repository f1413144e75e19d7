// Grid geometry. Coordinates are a point {x, y} or an offset {i: row, j: column, k: layer}.
import { fail, Strict, strict } from "./strict.js";

const isOffset = (coords) => "i" in coords;

class Grid extends Strict {
  #config;

  constructor(config) {
    super();
    this.#config = config;
  }

  get type() {
    return this.#config.type;
  }
  get size() {
    return this.#config.size;
  }
  get sizeX() {
    return this.size;
  }
  get sizeY() {
    return this.size;
  }
  get distance() {
    return this.#config.distance;
  }
  get units() {
    return this.#config.units;
  }
  get isGridless() {
    return this instanceof Gridless;
  }
  get isSquare() {
    return this instanceof SquareGrid;
  }
  get isHexagonal() {
    return this instanceof HexGrid;
  }

  getTopLeftPoint(coords) {
    const { x, y } = this.getCenterPoint(coords);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  /** Height counts when both ends have one, as the centres of tokens do. */
  measurePath(waypoints) {
    if (waypoints.length !== 2) fail("The stand-in measures between two waypoints only");
    const [a, b] = waypoints.map((at) =>
      isOffset(at) ? { ...this.getCenterPoint(at), elevation: at.k * this.distance } : at,
    );
    const rise = Math.abs(a.elevation - b.elevation) || 0;
    const run = (Math.hypot(a.x - b.x, a.y - b.y) / this.size) * this.distance;
    const euclidean = Math.hypot(run, rise);
    if (this.isGridless) return strict("path", { spaces: 0, distance: euclidean, euclidean });
    const flat = (this.isSquare ? squareSteps : hexSteps)(this.getOffset(a), this.getOffset(b));
    const spaces = Math.max(flat, Math.floor(rise / this.distance));
    return strict("path", { spaces, distance: spaces * this.distance, euclidean });
  }
}

/** Every pixel is a space of its own, so nothing snaps. */
class Gridless extends Grid {
  getOffset(at) {
    return isOffset(at) ? { ...at } : { i: Math.floor(at.y), j: Math.floor(at.x) };
  }
  getCenterPoint(at) {
    return isOffset(at) ? { x: at.j, y: at.i } : { x: at.x, y: at.y };
  }
  getTopLeftPoint(at) {
    return this.getCenterPoint(at);
  }
}

class SquareGrid extends Grid {
  getOffset(at) {
    if (isOffset(at)) return { ...at };
    return { i: Math.floor(at.y / this.size), j: Math.floor(at.x / this.size) };
  }

  getCenterPoint(at) {
    const { i, j } = this.getOffset(at);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }
}

/** Rows of upright hexagons, the odd rows shifted right. */
class HexGrid extends Grid {
  get sizeY() {
    return (this.size * 2) / Math.sqrt(3);
  }

  getOffset(at) {
    if (isOffset(at)) return { ...at };
    const row = Math.floor(at.y / (0.75 * this.sizeY));
    const [above, below] = [row - 1, row].map((i) => ({
      i,
      j: Math.floor(at.x / this.size - (i & 1) / 2),
    }));
    const away = (offset) => {
      const { x, y } = this.getCenterPoint(offset);
      return Math.hypot(x - at.x, y - at.y);
    };
    return away(above) < away(below) ? above : below;
  }

  getCenterPoint(at) {
    const { i, j } = this.getOffset(at);
    return { x: (j + 0.5 + (i & 1) / 2) * this.size, y: (0.75 * i + 0.5) * this.sizeY };
  }
}

const squareSteps = (a, b) => Math.max(Math.abs(a.i - b.i), Math.abs(a.j - b.j));

function hexSteps(a, b) {
  const rows = a.i - b.i;
  const slant = a.j - (a.i >> 1) - (b.j - (b.i >> 1));
  return Math.max(Math.abs(rows), Math.abs(slant), Math.abs(rows + slant));
}

export function makeGrid(config) {
  const Class = [Gridless, SquareGrid, HexGrid][config.type];
  return Class ? new Class(config) : fail(`The stand-in has no grid of type ${config.type}`);
}

/** The spaces whose centres a token covers. A large token on hexes is taken to be an ellipse. */
export function coveredSpaces(grid, center, { width, height }) {
  if (grid.isGridless) return [];
  const middle = grid.getOffset(center);
  const reach = Math.ceil(Math.max(width, height) / grid.size);
  const spaces = [];
  for (let i = middle.i - reach; i <= middle.i + reach; i++) {
    for (let j = middle.j - reach; j <= middle.j + reach; j++) {
      const { x, y } = grid.getCenterPoint({ i, j });
      const [across, down] = [(x - center.x) / width, (y - center.y) / height];
      const inBox = [across, down].every((share) => share > -0.5 && share <= 0.5);
      if (grid.isSquare ? inBox : Math.hypot(across, down) < 0.48) spaces.push({ i, j });
    }
  }
  return spaces.length ? spaces : [middle];
}

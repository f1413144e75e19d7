// Scenes, with their walls and tokens, as documents. What is drawn is in canvas.js.
import { Actor } from "./actors.js";
import { placeableOf, SHOWN } from "./canvas.js";
import { LOAD, watch, world } from "./database.js";
import { define, Document, LEVEL } from "./document.js";
import { coveredSpaces, makeGrid } from "./grid.js";
import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";
import { getProperty, lineSegmentIntersects, merge } from "./utils.js";

export class Scene extends Document {
  static embedded = { Token: "tokens", Wall: "walls" };

  get grid() {
    return makeGrid(this._source.grid);
  }

  /** The padding around the map is whole grid spaces. */
  get dimensions() {
    const { width: sceneWidth, height: sceneHeight, padding, grid } = this._source;
    const [sceneX, sceneY] = [sceneWidth, sceneHeight].map(
      (side) => Math.ceil((side * padding) / grid.size) * grid.size,
    );
    const [width, height] = [sceneWidth + 2 * sceneX, sceneHeight + 2 * sceneY];
    return strict("dimensions", { width, height, sceneX, sceneY, sceneWidth, sceneHeight });
  }
}
define("Scene", Scene, ["name", "active", "width", "height"]);

class WallDocument extends Document {}
define("Wall", WallDocument, ["c", "move", "door", "ds"]);

const position = ({ x, y, elevation }) => ({ x, y, elevation });

/** Where each token stood before its last update. */
const origins = new WeakMap();

class TokenDocument extends Document {
  #synthetic;
  #builtFrom = [];

  [LOAD](source) {
    origins.set(this, position(this._source ?? source));
    return super[LOAD](source);
  }

  [LEVEL](user) {
    return this.actor?.[LEVEL](user) ?? 0;
  }

  get object() {
    return placeableOf(this);
  }

  // These lag while the token glides to where `_source` says that it is.
  get x() {
    return (this.object?.[SHOWN] ?? this._source).x;
  }
  get y() {
    return (this.object?.[SHOWN] ?? this._source).y;
  }

  get actor() {
    const base = world.get("Actor").get(this.actorId) ?? null;
    if (!base || this.actorLink) return base;
    const parts = [base._source, this._source.delta];
    if (parts.some((part, i) => part !== this.#builtFrom[i])) {
      this.#builtFrom = parts;
      (this.#synthetic ??= new Actor(this))[LOAD](overlay(...parts));
    }
    return this.#synthetic;
  }

  getEmbeddedDocument(type, id) {
    return type === "Actor" && !this.actorLink && id === this.actorId ? this.actor : undefined;
  }

  getSize({ width = this.width, height = this.height } = {}) {
    const { grid } = this.parent;
    const rows = grid.isHexagonal && height > 1 ? 0.75 * height + 0.25 : height;
    return { width: width * grid.sizeX, height: rows * grid.sizeY };
  }

  getCenterPoint(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getOccupiedGridSpaceOffsets(data = {}) {
    return coveredSpaces(this.parent.grid, this.getCenterPoint(data), this.getSize(data));
  }

  getBarAttribute(bar) {
    const attribute = this._source[bar]?.attribute;
    const found = attribute ? getProperty(this.actor?.system, attribute) : undefined;
    if (typeof found === "number") {
      return strict("bar", { type: "value", attribute, value: found, editable: true });
    }
    if (found?.value === undefined || found.max === undefined) return null;
    const [value, max] = [Number(found.value), Number(found.max)];
    return strict("bar", { type: "bar", attribute, value, max, editable: true });
  }

  async move(waypoints, options = {}) {
    const passed = [];
    for (const { action, ...given } of [waypoints].flat()) {
      const from = passed.at(-1) ?? position(this._source);
      const { x, y, ...rest } = { ...from, ...given };
      const to = { x: Math.round(x), y: Math.round(y), ...rest };
      const unhindered = action === "displace" || options.constrainOptions?.ignoreWalls;
      if (!unhindered && this.#walledOff(from, to)) break;
      passed.push(to);
    }
    const end = passed.at(-1);
    return Boolean(end && (await this.update({ ...end }, { ...options, _passed: passed })));
  }

  #walledOff(from, to) {
    const path = [this.getCenterPoint(from), this.getCenterPoint(to)];
    return this.parent.walls.some(
      ({ c, move, ds }) =>
        move !== CONST.WALL_MOVEMENT_TYPES.NONE &&
        ds !== CONST.WALL_DOOR_STATES.OPEN &&
        lineSegmentIntersects(...path, { x: c[0], y: c[1] }, { x: c[2], y: c[3] }),
    );
  }
}
define("Token", TokenDocument, [
  "name",
  "actorId",
  "actorLink",
  "hidden",
  "width",
  "height",
  "elevation",
  "texture",
]);

/** An unlinked token's actor: the world's actor, with what has happened to this one on top. */
function overlay(base, delta) {
  const source = merge(base, delta);
  for (const field of ["items", "effects"]) {
    const byId = new Map([...base[field], ...(delta[field] ?? [])].map((doc) => [doc._id, doc]));
    source[field] = [...byId.values()].filter((doc) => !doc._tombstone);
  }
  return source;
}

watch((action, token, options) => {
  if (action !== "update" || token.documentName !== "Token") return;
  const [origin, destination] = [origins.get(token), position(token._source)];
  if (JSON.stringify(origin) === JSON.stringify(destination)) return;
  const passed = strict("passed", { waypoints: options?._passed ?? [destination] });
  Hooks.callAll("moveToken", token, strict("movement", { origin, destination, passed }));
});

// Reading `actor` rebuilds it, which keeps a reference that the module holds up to date.
watch(() => world.get("Scene").forEach((scene) => scene.tokens.map((token) => token.actor)));

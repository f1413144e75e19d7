// Scenes, with their walls and tokens, as documents. What is drawn is in canvas.js.
import { Actor } from "./actors.js";
import { placeableOf, SHOWN } from "./canvas.js";
import { session } from "./connection.js";
import { LOAD, MAY_UPDATE, watch, world } from "./database.js";
import { define, Document, LEVEL } from "./document.js";
import { coveredSpaces, makeGrid } from "./grid.js";
import { Hooks } from "./hooks.js";
import {
  isWalledOff,
  mayUpdate,
  move,
  movementOf,
  passesThrough,
  paused,
  positionIn,
} from "./movement.js";
import { crossesSurface } from "./regions.js";
import { fail, strict } from "./strict.js";
import { getProperty, merge } from "./utils.js";

const V14 = session.generation >= 14;

export class Scene extends Document {
  static embedded = {
    Token: "tokens",
    Wall: "walls",
    Region: "regions",
    ...(V14 && { Level: "levels" }),
  };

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
define("Scene", Scene, ["name", "active", "width", "height", "_stats"]);

if (V14) {
  Object.defineProperty(Scene.prototype, "testSurfaceCollision", {
    value(from, to, { level, type = "move", mode = "any" }) {
      if (type !== "move" || mode !== "any") fail("The stand-in tests only for any move collision");
      const { id } = this.levels.get(level?.id ?? level) ?? fail("The test needs a level");
      return crossesSurface(this, from, to, id);
    },
  });
}

class Level extends Document {
  get elevation() {
    const { bottom, top } = this._source.elevation;
    return strict("elevation", { bottom: bottom ?? -Infinity, top: top ?? Infinity });
  }
}
define("Level", Level, ["name"]);

class WallDocument extends Document {}
define("Wall", WallDocument, ["c", "move", "door", "ds"]);

/** Where each token stood before its last update. */
const origins = new WeakMap();

class TokenDocument extends Document {
  #synthetic;
  #builtFrom = [];

  [LOAD](source) {
    origins.set(this, positionIn(this._source ?? source));
    return super[LOAD](source);
  }

  [LEVEL](user) {
    return this.actor?.[LEVEL](user) ?? 0;
  }

  [MAY_UPDATE](changes, options) {
    return mayUpdate(this, changes, options);
  }

  get combatant() {
    return game.combat?.getCombatantsByToken(this.id)[0] ?? null;
  }
  get inCombat() {
    return this.combatant !== null;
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

  /** On v14 they have layers, stop at walls and surfaces, and are none off the canvas. */
  getOccupiedGridSpaceOffsets(data = {}) {
    const [scene, centre] = [this.parent, this.getCenterPoint(data)];
    const { grid, dimensions } = scene;
    const spaces = coveredSpaces(grid, centre, this.getSize(data));
    if (!V14) return spaces;
    const { depth = this.depth, level = this.level } = data;
    const lowest = Math.round(centre.elevation / grid.distance);
    const layers = Array.from({ length: Math.ceil(depth) }, (_, at) => lowest + at);
    return spaces.flatMap((space) => {
      const { x, y } = grid.getCenterPoint(space);
      const isOff = x < 0 || y < 0 || x > dimensions.width || y > dimensions.height;
      if (isOff || isWalledOff(scene, centre, { x, y }, level)) return [];
      return layers
        .filter(
          (k) =>
            !crossesSurface(scene, centre, { x, y, elevation: (k + 0.5) * grid.distance }, level),
        )
        .map((k) => ({ ...space, k }));
    });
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

  /** Only whether there are any segments is true to Foundry. */
  segmentizeRegionMovementPath(region, waypoints) {
    return passesThrough(this, region, waypoints) ? [strict("segment", {})] : [];
  }

  pauseMovement() {
    paused.add(this);
  }

  async move(waypoints, options = {}) {
    return move(this, [waypoints].flat(), options);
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
  "disposition",
  "displayName",
  "locked",
  ...(V14 ? ["level", "depth"] : []),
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

watch((action, token, options, user) => {
  if (action !== "update" || token.documentName !== "Token") return;
  const movement = movementOf(origins.get(token), token._source, options);
  if (movement) Hooks.callAll("moveToken", token, movement, options, game.users.get(user));
});

// Reading `actor` rebuilds it, which keeps a reference that the module holds up to date.
watch(() => world.get("Scene").forEach((scene) => scene.tokens.map((token) => token.actor)));

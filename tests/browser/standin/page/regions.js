// Regions: rectangles that act on a token which walks into them, or that are floors.
import { send } from "./connection.js";
import { fromUuidSync } from "./database.js";
import { define, Document } from "./document.js";
import { fail } from "./strict.js";

class RegionDocument extends Document {}
define("Region", RegionDocument, ["name", "behaviors"]);

const covers = ({ shapes }, { x, y }) =>
  shapes.some((box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
const isOnLevel = ({ levels = [] }, level) => !levels.length || levels.includes(level);
const isSurface = ({ behaviors }) => behaviors.some(({ type }) => type === "defineSurface");

/** The regions that act on a token at this position. */
export function regionsAt(token, position) {
  const centre = token.getCenterPoint(position);
  return token.parent.regions.filter(({ _source: region }) => {
    const { bottom, top } = region.elevation;
    const isAtHeight =
      position.elevation >= (bottom ?? -Infinity) && position.elevation < (top ?? Infinity);
    return (
      !isSurface(region) &&
      isAtHeight &&
      isOnLevel(region, position.level) &&
      covers(region, centre)
    );
  });
}

/** A ray that starts on a surface hits it only by going down. */
export function crossesSurface(scene, from, to, level) {
  return scene.regions.some(({ _source: region }) => {
    const height = region.elevation.bottom;
    if (!isSurface(region) || !isOnLevel(region, level)) return false;
    if (from.elevation >= height === to.elevation >= height) return false;
    const share = (height - from.elevation) / (to.elevation - from.elevation);
    return covers(region, {
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
    });
  });
}

/** Each resolves to whether the walk goes on. */
const BEHAVIORS = {
  executeScript: () => true,
  pauseGame() {
    send({ kind: "pause", paused: true });
    return false;
  },
  async teleportToken(token, { destination }) {
    const arrival = fromUuidSync(destination);
    const { shapes, elevation, levels: [level] = [] } = arrival._source;
    const place = {
      x: shapes[0].x,
      y: shapes[0].y,
      elevation: elevation.bottom ?? 0,
      ...(level && { level }),
    };
    if (arrival.parent === token.parent) await token.move({ ...place, action: "displace" });
    else send({ kind: "teleport", token: token.uuid, scene: arrival.parent.uuid, place });
    return false;
  },
};

/** Set a region off, in the tab that is moving the token. Resolves to whether the walk goes on. */
export async function enter(token, region) {
  send({ kind: "entered", token: token.uuid, region: region.uuid });
  for (const { type, system } of region._source.behaviors) {
    const behave = BEHAVIORS[type] ?? fail(`The stand-in knows no behavior ${type}`);
    if (!(await behave(token, system))) return false;
  }
  return true;
}

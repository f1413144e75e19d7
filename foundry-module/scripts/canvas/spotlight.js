// A ring round each token whose name is being pointed at.
import { watchPointing } from "../portable/ui/pointing.js";
import { tokenOf } from "../world/documents.js";

const GOLD = 0xffd75e;

/** @type {PIXI.Graphics | null} */
let rings = null;

/** @param {string[]} uuids */
function light(uuids) {
  rings?.destroy();
  rings = null;
  const size = canvas.ready && canvas.scene?.grid.size;
  // A ring round a token that this user cannot see would give its place away.
  const tokens = uuids
    .flatMap((uuid) => tokenOf(uuid)?.object ?? [])
    .filter((token) => token.isVisible);
  if (!size || !tokens.length) return;
  rings = new PIXI.Graphics().lineStyle(size / 14, GOLD);
  for (const token of tokens) {
    const { width, height } = token.document;
    rings.drawCircle(token.center.x, token.center.y, size * (Math.max(width, height) / 2 + 0.1));
  }
  canvas.controls?.addChild(rings);
}

export function registerSpotlight() {
  watchPointing(light);
  Hooks.on("openDetachedWindow", (_id, detached) => watchPointing(light, detached.document));
  Hooks.on("canvasTearDown", () => light([]));
}

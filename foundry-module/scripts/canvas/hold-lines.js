// The line on the map from each holder to the held. Every browser draws its own.
import { onChange } from "../link/bridge-client.js";
import { tokenOf } from "../world/documents.js";
import { board } from "../world/saved-state.js";

export const ROPE = 0xf0a63c;
export const OUTLINE = 0x1b1410;

/** @type {PIXI.Container | null} */
let layer = null;

/** @typedef {{x: number, y: number}} Place */

/**
 * Returns a token's centre, or null if this user cannot see it: a line would give its place away.
 * @param {string} uuid
 */
function visibleCentre(uuid) {
  const token = tokenOf(uuid)?.object;
  return token?.isVisible ? token.center : null;
}

/** @param {string} words @param {number} fontSize */
export const outlinedText = (words, fontSize) =>
  new PIXI.Text(words, {
    fontSize,
    fill: 0xffffff,
    stroke: OUTLINE,
    strokeThickness: fontSize / 4,
  });

/**
 * @param {Place} from
 * @param {Place} to
 * @param {string} words
 * @param {number} size Of a grid space.
 */
export function rope(from, to, words, size) {
  // Each rope keeps to its own side, so two who hold each other get one apiece.
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const side = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  const [start, end] = [from, to].map(({ x, y }) => ({
    x: x + (side.x * size) / 10,
    y: y + (side.y * size) / 10,
  }));
  const line = new PIXI.Graphics();
  for (const [width, colour] of [
    [size / 11, OUTLINE],
    [size / 20, ROPE],
  ]) {
    line.lineStyle(width, colour).moveTo(start.x, start.y).lineTo(end.x, end.y);
  }
  line
    .lineStyle(size / 40, OUTLINE)
    .beginFill(ROPE)
    .drawCircle(end.x, end.y, size / 12)
    .endFill();

  const label = outlinedText(words, size / 5);
  label.anchor.set(0.5 - side.x / 2, 0.5 - side.y / 2);
  const reach = side.y > 0 ? size * 1.5 : size; // A token's name is written beneath it.
  label.position.set((from.x + to.x + side.x * size) / 2, (from.y + to.y + side.y * reach) / 2);
  return [line, label];
}

let drawn = "";

function draw() {
  const size = canvas.scene?.grid.size;
  if (!layer || !size) return;
  const holds = Object.entries(board.get().wrestlers).flatMap(([holder, standing]) =>
    standing.holds.flatMap(({ target, label }) => {
      const [from, to] = [holder, target].map(visibleCentre);
      return from && to ? [{ from, to, label }] : [];
    }),
  );
  const json = JSON.stringify(holds);
  if (json === drawn) return;
  drawn = json;
  for (const child of layer.removeChildren()) child.destroy();
  for (const { from, to, label } of holds) {
    for (const part of rope(from, to, label, size)) layer.addChild(part);
  }
}

export function registerHoldLines() {
  Hooks.on("canvasReady", () => {
    layer = Object.assign(new PIXI.Container(), { eventMode: /** @type {const} */ ("none") });
    canvas.controls?.addChild(layer);
    drawn = "";
    draw();
  });
  Hooks.on("canvasTearDown", () => {
    layer?.destroy({ children: true });
    layer = null;
  });
  Hooks.on("refreshToken", draw);
  Hooks.on("sightRefresh", draw);
  onChange(draw);
}

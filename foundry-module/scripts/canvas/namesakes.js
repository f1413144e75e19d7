// Writes on each namesake's token the number that cards give him. Every browser draws its own.
import { onChange } from "../link/bridge-client.js";
import { board } from "../world/saved-state.js";
import { outlinedText } from "./hold-lines.js";

/** The labels by token, kept because making a text is slow. @type {Map<string, PIXI.Text>} */
const labels = new Map();

/** @param {string} uuid */
function erase(uuid) {
  labels.get(uuid)?.destroy();
  labels.delete(uuid);
}

/**
 * Draws a token's number at its upper right, clear of the icons.
 * @param {Token.Implementation} token
 */
function draw({ document, center, isVisible, isPreview }) {
  if (isPreview) return; // The copy that is being dragged.
  const { uuid, name, parent: scene } = document;
  const number = board.get().suffixes[uuid]?.trim();
  const isNeeded =
    number && scene?.tokens.some((other) => other.name === name && other !== document);
  if (!isNeeded || !isVisible || labels.get(uuid)?.text !== number) erase(uuid);
  if (!isNeeded || !isVisible || !scene) return;
  const label = labels.get(uuid) ?? outlinedText(number, scene.grid.size / 3.5);
  if (!labels.has(uuid)) canvas.controls?.addChild(label);
  labels.set(uuid, label);
  const { width, height } = document.getSize();
  label.anchor.set(0.5, 0.5);
  label.position.set(center.x + width / 4, center.y - height / 4);
}

function drawAll() {
  const tokens = (canvas.ready && canvas.tokens?.placeables) || [];
  const drawn = new Set(tokens.map(({ document }) => document.uuid));
  for (const uuid of labels.keys()) if (!drawn.has(uuid)) erase(uuid);
  tokens.forEach(draw);
}

export function registerNamesakes() {
  Hooks.on("refreshToken", draw);
  Hooks.on("canvasTearDown", () => [...labels.keys()].forEach(erase));
  for (const hook of /** @type {const} */ (["canvasReady", "sightRefresh", "deleteToken"])) {
    Hooks.on(hook, drawAll);
  }
  onChange(drawAll);
}

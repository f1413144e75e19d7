// Foundry's map, as a surface on which to pick where the thrown will land.
import { t } from "../portable/text.js";
import { notify, warn } from "../notify.js";
import { tokenOf } from "../world/documents.js";
import { centreOf, placeAt, placeOf } from "../world/geometry.js";
import { OUTLINE, ROPE } from "./hold-lines.js";

/** @import { Surface } from "../portable/ui/spot-picker.js" */

/** Pixels by which a step leans sideways on hexes, where a straight one can end on an edge. */
const LEAN = 2;

/** @param {Wire.Prompt} prompt @returns {Surface | null} */
export function surfaceFor({ about }) {
  const thrown = tokenOf(about);
  const grid = thrown?.parent?.grid;
  if (!thrown?.object || !grid) {
    warn(t(thrown?.parent === canvas.scene ? "landing.otherLevel" : "landing.otherScene"));
    return null;
  }
  notify("info", t("landing.how"));
  const ring = new PIXI.Graphics();
  canvas.controls?.addChild(ring);
  return {
    start: placeOf(thrown),
    step(place, columns, rows) {
      const { x, y } = centreOf(thrown, place);
      const lean = grid.isHexagonal ? LEAN : 0;
      const [dx, dy] = [columns * grid.size + rows * lean, rows * grid.size + columns * lean];
      return placeAt(thrown, { x: x + dx, y: y + dy });
    },
    highlight(place) {
      const { x, y } = centreOf(thrown, place);
      const radius = thrown.getSize().width / 2;
      if (ring.destroyed) return; // The user has left the scene.
      ring.clear();
      ring.lineStyle(grid.size / 11, OUTLINE).drawCircle(x, y, radius);
      ring.lineStyle(grid.size / 20, ROPE).drawCircle(x, y, radius);
    },
    listen(take, signal) {
      signal.addEventListener("abort", () => ring.destroyed || ring.destroy());
      const onPress = (/** @type {PointerEvent} */ event) => {
        const onTheMap = event.target instanceof Element && event.target.id === "board";
        if (!onTheMap || event.button !== 0 || !thrown.object) return;
        event.stopPropagation();
        const point = canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY });
        take(placeAt(thrown, point));
      };
      // On the window, capturing, so the map never takes this click for a change of selection.
      window.addEventListener("pointerdown", onPress, { capture: true, signal });
    },
  };
}

// Lets the thrower click the map where the thrown will land.
import { t } from "../core/text.js";
import { notify, warn } from "../notify.js";
import { tokenOf } from "../world/documents.js";
import { placeAt } from "../world/geometry.js";

/** @type {(() => void) | undefined} */
let cancelPrevious;

/**
 * @param {Wire.Prompt} prompt
 * @returns {Promise<Wire.Point | null>} Null if the user cancels.
 */
export function pickSpot({ about }) {
  cancelPrevious?.();
  const thrown = tokenOf(about);
  if (!thrown?.object) {
    warn(t("landing.otherScene"));
    return Promise.resolve(null);
  }
  notify("info", t("landing.click"));
  const { promise, resolve } = /** @type {PromiseWithResolvers<Wire.Point | null>} */ (
    Promise.withResolvers()
  );
  cancelPrevious = () => resolve(null);
  // On the window, capturing, so the map never takes this click for a change of selection.
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.addEventListener(
    "pointerdown",
    (event) => {
      const onTheMap = event.target instanceof Element && event.target.id === "board";
      if (!onTheMap) return resolve(null);
      if (event.button !== 0) return;
      event.stopPropagation();
      resolve(
        placeAt(thrown, canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY })),
      );
    },
    options,
  );
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      resolve(null);
    },
    options,
  );
  return promise.finally(() => listening.abort());
}

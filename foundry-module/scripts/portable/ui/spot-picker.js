// Picks a spot on the map for a prompt, by mouse or by keyboard, until the bridge accepts one.
import { explain, Problem } from "../problem.js";
import { t } from "../text.js";

/** @typedef {{x: number, y: number}} Place */
/**
 * @typedef {object} Surface A map, as it is for the token that is to be put down.
 * @property {Place} start
 * @property {(place: Place, columns: number, rows: number) => Place} step
 * @property {(place: Place) => void} highlight Shows where the keyboard has got to.
 * @property {(take: (place: Place) => void, signal: AbortSignal) => void} listen Hears clicks until
 *   the signal, and then removes the highlight.
 */
/**
 * @typedef {object} Host
 * @property {Ask} ask
 * @property {(prompt: Wire.Prompt) => Surface | null} surfaceFor
 * @property {(message: string) => void} warn
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const TYPED_IN = "input, textarea, select, [contenteditable]";

/** @param {Surface} surface @param {(place: Place) => void} take @param {AbortController} picking */
function listenToKeys(surface, take, picking) {
  const opener = document.activeElement;
  let place = surface.start;
  surface.highlight(place);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const { key, repeat, target } = event;
    const focus = target instanceof Element && target !== opener ? target : null;
    if (key === "Escape") picking.abort();
    else if (focus?.closest(TYPED_IN)) return;
    else if (key in ARROWS) surface.highlight((place = surface.step(place, ...ARROWS[key])));
    else if (key !== "Enter" || focus?.closest("button, a, summary")) return;
    else if (!repeat) take(place);
    event.preventDefault();
    event.stopPropagation();
  };
  // Capturing, so that an arrow does not also walk the selected token.
  window.addEventListener("keydown", onKey, { capture: true, signal: picking.signal });
}

export class SpotPicker {
  #host;
  #picking = new AbortController();
  /** The id of the prompt that waits for this user's pick. */
  #awaited = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Wire.Prompt} prompt @param {string} choice */
  start(prompt, choice) {
    this.stop();
    const surface = this.#host.surfaceFor(prompt);
    if (!surface) return;
    const picking = (this.#picking = new AbortController());
    picking.signal.onabort = () => (this.#awaited = "");
    this.#awaited = prompt.id;
    const take = async (/** @type {Place} */ place) => {
      if (!this.#awaited) return;
      this.#awaited = "";
      const isOver = await this.#offer({
        type: "answer",
        prompt: prompt.id,
        choice,
        spot: { place },
      });
      if (isOver) picking.abort();
      else if (!picking.signal.aborted) this.#awaited = prompt.id;
    };
    surface.listen(take, picking.signal);
    listenToKeys(surface, take, picking);
  }

  stop() {
    this.#picking.abort();
  }

  /** @param {Wire.Prompt[]} prompts The prompts that are still open. */
  stopUnless(prompts) {
    if (!this.#awaited || prompts.some(({ id }) => id === this.#awaited)) return;
    this.stop();
    this.#host.warn(t("landing.closed"));
  }

  /** @param {Wire.Answer} answer @returns {Promise<boolean>} False if he may try again. */
  async #offer(answer) {
    try {
      await this.#host.ask(answer);
      return true;
    } catch (error) {
      const isClosed = error instanceof Problem && error.code === "stale";
      this.#host.warn(isClosed ? t("landing.closed") : explain(error));
      return isClosed;
    }
  }
}

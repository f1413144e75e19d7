import { explain } from "../problem.js";
import { div, redraw } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/** Shows the newest answer to a slow question. The one before it fades while that is awaited. */
export class Latest {
  element = div("gb-latest");

  #generation = 0;

  /**
   * @template {object} Answer
   * @param {Promise<Answer>} asked
   * @param {(answer: Answer) => Child[]} draw
   * @param {{fades?: boolean}} [options] Whether the last answer is out of date meanwhile.
   * @returns {Promise<Answer | null>} Null if it was refused or overtaken.
   */
  async show(asked, draw, { fades = true } = {}) {
    const generation = ++this.#generation;
    if (fades) this.element.ariaBusy = "true";
    const answer = await asked.catch(explain);
    if (generation !== this.#generation) return null;
    this.element.ariaBusy = null;
    redraw(
      this.element,
      ...(typeof answer === "string" ? [div("gb-quiet", answer)] : draw(answer)),
    );
    return typeof answer === "string" ? null : answer;
  }

  /** @param {string} [words] Shown until the next answer. */
  clear(words) {
    this.#generation++;
    this.element.ariaBusy = null;
    redraw(this.element, words && div("gb-quiet", words));
  }
}

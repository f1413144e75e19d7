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
   */
  async show(asked, draw) {
    const generation = ++this.#generation;
    this.element.ariaBusy = "true";
    const answer = await asked.catch(explain);
    if (generation !== this.#generation) return;
    this.element.ariaBusy = null;
    redraw(
      this.element,
      ...(typeof answer === "string" ? [div("gb-quiet", answer)] : draw(answer)),
    );
  }

  /** @param {string} [words] To stand in for the next answer. */
  clear(words) {
    this.#generation++;
    this.element.ariaBusy = null;
    redraw(this.element, words && div("gb-quiet", words));
  }
}

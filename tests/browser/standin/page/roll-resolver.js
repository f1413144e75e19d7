// The window in which a user types the faces of real dice, or connected dice report them.
import { ApplicationV2 } from "./application.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";

export class RollResolver extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "roll-resolver-{id}", tag: "form", classes: ["roll-resolver"] };

  #inputs;
  #faces = Promise.withResolvers();

  /** `dice` has the `sides` and `method` of each die to ask for. */
  constructor(roll, dice) {
    super();
    this.roll = roll;
    this.#inputs = dice.map(({ sides, method }) => {
      const input = el("input", { type: "number", min: 1, max: sides, ariaLabel: `d${sides}` });
      input.dataset.method = method;
      return input;
    });
  }

  get title() {
    return "Roll Resolution";
  }

  /** Resolves to each die's face, or to undefined for one that was left blank. */
  async awaitFulfillment() {
    await this.render({ force: true });
    Hooks.callAll("renderRollResolver", this, this.element, {}, {});
    return this.#faces.promise;
  }

  registerResult(method, denomination, result) {
    const input = this.#inputs.find(
      ({ value, dataset, max }) =>
        !value && dataset.method === method && `d${max}` === denomination,
    );
    if (input) input.value = result;
    if (input && this.#inputs.every(({ value }) => value)) this.element.requestSubmit();
    return Boolean(input);
  }

  /** Closing early cancels nothing: the form is flushed, with no submit event. */
  close(options) {
    this.#flush();
    return super.close(options);
  }

  async _renderHTML() {
    return [...this.#inputs, el("button", { type: "submit" }, "Submit Rolls")];
  }
  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }
  async _onFirstRender() {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      setTimeout(() => this.#flush());
    });
  }
  _onClose() {
    setTimeout(() => Hooks.callAll("closeRollResolver", this));
  }

  #flush() {
    this.#faces.resolve(this.#inputs.map(({ valueAsNumber }) => valueAsNumber || undefined));
  }
}

// The questions that are waiting for this user.
import { explain, Problem } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, redraw, span } from "./dom.js";
import { SpotPicker } from "./spot-picker.js";

/**
 * @typedef {object} Host
 * @property {Ask} ask
 * @property {() => boolean} isDM
 * @property {(prompt: Wire.Prompt) => import("./spot-picker.js").Surface | null} surfaceFor
 * @property {(message: string) => void} warn
 */

export class PromptList {
  element = el("div", { className: "gb-prompts", ariaLive: "polite" });

  #host;
  #picker;
  /**
   * What each shown prompt was drawn from.
   * @type {Map<string, {json: string, box: HTMLElement}>}
   */
  #shown = new Map();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#picker = new SpotPicker(host);
  }

  /** @param {Wire.Prompt[]} prompts */
  show(prompts) {
    this.#picker.stopUnless(prompts);
    const before = this.#shown;
    this.#shown = new Map(
      prompts.map((prompt) => {
        const json = JSON.stringify(prompt);
        const old = before.get(prompt.id);
        return [prompt.id, old?.json === json ? old : { json, box: this.#box(prompt) }];
      }),
    );
    const boxes = [...this.#shown.values()].map(({ box }) => box);
    const { children } = this.element;
    if (boxes.length !== children.length || boxes.some((box, i) => box !== children[i])) {
      redraw(this.element, ...boxes);
    }
  }

  /** @param {Wire.Prompt} prompt */
  #box(prompt) {
    const buttons = prompt.options.map((option) =>
      button(option.label, () => this.#answer(prompt, option)),
    );
    return el(
      "section",
      { className: "gb-prompt", role: "group", ariaLabel: prompt.text },
      el("p", {}, prompt.text),
      div("gb-row", ...buttons, ...this.#countdown(prompt)),
    );
  }

  /**
   * A prompt's clock and pause button. The bridge keeps the real time.
   * @param {Wire.Prompt} prompt
   */
  #countdown({ id, countdown, options, default: choice }) {
    if (!countdown) return [];
    const { paused, seconds_left: secondsLeft } = countdown;
    const answer = options.find((option) => option.choice === choice)?.label ?? "";
    const ends = Date.now() + secondsLeft * 1000;
    const clock = Object.assign(span("gb-quiet"), { role: "timer", ariaLive: "off" });
    const tick = () => {
      const seconds = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
      clock.textContent = t(paused ? "prompt.paused" : "prompt.countdown", { answer, seconds });
      if (!paused && seconds) setTimeout(() => clock.isConnected && tick(), 250);
    };
    tick();
    const toggle = () => this.#send({ type: "pause", prompt: id, paused: !paused });
    const label = t(paused ? "prompt.resume" : "prompt.pause");
    return [this.#host.isDM() && button(label, toggle, { name: "pause" }), clock];
  }

  /** @param {Wire.Prompt} prompt @param {Wire.Option} option */
  async #answer(prompt, { choice, needs_spot: needsSpot }) {
    if (needsSpot) return this.#picker.start(prompt, choice);
    this.#picker.stop();
    await this.#send({ type: "answer", prompt: prompt.id, choice });
  }

  /** @param {Command} command */
  async #send(command) {
    try {
      await this.#host.ask(command);
    } catch (error) {
      const someoneWasFirst = error instanceof Problem && error.code === "stale";
      if (!someoneWasFirst) this.#host.warn(explain(error));
    }
  }
}

// The questions that are waiting for this user.
import { answerCommand, submit } from "../panel/orders.js";
import { explain, isAway, Problem } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, redraw, redrawIfChanged, span } from "./dom.js";
import { SpotPicker } from "./spot-picker.js";

const RESEND_MS = 2000;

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
  /** @type {Map<string, HTMLElement>} The box of each prompt. */
  #shown = new Map();
  /** @type {Wire.Prompt[]} */
  #prompts = [];
  /**
   * When the prompts' countdowns were read, or null while they are stopped.
   * @type {number | null}
   */
  #countedAt = 0;
  /**
   * Answers that found no GM or no bridge, by prompt.
   * @type {Map<string, Wire.Answer>}
   */
  #kept = new Map();
  #resend = 0;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#picker = new SpotPicker(host);
  }

  /** @param {Wire.Prompt[]} prompts @param {number | null} [countedAgo] In ms. */
  show(prompts, countedAgo = 0) {
    // With the bridge away the prompt is only out of sight, so stop without saying that it has
    // closed.
    if (countedAgo === null && !prompts.length) this.#picker.stop();
    this.#picker.stopUnless(prompts);
    this.#prompts = prompts;
    this.#countedAt = countedAgo === null ? null : Date.now() - countedAgo;
    this.#draw();
    this.#sendKept();
  }

  #sendKept() {
    for (const [id, answer] of this.#kept) {
      if (this.#shown.has(id)) this.#send(answer);
      else this.#kept.delete(id);
    }
  }

  #draw() {
    this.#shown = new Map(this.#prompts.map((prompt) => [prompt.id, this.#box(prompt)]));
    const boxes = [...this.#shown.values()];
    const { children } = this.element;
    if (boxes.length !== children.length || boxes.some((box, i) => box !== children[i])) {
      redraw(this.element, ...boxes);
    }
  }

  /** @param {Wire.Prompt} prompt */
  #box(prompt) {
    const box =
      this.#shown.get(prompt.id) ?? el("section", { className: "gb-prompt", role: "group" });
    box.ariaLabel = prompt.text;
    const data = [prompt, this.#kept.get(prompt.id), this.#countedAt === null];
    redrawIfChanged(box, data, () => this.#content(prompt));
    return box;
  }

  /** @param {Wire.Prompt} prompt */
  #content(prompt) {
    const buttons = prompt.options.map((option) =>
      button(option.label, () => this.answer(prompt, option), {
        className: option.choice === prompt.default ? "gb-suggested" : "",
      }),
    );
    const kept = prompt.options.find(({ choice }) => choice === this.#kept.get(prompt.id)?.choice);
    return [
      el("p", {}, prompt.text),
      div("gb-row", ...buttons, ...(kept ? [] : this.#countdown(prompt))),
      kept && span("gb-quiet", t("prompt.kept", { answer: kept.label })),
    ];
  }

  /**
   * Returns a prompt's clock and pause button. The bridge keeps the real time.
   * @param {Wire.Prompt} prompt
   */
  #countdown({ id, countdown, options, default: choice }) {
    if (!countdown) return [];
    const { paused, seconds_left: secondsLeft } = countdown;
    const answer = options.find((option) => option.choice === choice)?.label ?? "";
    const ends = this.#countedAt === null ? 0 : this.#countedAt + secondsLeft * 1000;
    const clock = Object.assign(span("gb-quiet"), { role: "timer", ariaLive: "off" });
    const tick = () => {
      const seconds = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
      // A question that outlives its countdown has no bridge to take the default.
      const running = seconds ? "prompt.countdown" : "prompt.stopped";
      clock.textContent = t(paused ? "prompt.paused" : running, { answer, seconds });
      if (!paused && seconds) setTimeout(() => clock.isConnected && tick(), 250);
    };
    tick();
    const toggle = () => this.#send({ type: "pause", prompt: id, paused: !paused });
    const label = t(paused ? "prompt.resume" : "prompt.pause");
    return [
      this.#host.isDM() && !countdown.game_paused && button(label, toggle, { name: "pause" }),
      clock,
    ];
  }

  /** @param {Wire.Prompt} prompt @param {Wire.Option} option */
  async answer(prompt, option) {
    if (option.needs_spot) return this.#picker.start(prompt, option.choice);
    this.#picker.stop();
    try {
      await this.#send(answerCommand(prompt.id, option));
    } catch (error) {
      this.#host.warn(explain(error));
    }
  }

  /** @param {Command} command */
  async #send(command) {
    if (command.type === "answer" && this.#kept.has(command.prompt)) {
      this.#kept.set(command.prompt, command); // He may have changed his mind.
    }
    const error = await submit(this.#host.ask, command).then(
      (remark) => void (remark && this.#host.warn(remark)),
      (problem) => problem,
    );
    const keeps = command.type === "answer" && isAway(error);
    if (keeps) {
      if (!this.#kept.has(command.prompt)) this.#kept.set(command.prompt, command);
      clearTimeout(this.#resend);
      this.#resend = window.setTimeout(() => this.#sendKept(), RESEND_MS);
    } else if (command.type === "answer") this.#kept.delete(command.prompt);
    this.#draw();
    const someoneWasFirst = error instanceof Problem && error.code === "stale";
    if (error && !keeps && !someoneWasFirst) this.#host.warn(explain(error));
  }
}

// How far one lesson has got, and which move it lights.

/** @import { Lesson, Snapshot } from "./lessons.js" */

export class Progress {
  #done = 0;
  /** @type {Snapshot | undefined} The table as the current step began. */
  #start;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    /** The ids of all who have a part in it. */
    this.cast = [lesson.who, lesson.target, ...lesson.steps.flatMap(({ pick }) => pick ?? [])];
  }

  /** The current step, or none when the lesson is over. */
  get step() {
    return this.lesson.steps.at(this.#done);
  }

  /** The id of whoever is to play the current step. */
  get mover() {
    const picks = this.lesson.steps.slice(0, this.#done).flatMap(({ pick }) => pick ?? []);
    return picks.at(-1) ?? this.lesson.who;
  }

  /** Moves on past each step that is done. @param {Snapshot} now */
  advance(now) {
    while (this.step?.isDone(now, (this.#start ??= now))) {
      this.#done++;
      this.#start = now;
    }
  }

  /**
   * Returns the mover's menu with the step's move lit, and the lesson's body part first.
   * @param {Wire.Menu} menu
   */
  light(menu) {
    const { part = "" } = this.lesson;
    const parts = menu.parts.toSorted((a, b) => Number(b === part) - Number(a === part));
    const open = (/** @type {string} */ name) =>
      menu.choices.find(({ closed, order }) => !closed && (order.rope ?? order.move) === name);
    const lit = this.step?.moves?.map(open).findLast(Boolean);
    return { ...(lit ? lightOnly(menu, lit) : menu), parts };
  }
}

/** @param {Wire.Menu} menu @param {Wire.Choice} [lit] With none, nothing is lit. */
export function lightOnly(menu, lit) {
  const others = menu.choices.filter((choice) => choice !== lit);
  const choices = others.map((choice) => ({ ...choice, suggested: false }));
  return { ...menu, choices: lit ? [{ ...lit, suggested: true }, ...choices] : choices };
}

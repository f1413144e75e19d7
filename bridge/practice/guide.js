// Leads a newcomer: the choice of scene, its lessons, and a hint at what to do next.
import { t } from "../../foundry-module/scripts/portable/text.js";
import { button, redraw, span } from "../../foundry-module/scripts/portable/ui/dom.js";
import { isOut } from "./map/pieces.js";
import { SCENES } from "./scenes.js";

/** @import { PracticeMap } from "./map/map.js" */
/** @import { Lesson, Scene } from "./scenes.js" */
/**
 * @typedef {object} Host
 * @property {PracticeMap} map
 * @property {() => import("./map/pieces.js").Pieces} pieces
 * @property {() => string} ruleset
 * @property {() => void} startOver
 */

export class Guide {
  scene = SCENES[0];

  #elements;
  #host;
  /** @type {Map<Lesson, HTMLElement>} */
  #lessonButtons = new Map();

  /** @param {Record<"scenes" | "lessons" | "hint", HTMLElement>} elements @param {Host} host */
  constructor(elements, host) {
    this.#elements = elements;
    this.#host = host;
    this.#drawButtons();
  }

  /** A lesson's tip stays for as long as its two sides face each other, whichever is picked. */
  draw() {
    const { picked, target, isLanding } = this.#host.map;
    const facing = [picked[0]?.id, target?.id];
    const ruleset = this.#host.ruleset();
    const lessons = this.scene.lessons.filter((each) => (each.ruleset ?? ruleset) === ruleset);
    const lesson = lessons.find(
      (each) => facing.includes(each.who) && facing.includes(each.target),
    );
    let key = "practice.hint.move";
    if (isLanding) key = "landing.how";
    else if (!picked.length) key = "practice.hint.pick";
    else if (!target) key = "practice.hint.target";
    else if (isOut(target) || picked.every(isOut)) key = "practice.hint.out";
    else if (lesson) key = `practice.lesson.${lesson.id}.tip`;
    const { hint } = this.#elements;
    if (hint.textContent !== t(key)) hint.textContent = t(key);
    const lit = picked.length ? lesson : lessons[0];
    for (const [each, element] of this.#lessonButtons) {
      element.hidden = !lessons.includes(each);
      element.classList.toggle("gb-suggested", each === lit);
    }
  }

  #drawButtons() {
    const scenes = SCENES.map((scene) =>
      button(t(`practice.scene.${scene.id}`), () => this.#open(scene), {
        ariaPressed: String(scene === this.scene),
      }),
    );
    this.#lessonButtons = new Map(
      this.scene.lessons.map((lesson) => [
        lesson,
        button(t(`practice.lesson.${lesson.id}.name`), () => this.#teach(lesson)),
      ]),
    );
    const lessons = this.#lessonButtons.values();
    redraw(this.#elements.scenes, ...scenes);
    redraw(this.#elements.lessons, span("gb-quiet", t("practice.try")), ...lessons);
  }

  /** @param {Scene} scene */
  #open(scene) {
    if (scene === this.scene) return;
    this.scene = scene;
    this.#drawButtons();
    this.#host.startOver();
  }

  /** @param {Lesson} lesson */
  #teach({ who, target }) {
    const cast = (/** @type {string} */ role) =>
      this.#host.pieces().all.filter(({ id }) => id === role);
    this.#host.map.choose(cast(who), cast(target)[0]);
  }
}

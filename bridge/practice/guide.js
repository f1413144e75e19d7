// Leads a newcomer: the choice of scene, its lessons, a hint, and a light on what to do next.
import { t } from "../../foundry-module/scripts/portable/text.js";
import {
  button,
  el,
  redraw,
  redrawIfChanged,
  span,
} from "../../foundry-module/scripts/portable/ui/dom.js";
import { LESSONS } from "./lessons.js";
import { placed } from "./map/drawing.js";
import { isOut } from "./map/pieces.js";
import { lightOnly, Progress } from "./progress.js";
import { SCENES } from "./scenes.js";

/** @import { Scene } from "./scenes.js" */
/**
 * @typedef {object} Host
 * @property {import("./map/map.js").PracticeMap} map
 * @property {import("./table.js").PracticeTable} table
 * @property {() => string} ruleset
 * @property {() => void} startOver
 */

export class Guide {
  scene = SCENES[0];

  #elements;
  #host;
  /** @type {Map<Progress, HTMLElement>} The scene's lessons, and their buttons. */
  #lessons = new Map();
  /** @type {Progress | undefined} */
  #current;
  /** @type {Set<string>} The pieces that have moved or been moved against. */
  #played = new Set();
  #subdues = false;
  /** The lit square to walk to. */
  #marker = el(
    "button",
    { type: "button", className: "marker gb-suggested" },
    t("practice.walkHere"),
  );
  /** @type {Element | null} */
  #litControl = null;

  /**
   * @param {Record<"scenes" | "lessons" | "hint" | "map" | "panel", HTMLElement>} elements
   * @param {Host} host
   */
  constructor(elements, host) {
    this.#elements = elements;
    this.#host = host;
    elements.map.append(this.#marker);
    const redrawn = { subtree: true, childList: true, attributeFilter: ["open"] };
    new MutationObserver(() => this.#lightStep()).observe(elements.panel, redrawn);
  }

  /** Whether the lesson's next step is something other than a move. */
  get isWaiting() {
    return Boolean(this.#step && !this.#step.moves);
  }

  /** @returns {Omit<import("./lessons.js").Step, "isDone"> | undefined} */
  get #step() {
    const { step, cast = [] } = this.#current ?? {};
    const isLost = step && cast.some((id) => this.#cast(id).every(isOut));
    return isLost ? { control: "#reset" } : step;
  }

  /** Begins the scene's lessons afresh. */
  reset() {
    const scenes = SCENES.map((scene) =>
      button(t(`practice.scene.${scene.id}`), () => this.#open(scene), {
        ariaPressed: String(scene === this.scene),
      }),
    );
    this.#lessons.clear();
    for (const lesson of LESSONS[this.scene.id]) {
      const name = t(`practice.lesson.${lesson.id}.name`);
      const progress = new Progress(lesson);
      this.#lessons.set(
        progress,
        button(name, () => this.#teach(progress)),
      );
    }
    this.#current = undefined;
    this.#subdues = false;
    this.#played.clear();
    redraw(this.#elements.scenes, ...scenes);
    redraw(this.#elements.lessons, span("gb-quiet", t("practice.try")), ...this.#lessons.values());
  }

  /** @param {Wire.Resolved} move */
  noteMove({ who, target }) {
    this.#played.add(who).add(target);
  }

  /**
   * Chooses and draws the current lesson. One begins when its two sides are picked and targeted,
   * and lasts while nobody outside its cast is.
   */
  draw() {
    const { picked, target } = this.#host.map;
    const ruleset = this.#host.ruleset();
    const offered = [...this.#lessons.keys()].filter(
      ({ lesson }) => (lesson.ruleset ?? ruleset) === ruleset,
    );
    const ids = [...picked, ...(target ? [target] : [])].map(({ id }) => id ?? "");
    const lasts = (/** @type {Progress} */ each) =>
      each === this.#current && ids.every((id) => each.cast.includes(id));
    const begins = (/** @type {Progress} */ { lesson }) =>
      [lesson.who, lesson.target].every((id) => id === picked[0]?.id || id === target?.id);
    this.#current = offered.find(lasts) ?? offered.find(begins);
    for (const [each, element] of this.#lessons) {
      element.hidden = !offered.includes(each);
      element.ariaPressed = String(each === this.#current);
      element.classList.toggle(
        "gb-suggested",
        each === (this.#current ?? (!ids.length && offered[0])),
      );
    }
    this.#advance();
  }

  /**
   * Returns the bridge's menu with only the lesson's next step lit.
   * @param {Wire.Menu} menu
   */
  advise(menu) {
    const [current, piece] = [this.#current, this.#host.table.pieces.byId.get(menu.who.uuid)];
    if (!current?.step || !piece || !current.cast.includes(piece.id ?? "")) return menu;
    if (piece.id === current.mover) {
      this.#subdues = menu.switches.some(({ name, on }) => name === "subdue" && on);
      this.#advance();
    }
    if (this.isWaiting) return lightOnly(menu);
    if (piece.id === current.mover) return current.light(menu);
    return this.#host.map.picked.includes(piece) ? menu : lightOnly(menu);
  }

  /** @param {string} id */
  #cast(id) {
    return this.#host.table.pieces.all.filter((piece) => piece.id === id);
  }

  #advance() {
    const [first] = this.#host.map.picked;
    const { pieces, bridgeState } = this.#host.table;
    const { wrestlers, prompts } = bridgeState;
    const [target] = this.#current ? this.#cast(this.#current.lesson.target) : [];
    this.#current?.advance({
      conditions: wrestlers[target.uuid]?.conditions ?? [],
      hp: target.hp ?? Infinity,
      isAsleep: Boolean(target.asleep),
      picked: first?.id ?? "",
      places: Object.fromEntries(pieces.all.map(({ id, x, y }) => [id, `${x} ${y}`])),
      isAsked: prompts.length > 0,
      subdues: this.#subdues,
    });
    this.#drawHint();
    this.#lightStep();
  }

  #drawHint() {
    const { picked, target, isLanding } = this.#host.map;
    const current = this.#current;
    let key = "practice.hint.move";
    if (isLanding) key = "landing.how";
    else if (!picked.length) key = "practice.hint.pick";
    else if ((target && isOut(target)) || picked.every(isOut)) key = "practice.hint.out";
    else if (current) key = `practice.lesson.${current.lesson.id}.tip`;
    else if (!target) key = "practice.hint.target";
    const isDone = key.endsWith(".tip") && !current?.step;
    redrawIfChanged(this.#elements.hint, [key, isDone], () => [
      t(key),
      isDone && span("tick", t("practice.done")),
    ]);
  }

  #lightStep() {
    const { control, pick, walk } = this.#step ?? {};
    const [piece] = this.#cast(walk?.who ?? pick ?? "");
    const toPick =
      pick && (piece === this.#host.map.target ? "#swap" : `[name=${piece.uuid}].token`);
    const selector = control ?? toPick;
    this.#litControl?.classList.remove("gb-suggested");
    this.#litControl = selector ? document.querySelector(selector) : null;
    this.#litControl?.classList.add("gb-suggested");

    this.#marker.hidden = !walk;
    if (!walk) return;
    placed(this.#marker, { x: walk.x, y: walk.y, width: piece.width }).onclick = (event) => {
      event.stopPropagation();
      this.#host.table.walk([piece], walk.x - piece.x, walk.y - piece.y);
    };
  }

  /** @param {Scene} scene */
  #open(scene) {
    if (scene === this.scene) return;
    this.scene = scene;
    this.#host.startOver();
  }

  /**
   * Picks a lesson's two sides. The scene starts over if earlier play would spoil the lesson.
   * @param {Progress} progress
   */
  #teach(progress) {
    const { lesson, cast } = progress;
    const isSpoilt = this.#host.table.pieces.all.some(({ uuid, id = "", x, y }, index) => {
      const entrant = this.scene.cast[index];
      return cast.includes(id) && (this.#played.has(uuid) || x !== entrant.x || y !== entrant.y);
    });
    if (isSpoilt && !(progress === this.#current && progress.step)) this.#host.startOver();
    this.#current = [...this.#lessons.keys()].find((each) => each.lesson === lesson);
    this.#host.map.choose(this.#cast(lesson.who), this.#cast(lesson.target)[0]);
  }
}

// The DM's forms in the panel. They are built once, so a redraw never loses what he has typed.
import { Problem } from "../problem.js";
import { t } from "../text.js";
import { conditionName } from "./conditions.js";
import { button, div, el, field, redraw, select } from "./dom.js";

const POSITIONS = /** @type {const} */ (["grabbed", "taken_down", "pinned", "pummelled"]);
const MODES = /** @type {const} */ (["hold", "choke", "hurt"]);
const THE_DM = "dm";

/** @param {string} name @param {Partial<HTMLInputElement>} [properties] */
const input = (name, properties) => el("input", { name, type: "text", ...properties });

/** @param {string} typed */
function faces(typed) {
  const words = typed.split(/[\s,;]+/).filter(Boolean);
  if (words.every((word) => /^\d{1,4}$/.test(word))) return words.map(Number);
  throw new Problem("refused", t("overrule.badDice", { typed }));
}

/** A modifier, an unaware target or dice from the table, for the next move only. */
export class NextMoveForm {
  #unaware = input("unaware", { type: "checkbox" });
  #modifier = input("modifier", { type: "number", min: "-99", max: "99", step: "1" });
  #reason = input("reason", { maxLength: 100 });
  #diceFields = div("gb-form");
  /** @type {Map<string, HTMLInputElement>} */
  #dice = new Map();

  element = el(
    "details",
    {},
    el("summary", {}, t("overrule.nextMove")),
    div(
      "gb-form",
      field(t("overrule.unaware"), this.#unaware),
      field(t("overrule.modifier"), this.#modifier),
      field(t("overrule.reason"), this.#reason),
    ),
    this.#diceFields,
  );

  /** @param {Wire.Menu} menu */
  show({ who, target, ruleset }) {
    const rollers = [
      who,
      target,
      ruleset === "condordm" && { uuid: THE_DM, name: t("overrule.dm") },
    ].filter((roller) => !!roller);
    if (rollers.map(({ uuid }) => uuid).join() === [...this.#dice.keys()].join()) return;
    this.#dice.clear();
    redraw(
      this.#diceFields,
      ...rollers.map(({ uuid, name }) => {
        const box = input(uuid, { placeholder: t("overrule.diceExample") });
        this.#dice.set(uuid, box);
        return field(t("overrule.dice", { name }), box);
      }),
    );
  }

  dice() {
    return Object.fromEntries([...this.#dice].map(([uuid, box]) => [uuid, faces(box.value)]));
  }

  /** @param {boolean} forced @returns {Wire.Overruling} */
  read(forced) {
    if (!this.#modifier.validity.valid) throw new Problem("refused", t("overrule.badModifier"));
    return {
      forced,
      unaware: this.#unaware.checked,
      modifier: Number(this.#modifier.value),
      reason: this.#reason.value.trim(),
      dice: this.dice(),
    };
  }

  reset() {
    this.#unaware.checked = false;
    for (const box of [this.#modifier, this.#reason, ...this.#dice.values()]) box.value = "";
  }
}

/** Any hold, with no roll. */
export class SetHoldForm {
  #hands = select("hands", [
    ["2", t("overrule.twoHands")],
    ["1", t("overrule.oneHand")],
  ]);
  #position = select(
    "position",
    POSITIONS.map((each) => [each, conditionName(each)]),
  );
  #restrained = input("restrained", { type: "checkbox" });
  #part = input("part", { value: "neck", maxLength: 40 });
  #mode = select(
    "mode",
    MODES.map((each) => [each, t(`overrule.modes.${each}`)]),
  );
  #forHolds = div(
    "gb-form",
    field(t("overrule.hands"), this.#hands),
    field(t("overrule.position"), this.#position),
    field(conditionName("restrained"), this.#restrained),
  );
  #forLocks = div(
    "gb-form",
    field(t("overrule.part"), this.#part),
    field(t("overrule.mode"), this.#mode),
  );
  #ends = { who: "", target: "" };

  /** @param {(command: Wire.SetHold) => void} send */
  constructor(send) {
    this.element = el(
      "details",
      {},
      el("summary", {}, t("overrule.setHoldTitle")),
      this.#forHolds,
      this.#forLocks,
      button(t("overrule.setHold"), () => send(this.#command())),
    );
  }

  /** @param {Wire.Menu} menu */
  show({ who, target, ruleset }) {
    this.#ends = { who: who.uuid, target: target?.uuid ?? "" };
    this.element.hidden = !target;
    this.#forHolds.hidden = ruleset !== "davidson";
    this.#forLocks.hidden = !this.#forHolds.hidden;
  }

  /** @returns {Wire.SetHold} */
  #command() {
    return {
      type: "set_hold",
      ...this.#ends,
      hands: Number(this.#hands.value),
      position: POSITIONS[this.#position.selectedIndex],
      restrained: this.#restrained.checked,
      part: this.#part.value.trim() || undefined,
      mode: MODES[this.#mode.selectedIndex],
    };
  }
}

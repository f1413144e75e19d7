// The DM's forms in the panel. They outlive a redraw, so that what he has typed is not lost.
import { Problem } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, field, redraw } from "./dom.js";
import { readFields, valueField } from "./value-field.js";

/** @import { ValueField } from "./value-field.js" */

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
  show({ who, target, dm_rolls: dmRolls }) {
    const dm = dmRolls && { uuid: THE_DM, name: t("overrule.dm") };
    const rollers = [who, target, dm].filter((roller) => !!roller);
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

/**
 * The box for a body part. It shows a known part by its label, and reads that back as its key.
 * @param {Wire.FormField} spec
 * @param {Record<string, string>} labels
 * @returns {ValueField}
 */
function partField(spec, labels) {
  const box = valueField({ ...spec, default: labels[String(spec.default)] ?? spec.default });
  const read = () => {
    const typed = String(box.read());
    const matches = (/** @type {string} */ key) =>
      labels[key].toLowerCase() === typed.toLowerCase();
    return Object.keys(labels).find(matches) ?? typed;
  };
  return { ...box, read };
}

/** Sets any hold with no roll. The bridge says which fields the ruleset's holds have. */
export class SetHoldForm {
  #form = div("gb-form");
  /** @type {ValueField[]} */
  #fields = [];
  #drawn = "";
  #ends = { who: "", target: "" };

  /** @param {(command: Wire.SetHold) => void} send */
  constructor(send) {
    this.element = el(
      "details",
      {},
      el("summary", {}, t("overrule.setHoldTitle")),
      this.#form,
      button(t("overrule.setHold"), () =>
        send({ ...readFields(this.#fields), type: "set_hold", ...this.#ends }),
      ),
    );
  }

  /** @param {Wire.Menu} menu */
  show({ who, target, hold_fields: specs = [], part_labels: partLabels = {} }) {
    this.#ends = { who: who.uuid, target: target?.uuid ?? "" };
    this.element.hidden = !target || !specs.length;
    const json = JSON.stringify(specs);
    if (json === this.#drawn) return;
    this.#drawn = json;
    this.#fields = specs.map((spec) =>
      spec.name === "part" ? partField(spec, partLabels) : valueField(spec),
    );
    redraw(this.#form, ...this.#fields.map(({ element }) => element));
  }
}

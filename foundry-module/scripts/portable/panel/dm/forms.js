// The DM's forms in the panel. They are kept across redraws, so that nothing typed is lost.
import { Problem } from "../../problem.js";
import { t } from "../../text.js";
import { button, div, el, field, redrawIfChanged } from "../../ui/dom.js";
import { readFields, valueField } from "../../ui/value-field.js";

/** @import { ValueField } from "../../ui/value-field.js" */

const THE_DM = "dm";

/** @param {string} name @param {Partial<HTMLInputElement>} [properties] */
const input = (name, properties) => el("input", { name, type: "text", ...properties });

/** @param {string} typed */
function faces(typed) {
  const words = typed.split(/[\s,;]+/).filter(Boolean);
  if (words.every((word) => /^\d{1,4}$/.test(word))) return words.map(Number);
  throw new Problem("refused", t("overrule.badDice", { typed }));
}

/** The form for dice rolled at the table, which the DM's next click uses. */
export class TypedDiceForm {
  #diceFields = div("gb-form");
  /** @type {Map<string, HTMLInputElement>} */
  #dice = new Map();

  /** Shows on the closed drawer that dice have been typed. */
  badge = el("span", { className: "gb-is-set", hidden: true }, t("overrule.isSet"));

  element = el(
    "details",
    { oninput: () => (this.badge.hidden = this.#isEmpty()) },
    el("summary", {}, t("overrule.nextMove")),
    this.#diceFields,
  );

  /**
   * Shows a box for each who may roll. One with dice in it stays, whoever is selected.
   * @param {Wire.Menu | null} menu
   */
  show(menu) {
    const dm = menu?.dm_rolls && { uuid: THE_DM, name: t("overrule.dm") };
    const rollers = [menu?.who, menu?.target, dm].filter((roller) => !!roller);
    for (const [uuid, box] of this.#dice) {
      if (box.value || rollers.some((roller) => roller.uuid === uuid)) continue;
      box.parentElement?.remove();
      this.#dice.delete(uuid);
    }
    for (const { uuid, name } of rollers.filter((roller) => !this.#dice.has(roller.uuid))) {
      const box = input(uuid, { placeholder: t("overrule.diceExample") });
      this.#dice.set(uuid, box);
      this.#diceFields.append(field(t("overrule.dice", { name }), box));
    }
  }

  #isEmpty() {
    return [...this.#dice.values()].every((box) => !box.value.trim());
  }

  /** @param {boolean} forced @returns {Wire.Overruling | null} */
  read(forced) {
    if (!forced && this.#isEmpty()) return null;
    return {
      forced,
      dice: Object.fromEntries([...this.#dice].map(([uuid, box]) => [uuid, faces(box.value)])),
    };
  }

  reset() {
    for (const box of this.#dice.values()) box.value = "";
    this.badge.hidden = this.#isEmpty();
  }
}

/**
 * Returns the box for a body part. It shows a known part by its label, and reads that back as its
 * key.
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

/** The form that sets any hold with no roll. The bridge says which fields a hold has. */
export class SetHoldForm {
  #form = div("gb-form");
  /** @type {ValueField[]} */
  #fields = [];
  #ends = { who: "", target: "" };
  #drop = input("drop", { type: "checkbox", checked: true });

  /** @param {import("../panel.js").Send} send */
  constructor(send) {
    this.element = el(
      "details",
      {},
      el("summary", {}, t("overrule.setHoldTitle")),
      this.#form,
      div("gb-form", field(t("overrule.drop"), this.#drop)),
      button(t("overrule.setHold"), () => send(() => this.#command())),
    );
  }

  /** @returns {Wire.SetHold} */
  #command() {
    const drop = this.#drop.checked;
    return { ...readFields(this.#fields), type: "set_hold", ...this.#ends, drop };
  }

  /** @param {Wire.Menu | null} menu */
  show(menu) {
    this.element.hidden = !menu?.target || !menu.hold_fields?.length;
    if (!menu?.target) return;
    const { who, target, hold_fields: specs, part_labels: partLabels } = menu;
    this.#ends = { who: who.uuid, target: target.uuid };
    redrawIfChanged(this.#form, specs, () => {
      this.#fields = specs.map((spec) =>
        spec.name === "part" ? partField(spec, partLabels) : valueField(spec),
      );
      return this.#fields.map(({ element }) => element);
    });
  }
}

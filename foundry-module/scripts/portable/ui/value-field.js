// A labelled control for one value. The value's default and choices decide the kind of control.
import { el, field, select } from "./dom.js";

/**
 * @typedef {object} Spec
 * @property {string} name
 * @property {string} label
 * @property {FieldValue} default
 * @property {[value: string | number, label: string][]} choices
 * @property {number} [low]
 * @property {number} [high]
 */

/**
 * @param {Spec} spec
 * @returns {{control: HTMLInputElement | HTMLSelectElement, read: () => FieldValue}}
 */
function controlFor({ name, default: initial, choices, low, high }) {
  const value = String(initial);
  if (choices.length) {
    const control = select(
      name,
      choices.map(([choice, label]) => [String(choice), label]),
      value,
    );
    return { control, read: () => choices[control.selectedIndex][0] };
  }
  if (typeof initial === "boolean") {
    const control = el("input", { name, type: "checkbox", checked: initial });
    return { control, read: () => control.checked };
  }
  if (typeof initial === "number") {
    const limits = { min: String(low ?? ""), max: String(high ?? "") };
    const control = el("input", { name, type: "number", value, required: true, ...limits });
    return { control, read: () => control.valueAsNumber };
  }
  const control = el("input", { name, type: "text", value, maxLength: 40 });
  return { control, read: () => control.value.trim() || initial };
}

/** @param {Spec} spec */
export function valueField(spec) {
  const { control, read } = controlFor(spec);
  return { name: spec.name, element: field(spec.label, control), control, read };
}

/** @typedef {ReturnType<typeof valueField>} ValueField */

/** @param {ValueField[]} fields */
export const readFields = (fields) =>
  Object.fromEntries(fields.map(({ name, read }) => [name, read()]));

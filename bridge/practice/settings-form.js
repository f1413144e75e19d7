// The practice table's ruleset, and the options that apply to it.
import { OPTIONS, RULESET } from "../../foundry-module/scripts/core/rules.js";
import { t } from "../../foundry-module/scripts/core/text.js";
import { readFields, valueField } from "../../foundry-module/scripts/core/ui/value-field.js";

/** @param {string} name @param {SettingSpec} spec */
function settingField(name, spec) {
  const text = (/** @type {string} */ key) => t(`setting.${name}.${key}`);
  const made = valueField({
    ...spec,
    name,
    label: text("name"),
    choices: (spec.choices ?? []).map((choice) => [choice, text(`choices.${choice}`)]),
  });
  made.element.title = text("hint");
  return made;
}

export class SettingsForm {
  #ruleset = settingField("ruleset", RULESET);
  #options = Object.entries(OPTIONS).map(([name, spec]) => settingField(name, spec));

  /** @param {HTMLElement} heading @param {HTMLElement} optionList @param {() => void} onChange */
  constructor(heading, optionList, onChange) {
    this.#ruleset.control.ariaLabel = t("setting.ruleset.name");
    heading.append(this.#ruleset.control);
    optionList.append(...this.#options.map(({ element }) => element));
    const controls = [this.#ruleset, ...this.#options].map(({ control }) => control);
    for (const control of controls) {
      control.onchange = () => {
        this.#showOptions();
        if (controls.every((each) => each.reportValidity())) onChange();
      };
    }
    this.#showOptions();
  }

  /** @param {string} ruleset */
  setRuleset(ruleset) {
    this.#ruleset.control.value = ruleset;
    this.#showOptions();
  }

  /** @returns {Wire.Settings} */
  read() {
    return { ...readFields([this.#ruleset]), options: readFields(this.#options) };
  }

  #showOptions() {
    for (const { name, element } of this.#options) {
      const { ruleset } = OPTIONS[name];
      element.hidden = Boolean(ruleset) && ruleset !== this.#ruleset.read();
    }
  }
}

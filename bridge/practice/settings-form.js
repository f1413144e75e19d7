// The practice table's ruleset, and the options that apply to it.
import { OPTIONS, RULESET } from "../../foundry-module/scripts/portable/rules.js";
import { t } from "../../foundry-module/scripts/portable/text.js";
import { el } from "../../foundry-module/scripts/portable/ui/dom.js";
import { readFields, valueField } from "../../foundry-module/scripts/portable/ui/value-field.js";

const RULESETS = (RULESET.choices ?? []).map(String);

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
  /** Each ruleset's options, and under "" those of every ruleset. */
  #groups = new Map(["", ...RULESETS].map((name) => [name, this.#group(name)]));

  /**
   * Builds the form. It checks no value, since the bridge says what is wrong with a bad one.
   * @param {HTMLElement} heading @param {HTMLElement} optionList @param {() => void} onChange
   */
  constructor(heading, optionList, onChange) {
    this.#ruleset.control.ariaLabel = t("setting.ruleset.name");
    heading.append(this.#ruleset.control);
    optionList.append(...this.#groups.values());
    for (const { control } of [this.#ruleset, ...this.#options]) {
      control.onchange = () => {
        this.#showOptions();
        onChange();
      };
    }
    this.#showOptions();
  }

  get ruleset() {
    return this.#ruleset.control.value;
  }

  set ruleset(ruleset) {
    this.#ruleset.control.value = ruleset;
    this.#showOptions();
  }

  /** @returns {Wire.Settings} */
  read() {
    return { ...readFields([this.#ruleset]), options: readFields(this.#options) };
  }

  /** @param {string} ruleset */
  #group(ruleset) {
    const title = t(ruleset ? `setting.ruleset.choices.${ruleset}` : "setting.everyRuleset");
    const rows = this.#options
      .filter(({ name }) => (OPTIONS[name].ruleset ?? "") === ruleset)
      .map(({ element }) => element);
    return el("fieldset", { className: "gb-form" }, el("legend", {}, title), ...rows);
  }

  #showOptions() {
    for (const [ruleset, group] of this.#groups) {
      group.hidden = ruleset !== "" && ruleset !== this.ruleset;
    }
  }
}

// The window in which a user finds the module's settings and menus.
import { ApplicationV2 } from "./application.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";
import { i18n } from "./i18n.js";
import { settings } from "./settings.js";

function group({ name, hint }, control) {
  return el(
    "div",
    { className: "form-group" },
    el("label", { htmlFor: control.id }, i18n.localize(name)),
    control,
    el("p", { className: "hint" }, i18n.localize(hint ?? "")),
  );
}

function menuButton(menu) {
  const onclick = () => new menu.type().render({ force: true });
  return el("button", { type: "button", onclick }, i18n.localize(menu.label));
}

function input({ id, namespace, key, type, choices }) {
  const value = settings.get(namespace, key);
  const names = { id: `settings-config-${id}`, name: id };
  if (type === Boolean) return el("input", { ...names, type: "checkbox", checked: value });
  if (!choices) return el("input", { ...names, type: type === Number ? "number" : "text", value });
  const options = Object.entries(choices).map(([choice, label]) =>
    el("option", { value: choice, selected: choice === String(value) }, i18n.localize(label)),
  );
  return el("select", names, ...options);
}

export class SettingsPage extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    window: { title: "Game Settings" },
    position: { width: 620 },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...settings.menus.values()].filter((menu) => isGM || !menu.restricted);
    const listed = [...settings.settings.values()].filter(
      ({ config, scope }) => config && (isGM || scope === "client"),
    );
    const onsubmit = (event) => {
      event.preventDefault();
      this.#save(listed, event.target.elements);
    };
    return el(
      "form",
      { className: "standard-form", onsubmit },
      ...menus.map((menu) => group(menu, menuButton(menu))),
      ...listed.map((setting) => group(setting, input(setting))),
      el("button", { type: "submit" }, "Save Changes"),
    );
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onRender(context, options) {
    Hooks.callAll("renderSettingsConfig", this, this.element, context, options);
  }

  /** One write for each setting that changed, so `onChange` sees the form half saved. */
  async #save(listed, controls) {
    for (const { id, namespace, key, type } of listed) {
      const value = type === Boolean ? controls[id].checked : type(controls[id].value);
      if (value !== settings.get(namespace, key)) await settings.set(namespace, key, value);
    }
    await this.close();
  }
}

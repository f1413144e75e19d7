import { t } from "../portable/text.js";

/** A Foundry window around an element that draws itself. */
export class ElementWindow extends foundry.applications.api.ApplicationV2 {
  /** @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = { classes: ["gb-window"], window: { resizable: true } };

  /** In the table's language, which may not be this user's. */
  get title() {
    return t(this.options.window.title.replace("GRAPPLE.", ""));
  }

  /** @returns {HTMLElement | Promise<HTMLElement>} The same element each time. */
  content() {
    throw new Error("A subclass must implement content()");
  }

  async _renderHTML() {
    return this.content();
  }

  /** @param {HTMLElement} element @param {HTMLElement} holder */
  _replaceHTML(element, holder) {
    if (element.parentElement !== holder) holder.replaceChildren(element);
  }
}

/** Foundry takes Tab, Space and Enter for its own keys unless the focus is in a form. */
export function keepFocusKeys() {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isOurs =
      target instanceof Element && target.closest(".gb-window, .gb-tray, .gb-chat, .gb-status");
    if (isOurs && ["Tab", " ", "Enter"].includes(key)) event.stopPropagation();
  });
}

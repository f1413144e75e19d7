import { t } from "../portable/text.js";

/** A Foundry window around an element that draws itself. */
export class ElementWindow extends foundry.applications.api.ApplicationV2 {
  /** @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = { classes: ["gb-window"], window: { resizable: true } };

  /** The title in the table's language, which may not be this user's. */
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

/**
 * Keeps Tab, Space and Enter for our controls. Foundry takes them unless the focus is in a form.
 * @param {Document} page
 */
function keepFocusKeysIn(page) {
  page.addEventListener("keydown", (event) => {
    const isOurs = page.activeElement?.closest(".gb-window, .gb-tray, .gb-chat, .gb-status");
    if (isOurs && ["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
  });
}

export function keepFocusKeys() {
  keepFocusKeysIn(document);
  Hooks.on("openDetachedWindow", (_id, detached) => keepFocusKeysIn(detached.document));
}

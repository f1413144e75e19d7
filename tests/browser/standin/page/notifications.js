import { cleanHTML, el } from "./html.js";
import { i18n } from "./i18n.js";
import { strict } from "./strict.js";
import { escapeHTML } from "./utils.js";

const LIFETIME_MS = 5000;

/** All that were shown since the page loaded. */
export const shown = [];

function notify(type, message, { localize = false, format, permanent = false } = {}) {
  let html = message instanceof Error ? message.message : message;
  if (format) {
    const escaped = Object.entries(format).map(([key, value]) => [key, escapeHTML(value)]);
    html = i18n.format(html, Object.fromEntries(escaped));
  } else if (localize) {
    html = i18n.localize(html);
  }
  const element = el("li", { className: `notification ${type}`, innerHTML: cleanHTML(html) });
  element.classList.toggle("permanent", permanent);
  document.querySelector("#notifications").append(element);
  const remove = () => element.remove();
  if (!permanent) setTimeout(remove, LIFETIME_MS);
  shown.push({ type, text: element.textContent });
  return strict("Notification", { id: shown.length, type, remove });
}

export const notifications = strict("ui.notifications", {
  info: (message, options) => notify("info", message, options),
  warn: (message, options) => notify("warning", message, options),
  error: (message, options) => notify("error", message, options),
  remove: (notification) => notification.remove(),
});

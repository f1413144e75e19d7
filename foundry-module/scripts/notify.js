// Foundry's notifications are HTML, so each message is escaped on its way in.

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} message
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, message, options = {}) {
  ui.notifications[level](foundry.utils.escapeHTML(message), options);
}

/** @param {string} message */
export const warn = (message) => notify("warn", message);

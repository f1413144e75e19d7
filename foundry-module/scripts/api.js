// What macros and other modules may rely on. docs/macros.md describes it; all else here is private.
import { ask } from "./link/bridge-client.js";
import { openPanel } from "./ui/panel-window.js";
import { board } from "./world/saved-state.js";

/** @typedef {string | {uuid: string} | {document: {uuid: string}}} TokenLike */

/** @param {TokenLike | undefined} token A UUID, a token document, or a token on the canvas. */
function uuidOf(token) {
  if (!token || typeof token === "string") return token ?? "";
  return "document" in token ? token.document.uuid : token.uuid;
}

export const api = Object.freeze({
  open: openPanel,

  /** @param {TokenLike} token */
  status(token) {
    const { conditions = [], holds = [] } = board.get().wrestlers[uuidOf(token)] ?? {};
    return { conditions: [...conditions], holding: holds.map(({ target }) => target) };
  },

  /** @param {TokenLike} who @param {TokenLike} [target] */
  async moves(who, target) {
    const { choices } = await ask({ type: "look", who: uuidOf(who), target: uuidOf(target) });
    return choices.map(({ label, closed, order: { move, item, intent, drop } }) => ({
      move,
      label,
      closed: closed || null,
      options: { item, intent, drop },
    }));
  },

  /**
   * @param {Wire.Order["move"]} move
   * @param {TokenLike} who
   * @param {TokenLike} [target]
   * @param {Pick<Wire.Order, "hands" | "part" | "item" | "intent" | "drop">} [options]
   */
  async move(move, who, target, { hands, part, item, intent, drop } = {}) {
    const ends = { who: uuidOf(who), target: uuidOf(target) };
    const { seen } = await ask({ type: "look", ...ends });
    await ask({ type: "act", order: { move, ...ends, hands, part, item, intent, drop }, seen });
  },
});

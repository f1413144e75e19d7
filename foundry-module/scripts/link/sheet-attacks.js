// Tells the bridge of attacks and spells from the sheets. The messages themselves are only read.
import { ID } from "../constants.js";
import { isAway, Problem } from "../portable/problem.js";
import { notify } from "../notify.js";
import { noticeOf } from "../world/notices.js";

/** A roll older than this may belong to a round that has since ended. */
const CATCH_UP_MS = 60_000;

/**
 * @typedef {object} Host
 * @property {() => Wire.Recipe[]} recipes None in any tab but the controller.
 * @property {(notice: Wire.Notice, author: User.Implementation) => Promise<unknown>} send
 */

export class SheetAttacks {
  #host;
  /** One at a time, since the blows of a routine depend on their order. */
  #queue = Promise.resolve();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {ChatMessage.Implementation} message */
  notice(message) {
    if (!this.#host.recipes().length || !game.settings.get(ID, "sheet_attacks")) return;
    this.#queue = this.#queue.then(() => this.#send(message));
  }

  /**
   * Sends what was rolled while no tab was in control. The bridge acts on no message twice, but a
   * roll from before our latest card may have been made before the grapple began.
   */
  catchUp() {
    const messages = game.messages.contents;
    const isPast = (/** @type {ChatMessage.Implementation} */ { flags, timestamp }) =>
      ID in flags || Date.now() - timestamp > CATCH_UP_MS;
    for (const message of messages.slice(messages.findLastIndex(isPast) + 1)) this.notice(message);
  }

  /** @param {ChatMessage.Implementation} message */
  async #send(message) {
    try {
      const notice = noticeOf(message, this.#host.recipes());
      if (notice && message.author) await this.#host.send(notice, message.author);
    } catch (error) {
      if (!(error instanceof Problem)) reportError(error);
      // The next controller catches up on what is lost. A roll for another's token is no attack.
      else if (!isAway(error) && error.code !== "forbidden") notify("error", error.message);
    }
  }
}

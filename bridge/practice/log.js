// The practice table's cards, newest first, with the next moves under the newest.
import { explain } from "../../foundry-module/scripts/portable/problem.js";
import { t } from "../../foundry-module/scripts/portable/text.js";
import { cardElement } from "../../foundry-module/scripts/portable/ui/card.js";
import { div } from "../../foundry-module/scripts/portable/ui/dom.js";
import {
  drawNextMoves,
  menusAfter,
} from "../../foundry-module/scripts/portable/panel/next-moves.js";

export class CardLog {
  #root;
  #ask;
  #warn;
  #offers = div("gb-offers");
  #empty = div("gb-quiet", t("practice.noCards"));
  /** @type {Wire.Resolved | null} */
  #lastMove = null;
  /** @type {Map<string, {holder: HTMLElement, card: Wire.Card}>} */
  #posted = new Map();

  /** @param {HTMLElement} root @param {Ask} ask @param {(message: string) => void} warn */
  constructor(root, ask, warn) {
    this.#root = root;
    this.#ask = ask;
    this.#warn = warn;
  }

  clear() {
    this.#root.replaceChildren(this.#empty);
    this.#posted.clear();
    this.#lastMove = null;
  }

  /**
   * Adds or updates a card, and then swaps in the DM's view of it.
   * @param {Wire.Post} post
   */
  async post({ id, card, resolved }) {
    const earlier = this.#posted.get(id);
    const posted = earlier ?? { holder: div("box", cardElement(card, false), this.#offers), card };
    this.#posted.set(id, posted);
    if (!earlier) {
      this.#empty.remove();
      this.#root.prepend(posted.holder);
      this.#root.scrollTop = 0;
    }
    this.#lastMove = resolved ?? this.#lastMove;
    const cards = await this.#ask({ type: "read_cards", ids: [id] }).catch(explain);
    if (typeof cards === "string" || !cards.by_id[id]) return;
    posted.card = cards.by_id[id];
    posted.holder.firstChild?.replaceWith(cardElement(posted.card, false));
  }

  /** @param {Wire.Retract} retraction */
  retract({ id }) {
    const posted = this.#posted.get(id);
    posted?.holder.firstChild?.replaceWith(cardElement(posted.card, true));
  }

  async offerNextMoves() {
    const menus = this.#lastMove ? await menusAfter(this.#ask, this.#lastMove, () => true) : [];
    drawNextMoves(this.#offers, menus, this.#ask, this.#warn);
  }
}

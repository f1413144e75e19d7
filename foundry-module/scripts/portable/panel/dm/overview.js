// The DM's panel with nothing selected: every hold, clutch and prisoner, with the next moves.
import { t } from "../../text.js";
import { div, el, redraw, span } from "../../ui/dom.js";
import { naming } from "../../ui/pointing.js";
import { moveButtons } from "../moves.js";
import { commandFor, partPicker } from "../orders.js";

/** @import { Send } from "../panel.js" */

export class OverviewView {
  #top = div("gb-row");
  /** It outlives a redraw, and so keeps its place in a long list. */
  #list = el("ul");

  element = el(
    "section",
    { className: "gb-stack gb-overview", ariaLabel: t("overview.title") },
    this.#top,
    this.#list,
  );

  #send;
  #drawn = "";

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Wire.Overview | null} overview */
  show(overview) {
    const json = JSON.stringify(overview);
    if (json === this.#drawn) return;
    this.#drawn = json;
    this.element.hidden = !overview?.scuffles.length;
    if (!overview) return [this.#top, this.#list].forEach((part) => redraw(part));

    const act = (/** @type {Wire.Choice} */ choice) =>
      this.#send(() => commandFor(overview, choice));
    const movesOf = (/** @type {Wire.NextMoves} */ { who, choices }) =>
      choices.length > 0 &&
      el(
        "div",
        { className: "gb-row", role: "group", ariaLabel: t("card.next", { name: who.name }) },
        naming(span("gb-quiet", who.name), who.uuid),
        ...moveButtons(choices, act),
      );
    const rows = overview.scuffles.map(({ text, ends }) =>
      el(
        "li",
        {},
        naming(el("p", {}, text), ...ends.map(({ who }) => who.uuid)),
        ...ends.map(movesOf),
      ),
    );
    const all = overview.all_monsters ? [overview.all_monsters] : [];
    const listed = overview.scuffles.flatMap(({ ends }) => ends.flatMap(({ choices }) => choices));
    redraw(
      this.#top,
      div("gb-heading", t("overview.title")),
      ...moveButtons(all, act),
      partPicker(overview, [...all, ...listed]),
    );
    redraw(this.#list, ...rows);
  }
}

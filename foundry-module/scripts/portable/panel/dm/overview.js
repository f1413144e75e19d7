// The DM's panel with nothing selected: every hold, clutch and prisoner, with the next moves.
import { t } from "../../text.js";
import { div, el, redrawIfChanged, span } from "../../ui/dom.js";
import { naming } from "../../ui/pointing.js";
import { moveButtons } from "../moves.js";
import { commandFor, partPicker } from "../orders.js";

/** @import { Send } from "../panel.js" */

export class OverviewView {
  #top = div("gb-row");
  /** The list of holds. It is kept across redraws, and so keeps its scroll position. */
  #list = el("ul");

  element = el(
    "section",
    { className: "gb-stack gb-overview", ariaLabel: t("overview.title") },
    this.#top,
    this.#list,
  );

  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Wire.Overview | null} overview */
  show(overview) {
    this.element.hidden = !overview?.scuffles.length;
    redrawIfChanged(this.#top, overview, () => (overview ? this.#heading(overview) : []));
    redrawIfChanged(this.#list, overview, () => (overview ? this.#rows(overview) : []));
  }

  /** @param {Wire.Overview} overview @param {Wire.Choice[]} choices */
  #buttons(overview, choices) {
    return moveButtons(choices, (choice) => this.#send(() => commandFor(overview, choice)));
  }

  /** @param {Wire.Overview} overview */
  #heading(overview) {
    const all = overview.all_monsters ? [overview.all_monsters] : [];
    const listed = overview.scuffles.flatMap(({ ends }) => ends.flatMap(({ choices }) => choices));
    return [
      div("gb-heading", t("overview.title")),
      ...this.#buttons(overview, all),
      partPicker(overview, [...all, ...listed]),
    ];
  }

  /** @param {Wire.Overview} overview */
  #rows(overview) {
    const movesOf = (/** @type {Wire.NextMoves} */ { who, choices }) =>
      choices.length > 0 &&
      el(
        "div",
        { className: "gb-row", role: "group", ariaLabel: t("card.next", { name: who.name }) },
        naming(span("gb-quiet", who.name), who.uuid),
        ...this.#buttons(overview, choices),
      );
    return overview.scuffles.map(({ text, ends }) =>
      el(
        "li",
        {},
        naming(el("p", {}, text), ...ends.map(({ who }) => who.uuid)),
        ...ends.map(movesOf),
      ),
    );
  }
}

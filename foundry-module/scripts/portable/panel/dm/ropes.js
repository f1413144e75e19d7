// The DM's form that ties and cuts ropes with no move.
import { t } from "../../text.js";
import { conditionName, conditionsWhere } from "../../ui/conditions.js";
import { button, div, el, redrawIfChanged, span } from "../../ui/dom.js";
import { naming } from "../../ui/pointing.js";

/** @import { Send } from "../panel.js" */

const ROPES = conditionsWhere((flags) => flags.rope);

export class RopesForm {
  #rows = div("gb-stack");
  element = el("details", {}, el("summary", {}, t("prisoners.ropes")), this.#rows);

  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Wire.Menu | null} menu */
  show(menu) {
    this.element.hidden = !menu;
    const wrestlers = [menu?.who, menu?.target].filter((each) => !!each);
    const rows = wrestlers.map(({ uuid, name, badges }) => ({
      who: uuid,
      name,
      tied: ROPES.filter((rope) => badges.some(({ condition }) => condition === rope)),
    }));
    redrawIfChanged(this.#rows, rows, () => rows.map((row) => this.#row(row)));
  }

  /** @param {{who: string, name: string, tied: Condition[]}} row */
  #row({ who, name, tied }) {
    const boxes = ROPES.map((rope) =>
      el("input", { type: "checkbox", name: `${who} ${rope}`, checked: tied.includes(rope) }),
    );
    const ticked = () => ROPES.filter((_, index) => boxes[index].checked);
    const set = () => this.#send(() => ({ type: "set_ropes", who, ropes: ticked() }));
    const labelled = ROPES.map((rope, index) =>
      el("label", { className: "gb-switch" }, boxes[index], conditionName(rope)),
    );
    const ariaLabel = t("prisoners.setOn", { name });
    return el(
      "div",
      { role: "group", ariaLabel: t("prisoners.ropesOn", { name }) },
      naming(span("gb-quiet", name), who),
      div("gb-row", ...labelled, button(t("prisoners.set"), set, { ariaLabel })),
    );
  }
}

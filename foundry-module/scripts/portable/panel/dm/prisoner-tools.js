// The DM's tools for prisoners: ropes by hand, and letting time pass.
import { t } from "../../text.js";
import { conditionName, conditionsWhere } from "../../ui/conditions.js";
import { button, div, el, redrawIfChanged, span } from "../../ui/dom.js";
import { naming } from "../../ui/pointing.js";

/** @import { Send } from "../panel.js" */

const ROPES = conditionsWhere((flags) => flags.rope);
/** What time can change. A tally that has subdued nobody yet has no icon. */
const CAPTIVITY = [...ROPES, "subdued"];

/** @param {Wire.Menu | null} menu */
const facing = (menu) => [menu?.who, menu?.target].filter((each) => !!each);

/** @param {Wire.Wrestling} wrestler @param {string[]} conditions */
const among = ({ badges }, conditions) =>
  badges.map(({ condition }) => condition).filter((each) => conditions.includes(each));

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
    const rows = facing(menu).map((each) => ({
      who: each.uuid,
      name: each.name,
      tied: among(each, ROPES),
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

/**
 * It shows with nothing selected, and beside a prisoner.
 * @param {Send} send
 */
export function timePasses(send) {
  const properties = { title: t("prisoners.timeHint"), className: "gb-gives-up" };
  const pass = button(t("prisoners.time"), () => send(() => ({ type: "time_passes" })), properties);
  const element = div("gb-row", pass);
  /** @param {Wire.Menu | null} menu */
  const show = (menu) => {
    element.hidden = !!menu && !facing(menu).some((each) => among(each, CAPTIVITY).length);
  };
  return { element, show };
}

// The DM's part of the panel, under the moves: the trial, and a drawer of his rarer tools.
import { t } from "../../text.js";
import { button, div, el, redrawIfChanged, span } from "../../ui/dom.js";
import { typedDiceForm } from "../orders.js";
import { SetHoldForm } from "./forms.js";
import { RopesForm } from "./ropes.js";
import { RulingsForm } from "./rulings.js";
import { TrialTool } from "./trial.js";

/** @import { Host, Send } from "../panel.js" */

/** @typedef {Omit<Wire.Odds, "type">} About */

export class DmTools {
  #host;
  #send;
  #trial;
  #forms;
  #buttons = div("gb-row gb-small");
  #folds = div("gb-stack");

  /** @param {Host} host @param {Send} send */
  constructor(host, send) {
    this.#host = host;
    this.#send = send;
    this.#trial = new TrialTool(host);
    this.#forms = [
      new RulingsForm(send),
      typedDiceForm(),
      new SetHoldForm(send),
      new RopesForm(send),
    ];
    this.#folds.append(...this.#forms.map(({ element }) => element));
    const drawer = el(
      "details",
      { className: "gb-drawer" },
      el("summary", {}, span("", t("panel.tools")), typedDiceForm().badge),
      // The forms lie between Clear everything and Undo.
      div("gb-stack", this.#buttons, this.#folds),
    );
    this.element = div("gb-stack gb-tools", this.#trial.element, drawer);
  }

  /**
   * Draws the tools. Both arguments are null unless one wrestler or one team is selected.
   * @param {Wire.Menu | null} menu @param {About | null} about
   */
  show(menu, about) {
    const isDM = this.#host.isDM();
    this.element.hidden = !this.#host.mayClear();
    this.#folds.hidden = this.#trial.element.hidden = !isDM;
    const wrestlers = [menu?.who, menu?.target].filter((each) => !!each);
    const names = wrestlers.map(({ uuid, name }) => [uuid, name]);
    redrawIfChanged(this.#buttons, [isDM, names], () => [
      ...(isDM ? wrestlers.map((each) => this.#sheetButton(each)) : []),
      isDM && this.#command("time_passes", t("prisoners.time"), t("prisoners.timeHint")),
      this.#command("clear_all", t("panel.clearAll"), t("panel.clearAllHint")),
    ]);
    if (!isDM) return;
    this.#trial.show(menu, about);
    for (const form of this.#forms) form.show(menu);
  }

  /** @param {Wire.Wrestling} wrestler */
  #sheetButton({ uuid, name }) {
    return button(t("panel.sheet", { name }), () => this.#host.openSheet(uuid));
  }

  /** @param {"time_passes" | "clear_all"} type @param {string} label @param {string} title */
  #command(type, label, title) {
    const send = () => this.#send(() => ({ type }));
    return button(label, send, { name: type, title, className: "gb-gives-up" });
  }
}

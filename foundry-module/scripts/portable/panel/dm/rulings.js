// The DM's form for a modifier or "unaware", which then waits for its token's next roll.
import { Problem } from "../../problem.js";
import { t } from "../../text.js";
import { div, el, field, redrawIfChanged, span } from "../../ui/dom.js";
import { naming } from "../../ui/pointing.js";

/** @import { Send } from "../panel.js" */

export class RulingsForm {
  #rows = div("gb-stack");
  element = el("details", {}, el("summary", {}, t("ruling.title")), this.#rows);

  #send;
  /** @type {Map<string, (ruling: Wire.WaitingRuling) => void>} */
  #fillers = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Wire.Menu | null} menu */
  show(menu) {
    this.element.hidden = !menu;
    const wrestlers = [menu?.who, menu?.target].filter((each) => !!each);
    const names = wrestlers.map(({ uuid, name }) => [uuid, name]);
    redrawIfChanged(this.#rows, names, () => names.map(([who, name]) => this.#row(who, name)));
    for (const { uuid, ruling } of wrestlers) if (ruling) this.#fillers.get(uuid)?.(ruling);
  }

  /**
   * Returns a token's fields, which send each change at once.
   * @param {string} who @param {string} name
   */
  #row(who, name) {
    const modifier = el("input", { type: "number", min: "-99", max: "99", step: "1" });
    const reason = el("input", { type: "text", maxLength: 100 });
    const unaware = el("input", { type: "checkbox" });
    /** @type {Omit<Wire.WaitingRuling, "text"> | undefined} */
    let shown;
    this.#fillers.set(who, (ruling) => {
      // Only a value that has changed is written, so that nothing half typed is lost.
      if (ruling.modifier !== shown?.modifier) modifier.value = String(ruling.modifier || "");
      if (ruling.reason !== shown?.reason) reason.value = ruling.reason;
      if (ruling.unaware !== shown?.unaware) unaware.checked = ruling.unaware;
      shown = ruling;
    });
    /** @returns {Wire.SetRuling} */
    const command = () => {
      if (!modifier.validity.valid) throw new Problem("refused", t("ruling.badModifier"));
      shown = { modifier: Number(modifier.value), reason: reason.value, unaware: unaware.checked };
      return { type: "set_ruling", who, ...shown };
    };
    const onchange = () => this.#send(command, { waits: true });
    return el(
      "div",
      { role: "group", ariaLabel: t("ruling.for", { name }), onchange },
      naming(span("gb-quiet", name), who),
      div(
        "gb-form",
        field(t("ruling.modifier"), modifier),
        field(t("ruling.reason"), reason),
        field(t("ruling.unaware"), unaware),
      ),
    );
  }
}

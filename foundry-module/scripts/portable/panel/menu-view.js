// The panel while somebody is selected: the situation, the switches and the moves.
import { t } from "../text.js";
import { div, el, field, redrawIfChanged, select } from "../ui/dom.js";
import { closedMoves, moveButtons, noMoves, showOdds } from "./moves.js";
import { commandFor, partPicker } from "./orders.js";
import { doubtsAbout, situation } from "./situation.js";

/** @import { Host, Mover, Send } from "./panel.js" */

export class MenuView {
  /** The UUID of the token that the user has picked to lead. */
  leader = "";
  /**
   * Whether the selected tokens each move alone, or null until the user chooses.
   * @type {boolean | null}
   */
  each = null;

  #host;
  #send;
  #refresh;

  #top = div("gb-stack");
  #options = div("gb-row gb-options");
  #moves = el("div", { className: "gb-moves", role: "group", ariaLabel: t("panel.moves") });
  #closed = el("ul", { className: "gb-closed" });
  #whyClosed = el("details", {}, el("summary", {}, t("panel.closed")), this.#closed);

  element = div("gb-stack", this.#top, this.#options, this.#moves, this.#whyClosed);

  /** @param {Host} host @param {Send} send @param {() => unknown} refresh */
  constructor(host, send, refresh) {
    this.#host = host;
    this.#send = send;
    this.#refresh = refresh;
  }

  /** @param {Wire.Menu | null} menu @param {Mover[]} movers */
  show(menu, movers) {
    const isDM = this.#host.isDM();
    this.element.hidden = !menu;
    /** @param {HTMLElement} part @param {() => import("../ui/dom.js").Child[]} build */
    const draw = (part, build) => redrawIfChanged(part, [menu, movers, isDM], build);
    const parts = [this.#top, this.#options, this.#moves, this.#closed];
    if (!menu) return parts.forEach((part) => draw(part, () => []));

    const overrule = isDM ? (/** @type {Command} */ command) => this.#send(() => command) : null;
    draw(this.#top, () => [
      ...(movers.length > 1 ? this.#groupControls(menu, movers) : []),
      ...situation(menu, overrule),
      ...[menu.who, menu.target].map((each) => each && doubtsAbout(each, this.#host.openSheet)),
    ]);

    const open = menu.choices.filter(({ closed }) => !closed);
    const closed = menu.choices.filter((choice) => choice.closed);
    const clickable = menu.choices.filter((each) => !each.closed || (isDM && each.forceable));
    const act = (/** @type {Wire.Choice} */ choice) =>
      this.#send(() => commandFor(menu, choice, Boolean(choice.closed)));
    draw(this.#options, () => [...this.#switches(menu, movers), partPicker(menu, clickable)]);
    draw(this.#moves, () =>
      open.length ? moveButtons(open, act) : [noMoves(closed, menu.target?.uuid)],
    );
    draw(this.#closed, () => closedMoves(closed, isDM ? act : null));
  }

  /** @param {Wire.Chances} chances */
  showOdds(chances) {
    showOdds(this.#moves, chances);
  }

  /** @param {Wire.Menu} menu @param {Mover[]} movers */
  #switches({ switches }, movers) {
    const [who, ...helpers] = movers.map(({ uuid }) => uuid);
    return switches.map(({ name, label, hint, on }) => {
      const box = el("input", { name, type: "checkbox", checked: on });
      box.onchange = async () => {
        const wish = { name, on: box.checked, who, helpers };
        const taken = await this.#send(() => ({ type: "set_switch", ...wish }), { waits: true });
        if (!taken) box.checked = !wish.on;
      };
      return el("label", { className: "gb-switch", title: hint }, box, label);
    });
  }

  /** @param {Wire.Menu} menu @param {Mover[]} movers */
  #groupControls({ who, helpers, each, teams, names }, movers) {
    const modes = [false, true].map((byHimself) => {
      const box = el("input", { type: "radio", name: "gb-each", checked: byHimself === each });
      box.onchange = () => {
        this.each = byHimself;
        this.#refresh();
      };
      const label = t(byHimself ? "panel.each" : teams ? "panel.team" : "panel.one");
      return el("label", { className: "gb-switch" }, box, label);
    });
    const picker = select(
      "leader",
      movers.map(({ uuid, name }) => [uuid, names[uuid] ?? name]),
      who.uuid,
    );
    picker.onchange = () => {
      this.leader = picker.value;
      this.#refresh();
    };
    const label = teams ? t("panel.leader", { helpers: helpers.length }) : t("panel.mover");
    const ariaLabel = t("panel.selected", { count: movers.length });
    return [
      el("div", { className: "gb-row gb-options", role: "radiogroup", ariaLabel }, ...modes),
      each ? el("p", { className: "gb-quiet" }, t("panel.eachHint")) : field(label, picker),
    ];
  }
}

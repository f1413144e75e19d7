// The grapple panel. It holds no rule: it shows the bridge's menu, and sends back what is clicked.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { NextMoveForm, SetHoldForm } from "./dm-forms.js";
import { button, div, el, field, redraw, select } from "./dom.js";
import { forecastElements } from "./forecast.js";
import { closedMoves, openMoves, showOdds, situation } from "./menu.js";

const RETRY_MS = 3000;

/**
 * @typedef {object} Host
 * @property {Ask} ask
 * @property {() => boolean} isDM
 * @property {() => boolean} mayClear A GM may, even when the bridge is down.
 * @property {() => {movers: {uuid: string, name: string}[], target: string}} selection
 * @property {(uuid: string) => void} openSheet
 */

export class Panel {
  #host;
  #leader = "";
  /** @type {Wire.Foresee["goal"]} */
  #goal = null;
  /** Rises with each refresh, so that a slow reply cannot overwrite a newer one. */
  #generation = 0;
  #looking = Promise.resolve();
  #drawn = "";
  #busy = false;

  #top = div("gb-stack");
  #alert = el("p", { className: "gb-alert", role: "alert" });
  #part = select("part", []);
  #partField = field(t("panel.part"), this.#part);
  #moves = el("div", { className: "gb-moves", role: "group", ariaLabel: t("panel.moves") });
  #closed = el("ul", { className: "gb-closed" });
  #whyClosed = el("details", {}, el("summary", {}, t("panel.closed")), this.#closed);
  #forecast = el("section", { className: "gb-forecast", ariaLabel: t("forecast.title") });
  #nextMove = new NextMoveForm();
  #setHold = new SetHoldForm((command) => this.#send(() => command));
  #dmOnly = div("gb-stack", this.#forecast, this.#nextMove.element, this.#setHold.element);
  #body = div("gb-stack", this.#partField, this.#moves, this.#whyClosed, this.#dmOnly);
  #footer = div("gb-row gb-footer");

  element = div("gb-panel gb-stack", this.#top, this.#alert, this.#body, this.#footer);

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#body.hidden = true;
    this.#whyClosed.open = !host.mayClear();
  }

  /** Resolves once the panel is current, even if a later refresh overtakes this one. */
  async refresh() {
    this.#looking = this.#look();
    let awaited;
    do {
      awaited = this.#looking;
      await awaited;
    } while (awaited !== this.#looking);
  }

  async #look() {
    const generation = ++this.#generation;
    const isCurrent = () => generation === this.#generation;
    const { movers, target } = this.#host.selection();
    if (!movers.length) return this.#drawNotice(t("panel.noSelection"));

    const uuids = movers.map(({ uuid }) => uuid);
    const who = uuids.includes(this.#leader) ? this.#leader : uuids[0];
    const about = { who, target, helpers: uuids.filter((uuid) => uuid !== who && uuid !== target) };
    try {
      const menu = await this.#host.ask({ type: "look", ...about });
      if (!isCurrent()) return;
      this.#draw(menu, movers);
      // Odds come in requests of their own, so they never delay a move.
      if (menu.shows_odds) this.#fetchOdds(about, isCurrent);
      if (this.#host.isDM() && menu.target) this.#fetchForecast(about, isCurrent);
    } catch (error) {
      if (!isCurrent()) return;
      this.#drawNotice(explain(error));
      // Poll, because nothing tells a player that the GM's bridge is back.
      setTimeout(() => isCurrent() && this.element.isConnected && this.refresh(), RETRY_MS);
    }
  }

  /** @param {Omit<Wire.Odds, "type">} about @param {() => boolean} isCurrent */
  async #fetchOdds(about, isCurrent) {
    const odds = await this.#host.ask({ type: "odds", ...about }).catch(explain);
    if (isCurrent() && typeof odds !== "string") showOdds(this.#moves, odds);
  }

  /** @param {Omit<Wire.Foresee, "type">} about @param {() => boolean} isCurrent */
  async #fetchForecast(about, isCurrent) {
    const goal = this.#goal;
    const outlook = await this.#host.ask({ type: "foresee", ...about, goal }).catch(explain);
    if (!isCurrent()) return;
    if (typeof outlook === "string") return redraw(this.#forecast, div("gb-quiet", outlook));
    redraw(
      this.#forecast,
      ...forecastElements(outlook, (chosen) => {
        this.#goal = chosen;
        this.refresh();
      }),
    );
  }

  /** @param {string} notice */
  #drawNotice(notice) {
    this.#drawn = "";
    this.#body.hidden = true;
    redraw(this.#top, el("p", { className: "gb-notice" }, notice));
    redraw(this.#footer, this.#host.mayClear() && this.#clearAllButton());
  }

  /** @param {Wire.Menu} menu @param {{uuid: string, name: string}[]} movers */
  #draw(menu, movers) {
    const isDM = this.#host.isDM();
    // A button that is replaced under a pressed mouse would lose the click.
    const json = JSON.stringify([menu, movers, isDM]);
    if (json === this.#drawn) return;
    this.#drawn = json;
    const overrule = isDM ? (/** @type {Command} */ command) => this.#send(() => command) : null;
    redraw(
      this.#top,
      movers.length > 1 && this.#leaderPicker(movers, menu),
      ...situation(menu, overrule),
      ...[menu.who, menu.target].map((wrestler) => wrestler && this.#doubts(wrestler)),
    );

    const mayGrab = menu.choices.some(({ order, closed }) => order.move === "grab" && !closed);
    this.#partField.hidden = !(mayGrab && menu.parts.length);
    this.#drawParts(menu);
    redraw(this.#moves, ...openMoves(menu, (choice) => this.#act(menu, choice, false)));
    redraw(this.#closed, ...closedMoves(menu, isDM ? (each) => this.#act(menu, each, true) : null));

    this.#body.hidden = false;
    this.#dmOnly.hidden = !isDM;
    this.#forecast.hidden = !menu.target;
    this.#nextMove.show(menu);
    this.#setHold.show(menu);
    redraw(this.#footer, ...(isDM ? this.#dmButtons(menu) : []));
  }

  /** @param {Wire.Menu} menu */
  #drawParts({ parts, part_labels: labels = {} }) {
    const chosen = this.#part.value;
    const options = parts.map((value) =>
      el("option", { value, selected: value === chosen }, labels[value] ?? value),
    );
    // Replacing the options would close the list while the user is choosing from it.
    const text = options.map((option) => option.text).join("");
    if (text !== this.#part.textContent) this.#part.replaceChildren(...options);
  }

  /** @param {{uuid: string, name: string}[]} movers @param {Wire.Menu} menu */
  #leaderPicker(movers, { who, helpers }) {
    const picker = select(
      "leader",
      movers.map(({ uuid, name }) => [uuid, name]),
      who.uuid,
    );
    picker.onchange = () => {
      this.#leader = picker.value;
      this.refresh();
    };
    const label = helpers.length
      ? t("panel.leader", { helpers: helpers.length })
      : t("panel.mover");
    return field(label, picker);
  }

  /** @param {Wire.Wrestling} wrestler */
  #doubts({ uuid, name, doubts }) {
    return (
      doubts.length > 0 &&
      div(
        "gb-doubt",
        el("p", {}, t("panel.doubts", { name, doubts: doubts.join(" ") })),
        button(t("panel.checkSheet", { name }), () => this.#host.openSheet(uuid)),
      )
    );
  }

  /** @param {Wire.Menu} menu */
  #dmButtons({ who, target, seen, undo, next_round: endsRound }) {
    const nextRound = () =>
      this.#send(() => ({ type: "next_round", who: who.uuid, seen, dice: this.#nextMove.dice() }));
    const sheets = [who, target].map(
      (wrestler) =>
        wrestler &&
        button(t("panel.sheet", { name: wrestler.name }), () =>
          this.#host.openSheet(wrestler.uuid),
        ),
    );
    return [
      endsRound && button(t("panel.nextRound"), nextRound, { className: "gb-suggested" }),
      undo &&
        button(
          t("panel.undo", { title: undo.title }),
          () => this.#send(() => ({ type: "undo", entry: undo.entry })),
          { name: "undo" },
        ),
      ...sheets,
      this.#clearAllButton(),
    ];
  }

  #clearAllButton() {
    const clear = () => this.#send(() => ({ type: "clear_all" }));
    return button(t("panel.clearAll"), clear, { title: t("panel.clearAllHint") });
  }

  /** @param {Wire.Menu} menu @param {Wire.Choice} choice @param {boolean} forced */
  #act({ seen, parts }, { order }, forced) {
    return this.#send(() => ({
      type: "act",
      order: parts.length ? { ...order, part: this.#part.value } : order,
      seen,
      overruling: this.#host.isDM() ? this.#nextMove.read(forced) : null,
    }));
  }

  /** @param {() => Command} build It may find fault with what was typed, and throw a Problem. */
  async #send(build) {
    if (this.#busy) return;
    this.#busy = true;
    this.element.ariaBusy = "true";
    this.#alert.textContent = "";
    try {
      const command = build();
      await this.#host.ask(command);
      if (command.type === "act" || command.type === "next_round") this.#nextMove.reset();
    } catch (error) {
      this.#alert.textContent = explain(error);
    } finally {
      await this.refresh();
      this.#busy = false;
      this.element.ariaBusy = null;
    }
  }
}

// The grapple panel. It holds no rule: it shows the bridge's menu, and sends back what is clicked.
import { explain, isAway, Problem } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, redrawIfChanged, unpressed } from "../ui/dom.js";
import { DmTools } from "./dm/tools.js";
import { MenuView } from "./menu-view.js";
import { nextRoundCommand, typedDiceForm, submit } from "./orders.js";
import { OverviewView } from "./dm/overview.js";

const RETRY_MS = 3000;

/** @typedef {{uuid: string, name: string}} Mover */

/**
 * @typedef {object} Selection
 * @property {Mover[]} movers
 * @property {string[]} targets
 * @property {Mover} [onTurn] The current combatant, if this user plays him.
 */

/**
 * @typedef {object} Host
 * @property {Ask} ask
 * @property {() => boolean} isDM
 * @property {() => boolean} mayClear A GM may, even when the bridge is down.
 * @property {() => boolean} isWaiting Whether something else is lit, such as a question's default.
 * @property {() => Selection} selection
 * @property {(uuid: string) => void} openSheet
 */

/**
 * Sends a command, shows what came of it, and refreshes. True if it was carried out.
 * @callback Send
 * @param {() => Command} build Throws a Problem if what was typed is unreadable.
 * @param {{waits?: boolean}} [options] While another is on its way a click is dropped, as it was
 *   aimed at a menu that is about to change, unless it `waits` its turn.
 * @returns {Promise<boolean>}
 */

/** Returns null for "forbidden", which an unpaired GM gets, or rethrows. @param {unknown} error */
function unlessForbidden(error) {
  if (error instanceof Problem && error.code === "forbidden") return null;
  throw error;
}

export class Panel {
  #host;
  /** Rises with each refresh, so that a slow reply cannot overwrite a newer one. */
  #generation = 0;
  #looking = Promise.resolve();
  #selected = "";
  /** @type {Promise<boolean> | null} */
  #busy = null;
  /** Whether the alert says that the bridge is away, and must be cleared when it is back. */
  #alertIsPassing = false;

  #alert = el("p", { className: "gb-alert", role: "alert" });
  #notice = el("p", { className: "gb-notice" });
  #footer = div("gb-row gb-small gb-footer");
  /** Whether the command under way comes from a switch or a form, and not from a button. */
  #isSaving = false;
  #menu;
  #overview;
  #tools;

  /** @param {Host} host */
  constructor(host) {
    const send = this.#send.bind(this);
    this.#host = host;
    this.#menu = new MenuView(host, send, () => this.refresh());
    this.#overview = new OverviewView(send);
    this.#tools = new DmTools(host, send);
    const views = [this.#menu.element, this.#overview.element, this.#tools.element];
    for (const view of views) view.hidden = true;
    const middle = div("gb-stack gb-middle", this.#notice, ...views);
    this.element = div("gb-panel gb-stack", this.#alert, middle, this.#footer);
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

  /** Clears the typed dice and the alert. */
  reset() {
    typedDiceForm().reset();
    this.#say("");
  }

  /** Returns whom the panel is about: the selection, or else the current combatant. */
  #subjects() {
    const { movers: chosen, targets: targeted, onTurn } = this.#host.selection();
    const movers = chosen.length || !onTurn ? chosen : [onTurn];
    const uuids = movers.map(({ uuid }) => uuid);
    if (uuids.join() !== this.#selected) {
      this.#selected = uuids.join();
      this.#menu.each = null;
      if (!this.#busy) this.#say("");
    }
    const targets = targeted.filter((uuid) => !uuids.includes(uuid));
    const who = uuids.includes(this.#menu.leader) ? this.#menu.leader : uuids[0];
    const helpers = uuids.filter((uuid) => uuid !== who);
    const about = who ? { who, target: targets[0] ?? "", helpers } : null;
    return { movers, targets, about, surveys: !chosen.length && this.#host.mayClear() };
  }

  async #look() {
    const generation = ++this.#generation;
    const isCurrent = () => generation === this.#generation;
    const { ask } = this.#host;
    const { movers, targets, about, surveys } = this.#subjects();
    try {
      const [menu, overview] = await Promise.all([
        about && ask({ type: "look", ...about, targets, each: this.#menu.each }),
        surveys ? ask({ type: "survey" }).catch(unlessForbidden) : null,
      ]);
      await unpressed(this.element);
      if (!isCurrent()) return;
      const idle = !menu && !overview?.scuffles.length;
      this.#draw(idle ? t("panel.noSelection") : "", menu, overview, movers);
      if (this.#alertIsPassing && (menu || overview)) this.#say("");
      const isAlone = menu && !menu.each && !overview?.scuffles.length;
      const one = isAlone && about ? { ...about, who: menu.who.uuid } : null;
      if (one) one.helpers = movers.map(({ uuid }) => uuid).filter((uuid) => uuid !== one.who);
      this.#tools.show(one && menu, one);
      // Odds come in a request of their own, so they never delay a move.
      if (about && menu?.shows_odds) this.#fetchOdds(about, isCurrent);
    } catch (error) {
      if (!isCurrent()) return;
      this.#draw(explain(error), null, null, []);
      this.#tools.show(null, null);
      // Poll, because nothing tells a player that the GM's bridge is back.
      setTimeout(() => isCurrent() && this.element.isConnected && this.refresh(), RETRY_MS);
    }
  }

  /** @param {Omit<Wire.Odds, "type">} about @param {() => boolean} isCurrent */
  async #fetchOdds(about, isCurrent) {
    const odds = await this.#host.ask({ type: "odds", ...about }).catch(explain);
    if (isCurrent() && typeof odds !== "string") this.#menu.showOdds(odds);
  }

  /**
   * @param {string} notice
   * @param {Wire.Menu | null} menu
   * @param {Wire.Overview | null} overview
   * @param {Mover[]} movers
   */
  #draw(notice, menu, overview, movers) {
    this.#notice.textContent = notice;
    this.#menu.show(menu, movers);
    this.#overview.show(overview);

    const due = menu?.next_round ? menu.who.uuid : overview?.next_round;
    const seen = { ...overview?.seen, ...menu?.seen };
    const undo = overview?.undo ?? menu?.undo;
    const hasAdvice = menu
      ? menu.choices.some(({ suggested }) => suggested)
      : overview?.all_monsters;
    const lacksTarget = menu?.attacks_left && !menu.target && !menu.each;
    const isNext = !hasAdvice && !lacksTarget && !this.#host.isWaiting();
    redrawIfChanged(this.#footer, [due, isNext, seen, undo], () => [
      due && this.#nextRoundButton(due, seen, isNext),
      undo && this.#undoButton(undo),
    ]);
  }

  /** @param {string} who @param {Wire.Menu["seen"]} seen @param {boolean} likeliest */
  #nextRoundButton(who, seen, likeliest) {
    const end = () => this.#send(() => nextRoundCommand(who, seen));
    return button(t("panel.nextRound"), end, { className: likeliest ? "gb-suggested" : "" });
  }

  /** @param {Wire.Undoable} undo */
  #undoButton({ title, entry }) {
    const undo = () => this.#send(() => ({ type: "undo", entry }));
    return button(t("panel.undo", { title }), undo, { name: "undo", className: "gb-gives-up" });
  }

  /** @param {string} words */
  #say(words, isPassing = false) {
    this.#alert.textContent = words;
    this.#alertIsPassing = isPassing;
  }

  /** @param {() => Command} build */
  async #send(build, { waits = false } = {}) {
    // A click that takes the focus from a form comes just after that form's own command.
    while (this.#busy && (waits || this.#isSaving)) await this.#busy;
    if (this.#busy) return false;
    this.#isSaving = waits;
    return (this.#busy = this.#carryOut(build));
  }

  /** @param {() => Command} build */
  async #carryOut(build) {
    this.element.ariaBusy = "true";
    this.#say("");
    try {
      this.#say(await submit(this.#host.ask, build()));
      return true;
    } catch (error) {
      this.#say(explain(error), isAway(error));
      return false;
    } finally {
      await this.refresh();
      this.#busy = null;
      this.element.ariaBusy = null;
    }
  }
}

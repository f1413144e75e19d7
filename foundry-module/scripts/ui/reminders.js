// What is due from this user's wrestlers in a combat.
import { t } from "../portable/text.js";
import { button, div, el, redrawIfChanged } from "../portable/ui/dom.js";
import { naming } from "../portable/ui/pointing.js";
import { combatOf, hasTurn } from "../world/combats.js";
import { nameOf, tokenOf } from "../world/documents.js";
import { board } from "../world/saved-state.js";
import { openPanel } from "./panel-window.js";
import { plays, turnMoves } from "./turn-moves.js";

/** @typedef {{uuid: string, text: string, hasTurn: boolean}} Due */

/** @returns {Due[]} */
function dueNow() {
  return Object.entries(board.get().wrestlers).flatMap(([uuid, { reminders }]) => {
    const [token, text] = [tokenOf(uuid), reminders.join(" ")];
    const isDue = token && text && combatOf(token) && plays(uuid);
    return isDue ? [{ uuid, text, hasTurn: hasTurn(token) }] : [];
  });
}

/** @param {string} uuid */
function openFor(uuid) {
  tokenOf(uuid)?.object?.control({ releaseOthers: true });
  return openPanel();
}

/** @param {Due} due */
const onHisTurn = ({ uuid, text }) =>
  div(
    "gb-prompt gb-due",
    el("p", {}, naming(el("b", {}, t("turn", { name: nameOf(uuid) })), uuid), ` ${text}`),
    button(t("panel.open"), () => openFor(uuid)),
    turnMoves(uuid),
  );

/** @param {Due} due */
const opener = ({ uuid }) =>
  naming(
    button(nameOf(uuid), () => openFor(uuid)),
    uuid,
  );

/** Returns a list item for each reminder, with the wrestlers who have it. @param {Due[]} due */
const listed = (due) =>
  [...Map.groupBy(due, ({ text }) => text)].map(([text, alike]) =>
    el("li", {}, ...alike.map(opener), text),
  );

export class Reminders {
  #turns = div("");
  #heading = el("summary", {}, t("prompt.dueThisRound"));
  #list = el("ul");
  /** The reminders of those whose turn it is not. Under side initiative, that is most wrestlers. */
  #others = el(
    "details",
    { className: "gb-prompt gb-others-due", open: true },
    this.#heading,
    this.#list,
  );
  element = el("div", { role: "status" }, this.#turns);

  draw() {
    const due = dueNow();
    const turns = due.filter((each) => each.hasTurn);
    const others = due.filter((each) => !each.hasTurn);
    redrawIfChanged(this.#turns, turns, () => turns.map(onHisTurn));
    redrawIfChanged(this.#list, others, () => listed(others));
    if (!others.length) this.#others.remove();
    else if (!this.#others.isConnected) this.element.append(this.#others);
  }
}

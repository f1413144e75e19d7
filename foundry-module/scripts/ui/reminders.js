// What is due from this user's wrestlers in a combat.
import { t } from "../portable/text.js";
import { button, div, el, redrawIfChanged } from "../portable/ui/dom.js";
import { naming } from "../portable/ui/pointing.js";
import { nameOf, tokenOf } from "../world/documents.js";
import { board } from "../world/saved-state.js";
import { openPanel } from "./panel-window.js";
import { plays, turnMoves } from "./turn-moves.js";

/** @typedef {{uuid: string, text: string, hasTurn: boolean}} Due */

/** @returns {Due[]} */
function dueNow() {
  const started = game.combats.filter((combat) => combat.started);
  const active = started.filter((combat) => combat.active);
  const combats = active.length ? active : started;
  const listed = combats.flatMap(({ combatants }) =>
    combatants.contents.flatMap((c) => c.token ?? []),
  );
  // A tracker may list only one token of each side, so all on its scenes count.
  const scenes = new Set(listed.flatMap(({ parent }) => parent ?? []));
  const tokens = [...listed, ...[...scenes].flatMap((scene) => scene.tokens.contents)];
  return [...new Set(tokens.map(({ uuid }) => uuid))].flatMap((uuid) => {
    const text = board.get().wrestlers[uuid]?.reminders.join(" ");
    const hasTurn = combats.some(({ combatant }) => combatant?.token?.uuid === uuid);
    return text && plays(uuid) ? [{ uuid, text, hasTurn }] : [];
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

/** @param {Due[]} due Those from whom the same is due share a line. */
const listed = (due) =>
  [...Map.groupBy(due, ({ text }) => text)].map(([text, alike]) =>
    el("li", {}, ...alike.map(opener), text),
  );

export class Reminders {
  #turns = div("");
  #heading = el("summary", {}, t("prompt.dueThisRound"));
  #list = el("ul");
  /** Under side initiative the tracker never steps onto most wrestlers, so all are listed. */
  #others = el(
    "details",
    { className: "gb-prompt gb-others-due", open: true },
    this.#heading,
    this.#list,
  );
  element = el("div", { role: "status" }, this.#turns);

  draw() {
    const due = dueNow();
    const turns = due.filter(({ hasTurn }) => hasTurn);
    const others = due.filter(({ hasTurn }) => !hasTurn);
    redrawIfChanged(this.#turns, turns, () => turns.map(onHisTurn));
    redrawIfChanged(this.#list, others, () => listed(others));
    if (!others.length) this.#others.remove();
    else if (!this.#others.isConnected) this.element.append(this.#others);
  }
}

// The strip at the top of the map: waiting questions, and what is due on a wrestler's turn.
import { surfaceFor } from "../canvas/pick-landing.js";
import { t } from "../core/text.js";
import { button, div, el, redraw } from "../core/ui/dom.js";
import { PromptList } from "../core/ui/prompts.js";
import { ask, isDM, myPrompts, onChange } from "../link/bridge-client.js";
import { notify, warn } from "../notify.js";
import { nameOf, owns, tokenOf } from "../world/documents.js";
import { board } from "../world/saved-state.js";
import { openPanel } from "./panel-window.js";

/** The reminders of this user's wrestlers whose turn it is. */
function dueNow() {
  return game.combats.contents.flatMap((combat) => {
    const uuid = (combat.started && combat.combatant?.token?.uuid) || "";
    const due = board.get().wrestlers[uuid]?.reminders ?? [];
    return due.length && owns(game.user, uuid) ? [{ uuid, text: due.join(" ") }] : [];
  });
}

/** @param {{uuid: string, text: string}} due */
function reminder({ uuid, text }) {
  const open = () => {
    tokenOf(uuid)?.object?.control({ releaseOthers: true });
    return openPanel();
  };
  return div(
    "gb-prompt gb-due",
    el("p", {}, el("b", {}, t("turn", { name: nameOf(uuid) })), ` ${text}`),
    button(t("panel.open"), open),
  );
}

/** Lists this user's holds when the world opens, since the last game may be a week ago. */
function recallHolds() {
  const holds = Object.entries(board.get().wrestlers).flatMap(([holder, standing]) =>
    standing.holds
      .filter(({ target }) => owns(game.user, holder) || owns(game.user, target))
      .map(({ target, label }) =>
        t("stillHolds", { holder: nameOf(holder), target: nameOf(target), label }),
      ),
  );
  if (holds.length) notify("info", holds.join(" "), { permanent: game.user.isGM });
}

export function showPromptBar() {
  const prompts = new PromptList({ ask, isDM, surfaceFor, warn });
  const reminders = el("div", { role: "status" });
  document.body.append(
    el("aside", { className: "gb-tray", ariaLabel: t("tray") }, prompts.element, reminders),
  );

  let drawn = "";
  const draw = () => {
    prompts.show(myPrompts());
    const due = dueNow();
    const json = JSON.stringify(due);
    if (json === drawn) return;
    drawn = json;
    redraw(reminders, ...due.map(reminder));
  };
  onChange(draw);
  Hooks.on("updateCombat", draw);
  Hooks.on("deleteCombat", draw);
  draw();
  recallHolds();
}

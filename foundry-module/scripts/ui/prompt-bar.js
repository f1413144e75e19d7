// The strip at the top of the map: questions, whom the table waits for, and what is due.
import { surfaceFor } from "../canvas/pick-landing.js";
import { nextRoundCommand, submitOrWarn } from "../portable/panel/orders.js";
import { t } from "../portable/text.js";
import { button, cross, div, el, redrawIfChanged } from "../portable/ui/dom.js";
import { PromptList } from "../portable/ui/prompts.js";
import {
  ask,
  countedAgo,
  isDM,
  myPrompts,
  onChange,
  othersAsked,
  roundDue,
} from "../link/bridge-client.js";
import { warn } from "../notify.js";
import { nameOf, owns } from "../world/documents.js";
import { board } from "../world/saved-state.js";
import { Reminders } from "./reminders.js";

const TRACKER_HOOKS = /** @type {const} */ ([
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
  "renderCombatTracker",
]);

/** @param {Wire.RoundDue} due */
function nextRound({ text, who, revision }) {
  const end = () => submitOrWarn(ask, () => nextRoundCommand(who, { [who]: revision }), warn);
  return div("gb-prompt gb-due", el("p", {}, text), button(t("prompt.nextRound"), end));
}

/** Returns this user's holds, each in words. */
const myHolds = () =>
  Object.entries(board.get().wrestlers).flatMap(([holder, standing]) =>
    standing.holds
      .filter(({ target }) => owns(game.user, holder) || owns(game.user, target))
      .map(({ target, label }) =>
        t("stillHolds", { holder: nameOf(holder), target: nameOf(target), label }),
      ),
  );

/** @type {PromptList | undefined} */
let list;
/** Returns the tray's list of prompts, which keeps an answer while the GM or the bridge is away. */
export const promptList = () => (list ??= new PromptList({ ask, isDM, surfaceFor, warn }));

export function showPromptBar() {
  const prompts = promptList();
  const [waits, reminders] = [el("div", { role: "status" }), new Reminders()];
  const parts = [prompts.element, waits, reminders.element];
  document.body.append(el("aside", { className: "gb-tray", ariaLabel: t("tray") }, ...parts));

  // The last game may be a week ago, so the holds that it left are listed until they change.
  let recalled = myHolds();
  const dismiss = () => {
    recalled = [];
    draw();
  };
  const draw = () => {
    if (recalled.length) recalled = myHolds().filter((hold) => recalled.includes(hold));
    prompts.show(myPrompts(), countedAgo());
    reminders.draw();
    const [asked, due] = [othersAsked(), roundDue()];
    redrawIfChanged(waits, [asked, due, recalled], () => [
      ...asked.map(({ text }) => div("gb-prompt gb-wait", text)),
      due && nextRound(due),
      recalled.length > 0 &&
        div("gb-prompt gb-recalled", el("p", {}, recalled.join(" ")), cross(t("dismiss"), dismiss)),
    ]);
  };
  onChange(draw);
  for (const hook of TRACKER_HOOKS) Hooks.on(hook, draw);
  draw();
}

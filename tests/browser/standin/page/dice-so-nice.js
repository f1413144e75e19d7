// Dice So Nice hides a message that has rolls until its dice stop. Here the test stops them.
import { chatLog } from "./chat.js";
import { session } from "./connection.js";
import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";

const rolling = new Set();

export function landDice() {
  for (const message of rolling) {
    rolling.delete(message);
    message._dice3danimating = undefined;
    const wasAtBottom = chatLog.isAtBottom;
    const entry = chatLog.element.querySelector(`[data-message-id="${message.id}"]`);
    entry?.classList.remove("dsn-hide");
    Hooks.callAll("diceSoNiceRollComplete", message.id);
    if (wasAtBottom) chatLog.scrollBottom();
  }
}

function install() {
  Hooks.on("createChatMessage", (message) => {
    if (!message.isContentVisible || !message.rolls.some((roll) => roll.dice.length)) return;
    message._dice3danimating = true;
    rolling.add(message);
  });
  Hooks.on("renderChatMessageHTML", (message, html) => {
    html.classList.toggle("dsn-hide", rolling.has(message));
  });
  return strict("game.dice3d", {
    /** As in most of its releases, this never resolves for a message that is not rolling. */
    waitFor3DAnimationByMessageID: (id) =>
      new Promise((resolve) => {
        Hooks.on("diceSoNiceRollComplete", (landed) => landed === id && resolve(true));
      }),
  });
}

export const dice3d = session.diceSoNice ? install() : undefined;

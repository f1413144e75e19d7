// Chat messages, and the log that shows them.
import { session } from "./connection.js";
import { watch, world } from "./database.js";
import { define, Document, LEVEL } from "./document.js";
import { Hooks } from "./hooks.js";
import { cleanHTML, el, enrich } from "./html.js";
import { Roll } from "./roll.js";
import { fail, strict } from "./strict.js";

const log = document.querySelector(".chat-log");

const scroller = document.querySelector("#chat");

export const overflow = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

/** It scrolls once, when a message is posted, and not when one grows afterwards. */
export const chatLog = strict("ui.chat", {
  element: scroller,
  /** As in Foundry, a flag that only scrolling changes. */
  isAtBottom: true,
  async scrollBottom() {
    scroller.scrollTop = scroller.scrollHeight;
    chatLog.isAtBottom = true;
  },
});

let lastTop = 0;
scroller.addEventListener("scroll", () => {
  if (overflow() < 2) chatLog.isAtBottom = true;
  else if (scroller.scrollTop < lastTop) chatLog.isAtBottom = false;
  lastTop = scroller.scrollTop;
});

export class ChatMessage extends Document {
  _dice3danimating;

  static async create(data, options) {
    return super.create(
      { author: session.userId, timestamp: Date.now(), ...storable(data) },
      options,
    );
  }

  [LEVEL](user) {
    return user === this.author ? 3 : 0;
  }

  get author() {
    return world.get("User").get(this._source.author) ?? null;
  }
  get rolls() {
    return this._source.rolls.map((json) => Roll.fromData(JSON.parse(json)));
  }

  /** Only a matter of display: every whisper reaches every browser. */
  get isContentVisible() {
    const author = this.blind ? [] : [this._source.author];
    return !this.whisper.length || [...this.whisper, ...author].includes(session.userId);
  }

  async update(changes, options) {
    return super.update(storable(changes), options);
  }
}
define("ChatMessage", ChatMessage, [
  "content",
  "whisper",
  "speaker",
  "type",
  "system",
  "flavor",
  "blind",
  "timestamp",
  "_stats",
]);

function storable({ content, rolls, ...rest }) {
  if (rolls?.some((roll) => !(roll instanceof Roll) || roll.total === undefined)) {
    fail("The rolls of a chat message must be evaluated Roll objects");
  }
  return {
    ...rest,
    ...(content !== undefined && { content: cleanHTML(content) }),
    ...(rolls && { rolls: rolls.map((roll) => JSON.stringify(roll)) }),
  };
}

const entryOf = (message) => log.querySelector(`[data-message-id="${message.id}"]`);

function render(message) {
  if (!message.isContentVisible && !message.rolls.length) return entryOf(message)?.remove();
  const innerHTML = message.isContentVisible ? message.content : "Privately rolled some dice";
  const sender = message.speaker.alias ?? message.author?.name ?? "";
  const html = el(
    "li",
    { className: "chat-message message" },
    el(
      "header",
      { className: "message-header" },
      el("h4", { className: "message-sender" }, sender),
    ),
    enrich(el("div", { className: "message-content", innerHTML })),
  );
  html.dataset.messageId = message.id;
  html.classList.toggle("whisper", message.whisper.length > 0);

  // The element is not in the page yet when the hook sees it.
  const context = strict("context", { message: message.toObject(), user: game.user });
  Hooks.callAll("renderChatMessageHTML", message, html, context);
  const old = entryOf(message);
  if (old) return old.replaceWith(html);
  log.append(html);
  if (chatLog.isAtBottom || message.author === game.user) chatLog.scrollBottom();
}

export function renderChatLog() {
  world.get("ChatMessage").forEach(render);
  watch((action, message) => {
    if (!(message instanceof ChatMessage)) return;
    if (action === "delete") entryOf(message)?.remove();
    else queueMicrotask(() => render(message)); // After the createChatMessage hook.
  });
}

// Draws cards in the chat log: the DM's view for a paired GM, and the next moves under the latest.
import { ID } from "../constants.js";
import { explain } from "../portable/problem.js";
import { cardElement } from "../portable/ui/card.js";
import { div, unpressed } from "../portable/ui/dom.js";
import { drawNextMoves } from "../portable/panel/next-moves.js";
import { ask, isDM, onChange } from "../link/bridge-client.js";
import { languageLoaded } from "../link/table-language.js";
import { warn } from "../notify.js";
import { picturesOf } from "../world/post-card.js";
import { answersTo } from "./card-answers.js";
import { menusUnder } from "./turn-moves.js";

const GATHER_MS = 40;
const CARDS_A_REQUEST = 200;
/** How many of the last messages are searched for a card to offer moves under. */
const RECENT_MESSAGES = 50;

/**
 * Cards that still show the public view to a GM.
 * @type {{id: string, fill: (card: Wire.Card) => void}[]}
 */
let awaitingDMView = [];
/**
 * The slots for next moves. A message has several if it is on screen more than once.
 * @type {{id: string, slot: HTMLElement}[]}
 */
let slots = [];
let generation = 0;

/** Keeps the log at its end as a card grows. Foundry scrolls only when a message is posted. */
const growth = new ResizeObserver(() => {
  const log = /** @type {any} */ (ui.chat); // The public types lack its members.
  if (log.isAtBottom) log.scrollBottom();
});

/** @param {ChatMessage.Implementation} message @returns {CardFlags | undefined} */
function flagsOf(message) {
  const forged = message.author && !message.author.isGM;
  const flags = /** @type {CardFlags | undefined} */ (message.flags[ID]);
  return flags?.card && !forged ? flags : undefined;
}

/** @param {Wire.Card} whole @param {CardFlags} posted */
function dmView(whole, { undone, pictures: kept = [] }) {
  const live = picturesOf(whole, { evenHidden: true });
  const pictures = live.map((picture, index) => kept[index] || picture);
  return cardElement(whole, undone, pictures);
}

async function fillDMViews() {
  while (isDM() && awaitingDMView.length) {
    const batch = awaitingDMView.splice(0, CARDS_A_REQUEST);
    const cards = await ask({ type: "read_cards", ids: batch.map(({ id }) => id) }).catch(explain);
    if (typeof cards === "string") return void (awaitingDMView = [...batch, ...awaitingDMView]);
    for (const { id, fill } of batch) if (cards.by_id[id]) fill(cards.by_id[id]);
  }
}

async function offerNextMoves() {
  const current = ++generation;
  const cards = game.messages.contents
    .slice(-RECENT_MESSAGES)
    .filter((message) => flagsOf(message) && message.isContentVisible);
  const last = cards.map(flagsOf).findLast((flags) => flags?.resolved || flags?.several?.length);
  const latest = cards.at(-1)?.id;
  for (const { id, slot } of slots) if (id !== latest) slot.replaceChildren();
  slots = slots.filter(({ id }) => id === latest);
  const menus = last ? await menusUnder(last) : [];
  await Promise.all(slots.map(({ slot }) => unpressed(slot)));
  if (current !== generation) return;
  for (const { id, slot } of slots) if (id === latest) drawNextMoves(slot, menus, ask, warn);
}

/** @param {Wire.Resolved[]} moves @param {ChatMessage.Implementation} message */
function announce(moves, message) {
  if (!message.isContentVisible) return;
  for (const move of moves) Hooks.callAll(`${ID}.move`, { ...move }, message);
}

export function registerChatCards() {
  const refresh = foundry.utils.debounce(() => {
    if (!game.ready) return;
    fillDMViews();
    offerNextMoves();
  }, GATHER_MS);
  onChange(refresh);
  for (const hook of /** @type {const} */ ([
    "ready",
    "controlToken",
    "updateToken",
    "userConnected",
  ])) {
    Hooks.on(hook, () => refresh());
  }

  Hooks.on("renderChatMessageHTML", async (message, html) => {
    const flags = flagsOf(message);
    if (!flags || !message.isContentVisible) return;
    await languageLoaded();
    const id = String(message.id);
    const [card, slot] = [cardElement(flags.card, flags.undone, flags.pictures), div("gb-offers")];
    const content = div("gb-chat", card, answersTo(id), slot);
    html.querySelector(".message-content")?.replaceChildren(content);
    growth.observe(content);
    slots.push({ id, slot });
    if (game.user.isGM) {
      awaitingDMView.push({ id, fill: (whole) => card.replaceWith(dmView(whole, flags)) });
    }
    refresh();
  });

  Hooks.on("createChatMessage", (message) => {
    const { resolved, several = [] } = flagsOf(message) ?? {};
    announce(resolved ? [resolved] : several, message);
  });
  Hooks.on("updateChatMessage", (message, changes) => {
    const hasGrown = foundry.utils.getProperty(changes, `flags.${ID}.several`);
    if (hasGrown) announce(flagsOf(message)?.several ?? [], message);
  });
}

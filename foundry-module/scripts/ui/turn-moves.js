// Chooses whose next moves this user is offered outside the panel.
import { drawNextMoves, menuFor, menusAfter } from "../portable/panel/next-moves.js";
import { div, unpressed } from "../portable/ui/dom.js";
import { ask, onChange } from "../link/bridge-client.js";
import { warn } from "../notify.js";
import { owns } from "../world/documents.js";
import { board } from "../world/saved-state.js";

/** Whether this user moves a token. A GM leaves it to a player who is here. @param {string} uuid */
export const plays = (uuid) =>
  owns(game.user, uuid) &&
  !(game.user.isGM && game.users.some((user) => user.active && !user.isGM && owns(user, uuid)));

/**
 * The slots in the tray, and whose moves each shows.
 * @type {Map<HTMLElement, string>}
 */
const slots = new Map();
let generation = 0;

async function fillSlots() {
  const current = ++generation;
  for (const [slot, uuid] of slots) {
    if (!slot.isConnected) {
      slots.delete(slot);
      continue;
    }
    const menus = await menuFor(ask, uuid);
    await unpressed(slot);
    if (current !== generation) return;
    drawNextMoves(slot, menus, ask, warn);
  }
}

/**
 * Returns an element that keeps showing this wrestler's next moves, for as long as it is on the
 * page.
 * @param {string} uuid
 */
export function turnMoves(uuid) {
  const slot = div("gb-turn-moves");
  slots.set(slot, uuid);
  onChange(fillSlots);
  queueMicrotask(fillSlots);
  return slot;
}

/**
 * Returns a token that might help, if the last move left a hold: the selected, or a player's own.
 * @param {Wire.Resolved} last
 */
function onlookerOf({ who, target }) {
  const { wrestlers } = board.get();
  if (!canvas.ready || ![who, target].some((end) => wrestlers[end]?.holds.length)) return undefined;
  const his = game.user.isGM ? [] : (canvas.scene?.tokens.contents ?? []);
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  return [...selected, ...his].find(({ uuid }) => owns(game.user, uuid))?.uuid;
}

/**
 * Returns the menus to offer under a card. After several moves at once, a player gets those of his
 * own wrestlers, and the DM gets none, as he has the overview.
 * @param {CardFlags} card The latest that has a move on it.
 */
export async function menusUnder({ resolved }) {
  const isMine = (/** @type {string} */ uuid) => owns(game.user, uuid);
  if (resolved) return menusAfter(ask, resolved, isMine, onlookerOf(resolved));
  const ends = Object.entries(board.get().wrestlers).flatMap(([holder, { holds }]) =>
    holds.flatMap(({ target }) => [holder, target]),
  );
  const mine = game.user.isGM ? [] : [...new Set(ends)].filter(isMine);
  return (await Promise.all(mine.map((uuid) => menuFor(ask, uuid)))).flat();
}

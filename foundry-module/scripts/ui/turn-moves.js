// Whose next moves this user is offered outside the panel.
import { drawNextMoves, menuFor } from "../core/panel/next-moves.js";
import { div } from "../core/ui/dom.js";
import { ask, onChange } from "../link/bridge-client.js";
import { warn } from "../notify.js";
import { owns } from "../world/documents.js";
import { board } from "../world/saved-state.js";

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
    if (current !== generation) return;
    drawNextMoves(slot, menus, ask, warn);
  }
}

/**
 * An element that keeps showing this wrestler's next moves, for as long as it is on the page.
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
 * Who might help, if the last move left a hold: the selected token, or a player's own.
 * @param {Wire.Resolved} last
 */
export function onlookerOf({ who, target }) {
  const { wrestlers } = board.get();
  if (!canvas.ready || ![who, target].some((end) => wrestlers[end]?.holds.length)) return undefined;
  const his = game.user.isGM ? [] : (canvas.scene?.tokens.contents ?? []);
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  return [...selected, ...his].find(({ uuid }) => owns(game.user, uuid))?.uuid;
}

// The bridge's advice, as one-click buttons under the latest card and in the tray.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { div, el, redrawIfChanged, span } from "../ui/dom.js";
import { naming } from "../ui/pointing.js";
import { moveButtons } from "./moves.js";
import { commandFor, partPicker, submitOrWarn } from "./orders.js";

/**
 * @param {Ask} ask
 * @param {string} who
 * @returns {Promise<Wire.Menu[]>} Empty if it cannot be had just now.
 */
export async function menuFor(ask, who, target = "") {
  const menu = await ask({ type: "look", who, target }).catch(explain);
  return typeof menu === "string" ? [] : [menu];
}

/**
 * Returns a menu for each end of the last move that this user owns, and one for an onlooker.
 * @param {Ask} ask
 * @param {Wire.Resolved} last
 * @param {(uuid: string) => boolean} owns
 * @param {string} [onlooker] Some other token of this user's.
 */
export async function menusAfter(ask, { who, target }, owns, onlooker) {
  const ends = [
    [who, target],
    [target, who],
  ].filter(([mover]) => mover && owns(mover));
  const looksOn = onlooker && target && ![who, target].includes(onlooker);
  if (looksOn) ends.push([onlooker, target]);
  return (await Promise.all(ends.map(([mover, foe]) => menuFor(ask, mover, foe)))).flat();
}

/**
 * Scrolls the log to the slot. `scrollIntoView` would also shift the rest of Foundry's page.
 * @param {HTMLElement} slot
 */
function scrollLogTo(slot) {
  let log = slot.parentElement;
  while (log && !["auto", "scroll"].includes(getComputedStyle(log).overflowY)) {
    log = log.parentElement;
  }
  const below = slot.getBoundingClientRect().bottom - (log?.getBoundingClientRect().bottom ?? 0);
  if (log && below > 0) log.scrollTop += below;
}

/**
 * @param {HTMLElement} slot
 * @param {Wire.Menu[]} menus
 * @param {Ask} ask
 * @param {(message: string) => void} warn
 */
export function drawNextMoves(slot, menus, ask, warn) {
  const row = (/** @type {Wire.Menu} */ menu) => {
    const act = async (/** @type {Wire.Choice} */ choice) => {
      if (slot.ariaBusy) return;
      slot.ariaBusy = "true";
      await submitOrWarn(ask, () => commandFor(menu, choice), warn);
      slot.ariaBusy = null;
    };
    const likely = menu.choices.filter(({ suggested }) => suggested);
    const ariaLabel = t("card.next", { name: menu.who.name });
    return (
      likely.length > 0 &&
      el(
        "div",
        { className: "gb-next", role: "group", ariaLabel },
        naming(span("gb-quiet", ariaLabel), menu.who.uuid),
        partPicker(menu, likely),
        div("gb-row", ...moveButtons(likely, act)),
      )
    );
  };
  const { top } = slot.getBoundingClientRect();
  const wasInView = top > 0 && top <= innerHeight;
  const isNew = redrawIfChanged(slot, menus, () => menus.map(row));
  // The chat log has scrolled to its end already, before the card grew.
  if (isNew && wasInView) scrollLogTo(slot);
}

// The likely next moves, as one-click buttons under the latest card.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, redraw, span } from "./dom.js";

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * @param {Ask} ask
 * @param {Wire.Resolved} last
 * @param {(uuid: string) => boolean} owns
 * @returns {Promise<Wire.Menu[]>} One for each end of the last move that this user owns.
 */
export async function menusAfter(ask, { who, target }, owns) {
  const ends = [
    [who, target],
    [target, who],
  ].filter(([mover]) => mover && owns(mover));
  const asked = ends.map(([mover, foe]) => ask({ type: "look", who: mover, target: foe }));
  // A menu that cannot be had just now is simply not offered.
  const menus = await Promise.all(asked.map((menu) => menu.catch((error) => void explain(error))));
  return menus.filter((menu) => menu !== undefined);
}

/**
 * @param {HTMLElement} slot
 * @param {Wire.Menu[]} menus
 * @param {Ask} ask
 * @param {(message: string) => void} warn
 */
export function drawNextMoves(slot, menus, ask, warn) {
  // A button that is replaced under a pressed mouse would lose the click.
  const json = JSON.stringify(menus);
  if (drawn.get(slot) === json) return;
  drawn.set(slot, json);
  const rows = menus.map(({ who, choices, seen }) => {
    const buttons = choices
      .filter((choice) => choice.suggested)
      .map(({ label, hint, order }) => {
        const act = async () => {
          if (slot.ariaBusy) return;
          slot.ariaBusy = "true";
          await ask({ type: "act", order, seen }).catch((error) => warn(explain(error)));
          slot.ariaBusy = null;
        };
        return button(label, act, { title: hint });
      });
    const ariaLabel = t("card.next", { name: who.name });
    return (
      buttons.length > 0 &&
      el(
        "div",
        { className: "gb-next", role: "group", ariaLabel },
        span("gb-quiet", ariaLabel),
        div("gb-row", ...buttons),
      )
    );
  });
  const { top } = slot.getBoundingClientRect();
  const wasInView = top > 0 && top <= innerHeight;
  redraw(slot, ...rows);
  // The chat log has scrolled to its end already, before the card grew.
  if (wasInView) slot.scrollIntoView({ block: "nearest" });
}

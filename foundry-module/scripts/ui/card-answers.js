// Puts the answers to a question under the card that raised it. The tray has them too.
import { button, div, redrawIfChanged } from "../portable/ui/dom.js";
import { myPrompts, onChange } from "../link/bridge-client.js";
import { promptList } from "./prompt-bar.js";

const MOST_SLOTS = 50;

/** @typedef {{id: string, element: HTMLElement}} Slot */

/** @param {Slot} slot */
function draw(slot) {
  const prompt = myPrompts().find(({ card }) => card === slot.id);
  const { id = "", options = [], default: usual } = prompt ?? {};
  slot.element.hidden = !options.length;
  redrawIfChanged(slot.element, [id, options, usual], () =>
    options.map((option) =>
      button(option.label, () => prompt && promptList().answer(prompt, option), {
        className: option.choice === usual ? "gb-suggested" : "",
      }),
    ),
  );
}

/** @type {Slot[]} */
let slots = [];
onChange(() => slots.forEach(draw));

/** Returns a row of buttons for a card's question, and keeps it current. @param {string} id */
export function answersTo(id) {
  const slot = { id, element: div("gb-row gb-answers") };
  slots = [...slots, slot].slice(-MOST_SLOTS);
  draw(slot);
  return slot.element;
}

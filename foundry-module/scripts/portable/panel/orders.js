// The one way in which a click becomes a command, in the panel, under a card or in the tray.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { field, select } from "../ui/dom.js";
import { TypedDiceForm } from "./dm/forms.js";

/** @typedef {Pick<Wire.Menu, "seen" | "parts" | "part_labels">} Source */

/** @type {TypedDiceForm | undefined} */
let form;
let chosenPart = "";

/** Returns the form for the DM's typed dice. A player is never shown it, so his stays empty. */
export const typedDiceForm = () => (form ??= new TypedDiceForm());

/** @param {Source} menu */
const partIn = ({ parts }) => (parts.includes(chosenPart) ? chosenPart : parts[0]);

/**
 * Returns a picker for the body part, if any of these choices names one. All pickers stay in step.
 * @param {Source} menu
 * @param {Wire.Choice[]} choices
 */
export function partPicker(menu, choices) {
  if (!choices.some((choice) => choice.names_part)) return null;
  const { parts, part_labels: labels } = menu;
  const picker = select(
    "part",
    parts.map((part) => [part, labels[part] ?? part]),
    partIn(menu),
  );
  picker.className = "gb-part";
  picker.onchange = () => {
    chosenPart = picker.value;
    for (const other of document.querySelectorAll("select.gb-part")) {
      Object.assign(other, { value: chosenPart });
    }
  };
  return field(t("panel.part"), picker);
}

/**
 * Returns the command for a clicked choice. Throws a Problem if the typed dice are unreadable.
 * @param {Source} menu
 * @param {Wire.Choice} choice
 * @returns {Wire.Act | Wire.ActEach}
 */
export function commandFor(menu, { order, each = [], names_part: namesPart }, forced = false) {
  const filled = (/** @type {Wire.Order} */ plain) =>
    namesPart ? { ...plain, part: partIn(menu) } : plain;
  const rest = { seen: menu.seen, overruling: typedDiceForm().read(forced) };
  const [first, ...others] = each.map(filled);
  return first
    ? { type: "act_each", orders: [first, ...others], ...rest }
    : { type: "act", order: filled(order), ...rest };
}

/**
 * Returns the typed dice, for a round's end that comes from the tracker.
 * @param {(message: string) => void} warn Told if they cannot be read.
 */
export function typedDice(warn) {
  try {
    const typed = Object.entries(typedDiceForm().read(false)?.dice ?? {});
    return Object.fromEntries(typed.filter(([, faces]) => faces.length));
  } catch (error) {
    warn(explain(error));
    return {};
  }
}

/** @param {string} who @param {Wire.Menu["seen"]} seen @returns {Wire.NextRound} */
export function nextRoundCommand(who, seen) {
  const { dice } = typedDiceForm().read(false) ?? {};
  return { type: "next_round", who, seen, dice };
}

/**
 * Returns the command for a clicked answer. Throws a Problem if the typed dice are unreadable.
 * @param {string} prompt
 * @param {Wire.Option} option
 * @returns {Wire.Answer}
 */
export function answerCommand(prompt, { choice, rolls }) {
  const overruling = rolls && typedDiceForm().read(false);
  return { type: "answer", prompt, choice, ...(overruling && { overruling }) };
}

/**
 * Sends a command, and clears the typed dice if they went with it.
 * @param {Ask} ask
 * @param {Command} command
 * @returns {Promise<string>} Whatever the bridge had to remark.
 */
export async function submit(ask, command) {
  const result = /** @type {Result | null} */ (await ask(command));
  if ("overruling" in command || command.type === "next_round") typedDiceForm().reset();
  return result?.type === "remark" ? result.text : "";
}

/**
 * Sends a command from outside the panel, and shows any refusal or remark as a warning.
 * @param {Ask} ask
 * @param {() => Command} build
 * @param {(message: string) => void} warn
 */
export async function submitOrWarn(ask, build, warn) {
  try {
    const remark = await submit(ask, build());
    if (remark) warn(remark);
  } catch (error) {
    warn(explain(error));
  }
}

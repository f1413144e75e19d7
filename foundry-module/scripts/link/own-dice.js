// A player's own d20s. Foundry rolls them, so his dice configuration says where they come from.
import { Problem } from "../portable/problem.js";
import { t } from "../portable/text.js";

/** @param {number} count @returns {Promise<number[]>} */
async function rollD20s(count) {
  const roll = new Roll(`${count}d20`);
  // Foundry rolls at random for a window that is closed, and tells only by submitting no form.
  let isWaiting = false;
  const hook = Hooks.on("renderRollResolver", (resolver, form) => {
    if (resolver.roll !== roll) return;
    isWaiting = true;
    form.addEventListener("submit", () => (isWaiting = false), { capture: true });
  });
  try {
    await roll.evaluate();
  } finally {
    Hooks.off("renderRollResolver", hook);
  }
  if (isWaiting) throw new Problem("refused", t("ownDice.closed"));
  return roll.dice[0].results.map(({ result }) => result);
}

/**
 * Sends a player's command, and if the bridge wants his dice, rolls them and sends it again.
 * @param {(command: Command) => Promise<any>} send
 * @param {Command} command
 */
export async function withOwnDice(send, command) {
  const mayRoll = ["act", "act_each", "answer"].includes(command.type) && !game.user.isGM;
  /** @param {Record<string, number[]>} faces */
  const sendWith = (faces) => send(Object.assign({ own_dice: faces }, command));
  /** @type {Result | null} */
  const result = await (mayRoll ? sendWith({}) : send(command));
  if (result?.type !== "dice_wanted") return result;
  /** @type {Record<string, number[]>} */
  const faces = {};
  for (const [who, count] of Object.entries(result.d20s)) faces[who] = await rollD20s(count);
  return sendWith(faces);
}

// Finds out whether a move was saved, when the connection broke before its reply came.
import { pause } from "../portable/pause.js";
import { explain, isAway, Problem } from "../portable/problem.js";
import { CHANGES } from "../portable/rules.js";
import { t } from "../portable/text.js";
import { notify, warn } from "../notify.js";

const ASK_AGAIN_MS = 1000;

/** @param {Command} command @param {unknown} error */
export const isInDoubt = (command, error) =>
  CHANGES.includes(command.type) &&
  command.type !== "answer" && // An answer is kept and sent again.
  error instanceof Problem &&
  ["lost", "silent"].includes(error.code);

/**
 * Tells the user whether his move was saved, once the bridge can say.
 * @param {(command: Command) => Promise<unknown>} send Sends under the move's own id.
 */
export async function findOut(send) {
  for (;;) {
    await pause(ASK_AGAIN_MS);
    try {
      await send({ type: "withdraw" });
      return notify("info", t("problem.saved"));
    } catch (error) {
      if (!isAway(error)) return warn(explain(error));
    }
  }
}

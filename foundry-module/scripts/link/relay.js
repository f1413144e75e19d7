// Carries players' commands over Foundry's socket to the controller, and its replies back.
import { ID } from "../constants.js";
import { Problem } from "../portable/problem.js";
import { t } from "../portable/text.js";

const CHANNEL = `module.${ID}`;
const RESEND_MS = 2500;
const SENDS = 4;
/** How long to wait after a GM's "my bridge is down", in case another of his tabs has it. */
const SECOND_OPINION_MS = 1000;
// One player must not be able to make the bridge hang up on the whole table.
const LONGEST_COMMAND = 8000;
const MOST_A_SECOND = 40;

/** @typedef {{code: string, message: string}} Failure */
/** @typedef {{type: "ask", id: string, command: Command}} Asking */
/**
 * @typedef {{type: "reply", id: string, to: string, result?: unknown, problem?: Failure}} Replying
 */

/** @type {Map<string, (reply: Replying, from: string) => void>} */
const waiting = new Map();
/** @type {Map<string, {second: number, count: number}>} */
const recent = new Map();

/** @param {Asking | Replying} message @param {string[]} recipients */
const emit = (message, recipients) => game.socket.emit(CHANNEL, message, { recipients });

/** @returns {string[]} */
const otherGMs = () =>
  game.users
    .filter((user) => user.isGM && user.active && user.id !== game.user.id)
    .map(({ id }) => id);

export const canRelay = () => otherGMs().length > 0;

/**
 * Sends a command to the controller, again and again until it answers. The id stays the same, and
 * the bridge acts on an id only once.
 * @param {Command} command
 * @param {string} id
 * @returns {Promise<any>}
 */
export function askTheGM(command, id) {
  if (!canRelay()) return Promise.reject(new Problem("no_gm", t("problem.noGM")));
  const { promise, resolve, reject } = Promise.withResolvers();
  let sent = 0;
  const send = () =>
    sent++ < SENDS
      ? emit({ type: "ask", id, command }, otherGMs())
      : reject(new Problem("silent", t("problem.silent")));
  const timer = setInterval(send, RESEND_MS);
  const withoutBridge = new Set();
  waiting.set(id, ({ result, problem }, from) => {
    if (!problem) return resolve(result);
    const refusal = new Problem(problem.code, problem.message);
    if (problem.code !== "offline") return reject(refusal);
    withoutBridge.add(from);
    if (!otherGMs().every((gm) => withoutBridge.has(gm))) return;
    // An earlier send may have reached the bridge before it went.
    const failure = sent > 1 ? new Problem("lost", t("problem.lost")) : refusal;
    setTimeout(() => reject(failure), SECOND_OPINION_MS);
  });
  send();
  return promise.finally(() => {
    clearInterval(timer);
    waiting.delete(id);
  });
}

/** @param {Asking} asking @param {string} userId */
function checkLimits({ command }, userId) {
  const second = Math.floor(Date.now() / 1000);
  const last = recent.get(userId);
  const count = last?.second === second ? last.count + 1 : 1;
  recent.set(userId, { second, count });
  if (count > MOST_A_SECOND) throw new Problem("flooding", t("problem.flooding"));
  if (!command || typeof command !== "object" || JSON.stringify(command).length > LONGEST_COMMAND) {
    throw new Problem("malformed", t("problem.malformed"));
  }
}

/**
 * @param {object} gm
 * @param {() => "controller" | "standing by" | "offline"} gm.role
 * @param {(id: string, command: Command, from: User.Implementation) => Promise<unknown>} gm.forward
 */
export function listen({ role, forward }) {
  /** @type {Set<string>} */
  const inFlight = new Set();

  /** @param {Asking} asking @param {User.Implementation} sender */
  async function serve(asking, sender) {
    const [id, to] = [asking.id, String(sender.id)];
    const key = `${to}/${id}`;
    if (role() === "standing by" || inFlight.has(key)) return;
    inFlight.add(key);
    try {
      checkLimits(asking, to);
      if (role() === "offline") throw new Problem("offline", t("problem.offline"));
      emit({ type: "reply", id, to, result: await forward(key, asking.command, sender) }, [to]);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // The player's next send will find the new controller, or hear that there is none.
      if (["lost", "connecting"].includes(error.code)) return;
      const message = error.code === "storage" ? t("problem.storage") : error.message;
      emit({ type: "reply", id, to, problem: { code: error.code, message } }, [to]);
    } finally {
      inFlight.delete(key);
    }
  }

  // Foundry's server appends the sender's id. Nothing in the message itself is trusted for that.
  game.socket.on(
    CHANNEL,
    (/** @type {Asking | Replying | null} */ message, /** @type {string} */ senderId) => {
      const sender = game.users.get(senderId);
      if (!sender || typeof message?.id !== "string" || message.id.length > 100) return;
      if (message.type === "ask" && game.user.isGM) serve(message, sender);
      if (message.type === "reply" && sender.isGM && message.to === game.user.id) {
        waiting.get(message.id)?.(message, senderId);
      }
    },
  );
}

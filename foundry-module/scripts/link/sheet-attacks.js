// Tells the bridge of attacks and spells from the sheets, and of those that are changed or deleted.
import { ID } from "../constants.js";
import { randomId } from "../portable/connection.js";
import { pause } from "../portable/pause.js";
import { isAway, Problem } from "../portable/problem.js";
import { notify } from "../notify.js";
import { noteTargets, noticeOf } from "../world/notices.js";

/** A roll older than this may belong to a round that has since ended. */
const FRESH_MS = 60_000;
const LONGEST_ANIMATION_MS = 10_000;

/** @typedef {ChatMessage.Implementation} Message */
/**
 * @typedef {object} Host
 * @property {() => Wire.Recipe[]} recipes None in any tab but the controller.
 * @property {() => string[]} countedRolls The messages whose rolls the bridge still counts.
 * @property {(command: Wire.Notice | Wire.DropRoll, author?: User.Implementation) => Promise<unknown>} send
 */

/** @param {Message} message */
const isCard = (message) => Boolean(message.getFlag(ID, "card"));

/** Returns the messages since our latest card. Earlier ones may be from before the grapple. */
function sinceLatestCard() {
  const messages = game.messages.contents;
  return messages.slice(messages.findLastIndex(isCard) + 1);
}

/**
 * Reads the server's clock from the stamp of a write. A message's `timestamp` is by its author's
 * clock, and `game.time.serverTime` counts from the launch of the world.
 */
async function serverNow() {
  await game.user.setFlag(ID, "clock", randomId());
  return Number(game.user._stats.modifiedTime);
}

/** @param {Message} message @param {unknown} now By the server's clock. */
const isFresh = ({ _stats }, now) => Number(now) - Number(_stats.createdTime) <= FRESH_MS;

/** Waits for Dice So Nice to finish, or our card would give the roll away. @param {any} message */
async function diceLanded(message) {
  const { dice3d } = /** @type {any} */ (game);
  if (!dice3d) return;
  await pause(0); // Its own hook may come after ours.
  if (!message._dice3danimating) return;
  await Promise.race([
    dice3d.waitFor3DAnimationByMessageID(message.id),
    pause(LONGEST_ANIMATION_MS),
  ]);
}

export class SheetAttacks {
  #host;
  #queue = Promise.resolve();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  watch() {
    Hooks.on("preCreateChatMessage", noteTargets);
    Hooks.on("createChatMessage", (message) => this.#inTurn(() => this.#send(message)));
    Hooks.on("updateChatMessage", (message) =>
      this.#inTurn(async () => {
        // Some modules post a message first, and put the roll in afterwards.
        const isNew =
          isFresh(message, message._stats.modifiedTime) &&
          sinceLatestCard().some(({ id }) => id === message.id);
        if (isNew || this.#host.countedRolls().includes(String(message.id)))
          await this.#send(message);
      }),
    );
    Hooks.on("deleteChatMessage", ({ id }) =>
      this.#inTurn(async () => {
        // Clearing the whole log takes back no roll.
        if (game.messages.size) await this.#drop(String(id));
      }),
    );
  }

  /** Sends what was rolled, changed or deleted while no tab was in control. @param {Promise<void>} resumed */
  catchUp(resumed) {
    const recent = sinceLatestCard();
    this.#inTurn(async () => {
      await resumed;
      const wasCleared = !game.messages.some(isCard);
      for (const id of this.#host.countedRolls()) {
        const message = game.messages.get(id);
        if (message) await this.#send(message);
        else if (!wasCleared) await this.#drop(id);
      }
      const hasRolls = recent.findLast((message) => noticeOf(message, this.#host.recipes()));
      const now = hasRolls ? await serverNow() : Infinity;
      for (const message of recent.filter((each) => isFresh(each, now))) await this.#send(message);
    });
  }

  /**
   * Queues work, since the blows of a routine must arrive in order.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    if (!this.#host.recipes().length || !game.settings.get(ID, "sheet_attacks")) return;
    this.#queue = this.#queue.then(work).catch(reportError);
  }

  /** Reports a message's roll. The bridge counts none twice. @param {Message} message */
  async #send(message) {
    const [id, notice] = [String(message.id), noticeOf(message, this.#host.recipes())];
    // A tab that has lost control has no recipes, and the next one catches up.
    if (!this.#host.recipes().length) return;
    if (!notice || !message.author) return this.#drop(id);
    await diceLanded(message);
    if (game.messages.has(id)) await this.#tell(notice, message.author);
  }

  /** @param {string} message */
  async #drop(message) {
    if (this.#host.countedRolls().includes(message))
      await this.#tell({ type: "drop_roll", message });
  }

  /** @param {Wire.Notice | Wire.DropRoll} command @param {User.Implementation} [author] */
  async #tell(command, author) {
    try {
      await this.#host.send(command, author);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // The next controller catches up on what is lost. A roll for another's token is no attack.
      if (!isAway(error) && error.code !== "forbidden") notify("error", error.message);
    }
  }
}

// The controller's one queue of work: deliveries, reports to the bridge, icons, and the board.
// A Controller serves one socket. When that closes it is stopped, and its queue is dropped.
import { DeliveryLoop } from "../portable/delivery-loop.js";
import { typedDiceForm, typedDice } from "../portable/panel/orders.js";
import { pause } from "../portable/pause.js";
import { Problem } from "../portable/problem.js";
import { t } from "../portable/text.js";
import { notify, warn } from "../notify.js";
import { tableSettings } from "../settings.js";
import { shiftReceipt } from "../world/moves.js";
import { board, savedBookmark } from "../world/saved-state.js";
import { snapshots } from "../world/snapshot.js";
import { apply, manualRemedy, receipt } from "./deliveries.js";
import { Icons } from "./icons.js";
import { WorldChanges } from "./world-changes.js";

/** @import { Connection } from "../portable/connection.js" */
/** @import { BridgeState } from "../portable/bridge-state.js" */

const TRIES = 3;
const RETRY_MS = 1000;
/** How long a step may hang. Foundry never answers a write during which its socket dropped. */
const STALL_MS = 10_000;
/** Long enough for one drag or one sheet edit to finish firing its hooks. */
const GATHER_MS = 25;

export class Controller {
  changes = new WorldChanges();
  icons;

  #connection;
  #bridgeState;
  #paths;
  #loop;
  #stopped = false;
  #resumed = false;
  #hasWork = true;
  /** @type {Promise<void> | null} */
  #working = null;
  #watchdog = 0;
  #sentSettings = "";
  #lastComplaint = "";

  /** @param {Connection} connection @param {BridgeState} bridgeState @param {Wire.Paths} paths */
  constructor(connection, bridgeState, paths) {
    this.#connection = connection;
    this.#bridgeState = bridgeState;
    this.#paths = paths;
    this.icons = new Icons(bridgeState, paths);
    this.#loop = new DeliveryLoop(connection, bridgeState, {
      bookmark: savedBookmark,
      mayContinue: () => this.#mayContinue(),
      apply: (delivery, epoch) => this.#retry(() => apply(delivery, epoch), manualRemedy(delivery)),
      receipt: (each, epoch) => ({ taken: receipt(each, epoch), ...shiftReceipt(each) }),
      // The bridge looks at the token again even if the write changed nothing.
      onAcknowledged: (write) => "token" in write && this.changes.changed(write.token),
    });
    this.idle();
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#watchdog);
  }

  /** @param {string[]} actors The actors whose icons should be checked. */
  wake(...actors) {
    for (const actor of actors) this.icons.unmatched.add(actor);
    this.#hasWork = true;
    this.idle();
  }

  /** Sends the settings ahead of any writes that wait, so that a pause counts at once. */
  configureNow() {
    // The queue sends them again if this fails.
    if (this.#resumed) this.#configure().catch(() => {});
    this.wake();
  }

  /** Starts work after a short wait, so that a burst of hooks makes one report. */
  wakeSoon() {
    this.#hasWork = true;
    setTimeout(() => this.idle(), GATHER_MS);
  }

  /** Resolves when the bridge and the world have caught up with each other, or cannot just now. */
  idle() {
    if (this.#hasWork) this.#working ??= this.#work().finally(() => (this.#working = null));
    return this.#working ?? Promise.resolve();
  }

  async #work() {
    await null; // Let the caller's own hook or message finish first.
    // Each write is a round trip to Foundry's server, and the icons are what players wait for.
    const steps = [this.#configure, this.#matchIcons, this.#deliver, this.#report, this.#publish];
    try {
      while (this.#hasWork && !this.#stopped) {
        this.#hasWork = false;
        for (const step of steps) if (this.#mayContinue()) await step.call(this);
        this.#lastComplaint = "";
      }
    } catch (error) {
      if (this.#stopped) return;
      this.#complain(
        error instanceof Problem ? error.message : t("write.failed", { cause: String(error) }),
      );
      setTimeout(() => this.wake(), RETRY_MS);
    } finally {
      clearTimeout(this.#watchdog);
    }
  }

  /**
   * Whether this controller still runs. Restarts the watchdog, which reconnects if a step hangs.
   */
  #mayContinue() {
    clearTimeout(this.#watchdog);
    if (this.#stopped) return false;
    this.#watchdog = window.setTimeout(() => {
      notify("warn", t("write.stalled"));
      this.#connection.connect();
    }, STALL_MS);
    return true;
  }

  /** @param {string} message */
  #complain(message) {
    if (message !== this.#lastComplaint) notify("error", message);
    this.#lastComplaint = message;
  }

  async #configure() {
    const settings = tableSettings(this.#paths);
    const json = JSON.stringify(settings);
    if (!this.#resumed) await this.#resume(settings);
    else if (json !== this.#sentSettings) {
      await this.#connection.request({ command: { type: "configure", settings } });
    }
    this.#sentSettings = json;
  }

  /** @param {Wire.Settings} settings */
  async #resume(settings) {
    const { wrestlers } = board.get();
    const tokens = snapshots(Object.keys(wrestlers), this.#paths);
    await this.#loop.resume(settings, wrestlers, { tokens });
    this.#resumed = true;
  }

  #deliver() {
    return this.#loop.deliver();
  }

  /**
   * Tries a write a few times, then gives up, so that it cannot block all later ones.
   * @param {() => Promise<unknown>} write
   * @param {string} advice For the DM, if it never lands.
   */
  async #retry(write, advice) {
    for (let tried = 1; this.#mayContinue(); tried++) {
      try {
        return void (await write());
      } catch (error) {
        if (tried < TRIES) await pause(RETRY_MS / 2);
        else {
          const message = t("write.gaveUp", { advice, cause: String(error) });
          return notify("error", message, { permanent: true });
        }
      }
    }
  }

  async #report() {
    const edited = await this.icons.report(async (icons) => {
      const request = this.changes.take(this.#bridgeState.wrestlers, icons, this.#paths);
      try {
        if (request) await this.#observe(request);
      } catch (error) {
        for (const combat of [null, ...(request?.command.advanced ?? [])])
          this.changes.changedAll(combat);
        throw error;
      }
    });
    if (edited.length) this.wake(...edited);
  }

  /**
   * Sends a report. If a tracker has moved, the dice that the DM has typed go with it.
   * @param {{command: Wire.Observe}} request
   */
  async #observe({ command, ...rest }) {
    const dice = command.advanced?.length ? typedDice(warn) : {};
    const reply = await this.#connection.request({ ...rest, command: { ...command, dice } });
    if (reply?.type !== "remark") return;
    typedDiceForm().reset();
    if (reply.text) warn(reply.text);
  }

  #matchIcons() {
    return this.icons.match((write, advice) => this.#retry(write, advice));
  }

  async #publish() {
    const { publicPrompts: prompts, heardAt, waits } = this.#bridgeState;
    const standings = Object.entries(this.#bridgeState.wrestlers);
    await board.update({
      wrestlers: Object.fromEntries(standings.filter(([, { busy }]) => busy)),
      suffixes: Object.fromEntries(
        standings.flatMap(([uuid, { suffix }]) => (suffix ? [[uuid, suffix]] : [])),
      ),
      prompts,
      countedAt: prompts.some(({ countdown }) => countdown) ? heardAt : 0,
      waits,
      language: game.i18n.lang,
      revisions: standings.reduce((sum, [, { revision }]) => sum + revision, 0),
    });
    await this.icons.forgetEdits();
  }
}

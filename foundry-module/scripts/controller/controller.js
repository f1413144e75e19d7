// The controller's one queue of work: deliveries, reports to the bridge, icons, and the board.
// A Controller serves one socket. When that closes it is stopped, and its queue is dropped.
import { DeliveryLoop } from "../portable/delivery-loop.js";
import { Problem } from "../portable/problem.js";
import { t } from "../portable/text.js";
import { notify } from "../notify.js";
import { tableSettings } from "../settings.js";
import { actorOf, tokenOf } from "../world/documents.js";
import { saveUnsaved } from "../world/effect-guards.js";
import { matchEffects, shownOn, takenOff } from "../world/effects.js";
import { placeAfter } from "../world/moves.js";
import { board, savedBookmark } from "../world/saved-state.js";
import { snapshots } from "../world/snapshot.js";
import { apply, byHand, receipt } from "./deliveries.js";
import { inTransit, putOn } from "./prisoner-icons.js";
import { WorldChanges } from "./world-changes.js";

/** @import { Connection } from "../portable/connection.js" */
/** @import { BridgeState } from "../portable/bridge-state.js" */

const TRIES = 3;
const RETRY_MS = 1000;
/** Foundry never answers a write that was under way when its own socket dropped. */
const STALL_MS = 10_000;
/** Long enough for one drag or one sheet edit to finish firing its hooks. */
const GATHER_MS = 25;

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Controller {
  changes = new WorldChanges();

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
  #shown = structuredClone(board.get().shown);
  /** Actors whose icons may not be as wanted. */
  #unmatched = new Set(Object.keys(this.#shown));

  /** @param {Connection} connection @param {BridgeState} bridgeState @param {Wire.Paths} paths */
  constructor(connection, bridgeState, paths) {
    this.#connection = connection;
    this.#bridgeState = bridgeState;
    this.#paths = paths;
    this.#loop = new DeliveryLoop(connection, bridgeState, {
      bookmark: savedBookmark,
      mayContinue: () => this.#mayContinue(),
      apply: (delivery, epoch) => this.#retry(() => apply(delivery, epoch), byHand(delivery)),
      receipt: (each, epoch) => ({ taken: receipt(each, epoch), place: placeAfter(each) }),
      // The bridge looks at the token again even if the write changed nothing.
      onAcknowledged: (write) => "token" in write && this.changes.changed(write.token),
    });
    this.idle();
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#watchdog);
  }

  /** @param {string[]} actors Those whose icons should be checked. */
  wake(...actors) {
    for (const actor of actors) this.#unmatched.add(actor);
    this.#hasWork = true;
    this.idle();
  }

  /** Starts work after a short wait, so that a burst of hooks makes one report. */
  wakeSoon() {
    this.#hasWork = true;
    setTimeout(() => this.idle(), GATHER_MS);
  }

  /**
   * Puts back the icons that a player removed. Only the DM's removal ends a condition.
   * @param {Actor.Implementation} actor
   */
  restoreIcons(actor) {
    if (!(actor.uuid in this.#shown)) return;
    this.#shown[actor.uuid] = shownOn(actor);
    this.wake(actor.uuid);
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

  /** False once stopped. Also restarts the watchdog, which reconnects if the next step hangs. */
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
    const request = this.changes.take(this.#bridgeState.wrestlers, this.#shown, this.#paths);
    if (!request) return;
    try {
      await this.#connection.request(request);
    } catch (error) {
      for (const combat of [null, ...(request.command.advanced ?? [])])
        this.changes.changedAll(combat);
      throw error;
    }
    for (const [actor, lifted] of Object.entries(request.command.lifted ?? {})) {
      this.#shown[actor] = this.#shown[actor].filter((condition) => !lifted.includes(condition));
      this.wake(actor);
    }
    const { arrived = {}, imposed = {} } = request.command;
    for (const [token, found] of [arrived, imposed].flatMap(Object.entries)) {
      const actor = tokenOf(token)?.actor?.uuid;
      if (!actor) continue;
      this.#shown[actor] = [...new Set([...(this.#shown[actor] ?? []), ...found])];
      this.wake(actor);
    }
  }

  async #matchIcons() {
    await Promise.all([...this.#unmatched].map((uuid) => this.#matchIconsOf(uuid)));
  }

  /** @param {string} uuid An actor's. It may be deleted at any point. */
  async #matchIconsOf(uuid) {
    const before = actorOf(uuid);
    const [{ wrestlers }, put] = [this.#bridgeState, this.#shown[uuid] ?? []];
    // The DM has changed them since the last report: the bridge must hear of that first.
    if (before && (takenOff(before, put).length || putOn(before, wrestlers, put).length)) {
      this.changes.changed(uuid);
      this.#hasWork = true;
      return;
    }
    this.#unmatched.delete(uuid);
    const match = async () => {
      const actor = actorOf(uuid);
      if (!actor) return;
      await saveUnsaved(actor, this.#paths);
      await matchEffects(actor, this.#bridgeState.actors[uuid] ?? [], inTransit(actor, wrestlers));
    };
    await this.#retry(match, t("write.icons", { name: before?.name ?? "" }));
    const after = actorOf(uuid);
    this.#shown[uuid] = after ? shownOn(after) : [];
    if (!this.#shown[uuid].length) delete this.#shown[uuid];
  }

  #publish() {
    const { publicPrompts: prompts, heardAt, waits } = this.#bridgeState;
    const standings = Object.entries(this.#bridgeState.wrestlers);
    return board.update({
      wrestlers: Object.fromEntries(standings.filter(([, { busy }]) => busy)),
      prompts,
      countedAt: prompts.some(({ countdown }) => countdown) ? heardAt : 0,
      waits,
      shown: this.#shown,
      language: game.i18n.lang,
      revisions: standings.reduce((sum, [, { revision }]) => sum + revision, 0),
    });
  }
}

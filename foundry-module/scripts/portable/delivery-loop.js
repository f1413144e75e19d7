// The controller's side of the protocol, for Foundry and the practice table alike.

/** @import { BridgeState } from "./bridge-state.js" */
/** @import { Connection } from "./connection.js" */
/** @typedef {{epoch: string, delivered: number}} Bookmark */
/** @typedef {Pick<Wire.Done, "taken" | "place" | "shared">} Receipt What a write really did. */
/**
 * @typedef {object} World Foundry's world, or the practice table's pieces.
 * @property {{get: () => Bookmark, update: (changes: Wire.Bookmark) => unknown}} bookmark
 * @property {() => boolean} mayContinue False once another tab may be making the writes.
 * @property {(delivery: Wire.Delivery, epoch: string) => unknown} apply
 * @property {(delivery: Wire.Delivery, epoch: string) => Receipt} receipt
 * @property {(write: Wire.Delivery["write"]) => unknown} onAcknowledged
 */

export class DeliveryLoop {
  #connection;
  #bridgeState;
  #world;

  /** @param {Connection} connection @param {BridgeState} bridgeState @param {World} world */
  constructor(connection, bridgeState, world) {
    this.#connection = connection;
    this.#bridgeState = bridgeState;
    this.#world = world;
  }

  /**
   * Tells the bridge what the world shows and how far its writes have got.
   * @param {Wire.Settings} settings
   * @param {Record<string, Wire.Standing>} wrestlers
   * @param {Pick<Wire.Request, "tokens" | "gaps" | "walled">} report
   */
  async resume(settings, wrestlers, report) {
    const { epoch, delivered } = this.#world.bookmark.get();
    const standings = Object.entries(wrestlers);
    const footings = Object.fromEntries(standings.map(([uuid, { footing }]) => [uuid, footing]));
    const { bookmark } = await this.#connection.request({
      command: { type: "resume", bookmark: { epoch, delivered }, settings, footings },
      ...report,
    });
    await this.#world.bookmark.update(bookmark);
  }

  /** Applies and acknowledges deliveries one at a time, so a crash leaves at most one in doubt. */
  async deliver() {
    const [queue, world] = [this.#bridgeState.deliveries, this.#world];
    while (queue.length && world.mayContinue()) {
      const [delivery] = queue;
      const { number, write } = delivery;
      const { epoch, delivered } = world.bookmark.get();
      if (number > delivered) {
        await world.apply(delivery, epoch);
        if (!world.mayContinue()) return;
        await world.bookmark.update({ delivered: number });
      }
      const receipt = world.receipt(delivery, epoch);
      await this.#connection.request({ command: { type: "done", number, ...receipt } });
      queue.shift();
      await world.onAcknowledged(write);
    }
  }
}

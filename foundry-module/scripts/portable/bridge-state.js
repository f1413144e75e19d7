/** This browser's copy of the bridge's state, built from its updates. */
export class BridgeState {
  /** @type {Record<string, Wire.Standing>} */
  wrestlers = {};
  /** @type {Record<string, Wire.Effect[]>} */
  actors = {};
  /** @type {Wire.Prompt[]} */
  prompts = [];
  /** @type {Wire.Prompt[]} */
  publicPrompts = [];
  /** @type {Wire.Wait[]} */
  waits = [];
  /** @type {Wire.RoundDue | null} */
  roundDue = null;
  /** The chat messages whose attacks still count. @type {string[]} */
  rolls = [];
  /** When the countdowns were read, by the clock of whoever merged them. */
  heardAt = 0;
  /**
   * The pending deliveries, oldest first. The controller removes each once it is acknowledged.
   * @type {Wire.Delivery[]}
   */
  deliveries = [];

  /** @param {Wire.Update} update @param {number} [now] */
  merge(update, now = 0) {
    if (update.whole) Object.assign(this, { wrestlers: {}, actors: {}, deliveries: [] });
    for (const [uuid, standing] of Object.entries(update.wrestlers)) {
      if (standing) this.wrestlers[uuid] = standing;
      else delete this.wrestlers[uuid];
    }
    Object.assign(this.actors, update.actors);
    this.prompts = update.prompts;
    this.publicPrompts = update.public_prompts;
    this.waits = update.waits;
    this.roundDue = update.round_due;
    this.rolls = update.rolls ?? [];
    this.heardAt = now;
    this.deliveries.push(...update.deliveries);
  }
}

/**
 * Returns each pair that a hold or a team joins.
 * @param {Record<string, Wire.Standing>} wrestlers
 * @returns {[string, string][]}
 */
export const links = (wrestlers) =>
  Object.entries(wrestlers).flatMap(([uuid, { holds, footing }]) => {
    const others = [...holds.map((hold) => hold.target), footing.helping?.leader ?? []].flat();
    return others.map((other) => /** @type {[string, string]} */ ([uuid, other]));
  });

/**
 * Returns these tokens, and all that a chain of holds and teams joins to them.
 * @param {Record<string, Wire.Standing>} wrestlers
 * @param {Iterable<string>} uuids
 */
export function withLinked(wrestlers, uuids) {
  const found = new Set(uuids);
  const pairs = links(wrestlers);
  for (const uuid of found) {
    for (const pair of pairs) if (pair.includes(uuid)) pair.forEach((end) => found.add(end));
  }
  return [...found];
}

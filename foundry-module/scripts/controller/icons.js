// Keeps each actor's icons as the bridge wants them, and reports those that a GM has edited.
import { t } from "../portable/text.js";
import { actorOf, actorsWithOwnEffects, everyToken } from "../world/documents.js";
import { saveUnsaved } from "../world/effects/guards.js";
import { matchEffects, shownOn } from "../world/effects/effects.js";
import { savedEdits } from "../world/effects/icon-edits.js";
import { iconEdits } from "../world/saved-state.js";
import { inTransit, prisonerNews } from "./prisoner-icons.js";

/** @import { BridgeState } from "../portable/bridge-state.js" */
/** @typedef {(write: () => Promise<unknown>, advice: string) => Promise<void>} Retry */

/** Returns the actors of the unlinked tokens that inherit this one's effects. @param {string} uuid */
const heirsOf = (uuid) =>
  everyToken()
    .filter(({ actorLink, actorId }) => !actorLink && uuid === `Actor.${actorId}`)
    .flatMap((token) => token.actor ?? []);

export class Icons {
  /** The icon edits that the bridge has yet to hear of. */
  edits = new Set(savedEdits());
  /** Actors whose icons may not be as wanted. @type {Set<string>} */
  unmatched = new Set();
  /** Actors whose effects an import has replaced. Imported ropes tie nobody. @type {Set<string>} */
  #imported = new Set();
  /** Actors who may have a token that is new to the bridge. @type {Set<string>} */
  #arrivals = new Set();
  #bridgeState;
  #paths;

  /** @param {BridgeState} bridgeState @param {Wire.Paths} paths */
  constructor(bridgeState, paths) {
    this.#bridgeState = bridgeState;
    this.#paths = paths;
    this.checkAll();
  }

  /** @param {string} uuid */
  #wanted = (uuid) => this.#bridgeState.actors[uuid] ?? [];

  /** @param {Actor.Implementation} actor */
  #hasIcons = (actor) => shownOn(actor).length > 0 || this.#wanted(actor.uuid).length > 0;

  /** @param {Actor.Implementation} actor */
  check(actor, { isImported = false } = {}) {
    if (!this.#hasIcons(actor)) return;
    if (isImported) this.#imported.add(actor.uuid);
    this.unmatched.add(actor.uuid);
    this.#arrivals.add(actor.uuid);
  }

  checkAll() {
    for (const actor of actorsWithOwnEffects()) this.check(actor);
  }

  /** @param {Retry} retry */
  async match(retry) {
    await Promise.all([...this.unmatched].map((uuid) => this.#matchActor(uuid, retry)));
  }

  /** @param {string} uuid An actor that may be deleted at any point. @param {Retry} retry */
  async #matchActor(uuid, retry) {
    // The bridge must hear of an edit first, or matching would undo it.
    if ([...this.edits].some((edit) => edit.startsWith(`${uuid} `))) return;
    this.unmatched.delete(uuid);
    const isImported = this.#imported.delete(uuid);
    const match = async () => {
      const actor = actorOf(uuid);
      if (!actor) return;
      await saveUnsaved(actor, this.#paths);
      const kept = isImported ? [] : inTransit(actor, this.#bridgeState.wrestlers);
      await matchEffects(actor, this.#wanted(uuid), kept);
    };
    await retry(match, t("write.icons", { name: actorOf(uuid)?.name ?? "" }));
    const heirs = heirsOf(uuid).filter(this.#hasIcons);
    await Promise.all(heirs.map((heir) => this.#matchActor(heir.uuid, retry)));
  }

  /**
   * Reports the icon edits and newly placed prisoners. Both are kept if the report fails.
   * @param {(news: Pick<Wire.Observe, "lifted" | "imposed" | "arrived">) => Promise<void>} send
   * @returns {Promise<string[]>} The actors whose icons were edited, and must now be matched.
   */
  async report(send) {
    const [heard, arrivals] = [[...this.edits], [...this.#arrivals]];
    /** @type {Record<string, Record<string, Condition[]>>} */
    const { lifted, putOn } = { lifted: {}, putOn: {} };
    for (const edit of heard) {
      const [uuid, condition] = /** @type {[string, Condition]} */ (edit.split(" "));
      const actor = actorOf(uuid);
      if (actor)
        ((shownOn(actor).includes(condition) ? putOn : lifted)[uuid] ??= []).push(condition);
    }
    const actors = [...new Set([...arrivals, ...Object.keys(putOn)])].flatMap(
      (u) => actorOf(u) ?? [],
    );
    this.edits.clear();
    this.#arrivals.clear();
    try {
      await send({ lifted, ...prisonerNews(actors, this.#bridgeState.wrestlers, putOn) });
    } catch (error) {
      for (const edit of heard) this.edits.add(edit);
      for (const uuid of arrivals) this.#arrivals.add(uuid);
      throw error;
    }
    return Object.keys({ ...lifted, ...putOn });
  }

  /** Empties the world's list of icon edits, once the bridge has heard them all. */
  async forgetEdits() {
    if (!this.edits.size) await iconEdits.update({ icons: [] });
  }
}

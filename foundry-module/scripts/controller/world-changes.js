// Gathers what has changed in the world since the controller last told the bridge.
import { links, withLinked } from "../portable/bridge-state.js";
import { lastRounds } from "../world/combats.js";
import { tokenOf } from "../world/documents.js";
import { measure, neighbours, snapshots } from "../world/snapshot.js";

export class WorldChanges {
  /**
   * Tokens and actors, by UUID.
   * @type {Set<string>}
   */
  #changed = new Set();
  #advanced = new Set(game.combats.map((combat) => combat.id));
  /** Whether to report every wrestler. True at first, as the world may have changed unwatched. */
  #everything = true;
  /** @type {Set<string>} */
  #links = new Set();

  /** @param {string} uuid */
  changed(uuid) {
    this.#changed.add(uuid);
  }

  /** @param {string | null} [combat] One whose round has changed. */
  changedAll(combat) {
    this.#everything = true;
    if (combat) this.#advanced.add(combat);
  }

  /**
   * Notes both ends of each new or ended link as changed, so that they are measured.
   * @param {Record<string, Wire.Standing>} wrestlers
   */
  #noteLinks(wrestlers) {
    const [before, now] = [this.#links, new Set(links(wrestlers).map((pair) => pair.join(" ")))];
    this.#links = now;
    const differing = [...before, ...now].filter((link) => before.has(link) !== now.has(link));
    for (const uuid of differing.flatMap((link) => link.split(" "))) this.changed(uuid);
  }

  /**
   * Turns the gathered changes into a request and forgets them. Null if none concerns the bridge.
   * @param {Record<string, Wire.Standing>} wrestlers
   * @param {Pick<Wire.Observe, "lifted" | "imposed" | "arrived">} icons
   * @param {Wire.Paths} paths
   */
  take(wrestlers, { lifted = {}, imposed, arrived }, paths) {
    this.#noteLinks(wrestlers);
    const [everything, changed, advanced] = [this.#everything, this.#changed, [...this.#advanced]];
    [this.#everything, this.#changed, this.#advanced] = [false, new Set(), new Set()];

    const known = Object.keys(wrestlers);
    const gone = known.filter((uuid) => !tokenOf(uuid));
    const touched = known.filter(
      (uuid) =>
        wrestlers[uuid].busy &&
        (everything || changed.has(uuid) || changed.has(tokenOf(uuid)?.actor?.uuid ?? "")),
    );
    touched.push(...Object.keys({ ...arrived, ...imposed }));
    if (!everything && !gone.length && !touched.length && !Object.keys(lifted).length) return null;

    const pairs = advanced.length ? neighbours(wrestlers) : [];
    const uuids = withLinked(wrestlers, [...touched, ...pairs.flat()]);
    const rounds = Object.fromEntries(game.combats.map(({ id, round }) => [id, round]));
    const news = { combats: Object.keys(rounds), rounds, advanced, gone, lifted, arrived, imposed };
    return {
      command: /** @type {Wire.Observe} */ ({ type: "observe", ...news, ended: lastRounds() }),
      tokens: snapshots(uuids, paths),
      ...measure(wrestlers, uuids, pairs),
    };
  }
}

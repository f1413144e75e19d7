// What the world itself remembers, in settings. Every browser can read them: no secrets here.
import { ID } from "../constants.js";

/** @typedef {{id: string, epoch: string, delivered: number}} SavedBookmark */
/**
 * @typedef {object} Board The public view, as the controller last applied it.
 * @property {1} format
 * @property {Record<string, Wire.Standing>} wrestlers Only the busy ones.
 * @property {Record<string, string>} suffixes The number that cards give each namesake.
 * @property {Wire.Prompt[]} prompts
 * @property {number} countedAt When their countdowns were read, by Foundry's server clock.
 * @property {Wire.Wait[]} waits
 * @property {string} language The language of the controller's Foundry.
 * @property {number} revisions Changes with every move, so that open panels look again.
 */

/** @template Value @param {"table" | "board" | "ended" | "rulings"} key @param {Value} blank */
function stored(key, blank) {
  let [text, value] = ["", blank];
  return {
    /** Returns the value. It is parsed once, since the map reads it for every frame of a move. */
    get() {
      const saved = game.settings.get(ID, key);
      if (saved !== text) {
        text = saved;
        value = { ...blank, ...JSON.parse(text || "{}") };
      }
      return value;
    },
    /** @param {Partial<Value>} changes */
    async update(changes) {
      const next = JSON.stringify({ ...this.get(), ...changes });
      if (next !== text) await game.settings.set(ID, key, next);
    },
  };
}

export const savedBookmark = stored(
  "table",
  /** @type {SavedBookmark} */ ({ id: "", epoch: "", delivered: 0 }),
);
export const iconEdits = stored("rulings", { icons: /** @type {string[]} */ ([]) });
export const board = stored(
  "board",
  /** @type {Board} */ ({
    format: 1,
    wrestlers: {},
    suffixes: {},
    prompts: [],
    countedAt: 0,
    waits: [],
    language: "",
    revisions: 0,
  }),
);
export const endedCombats = stored("ended", { rounds: /** @type {Record<string, number>} */ ({}) });

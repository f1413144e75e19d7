// What macros and other modules may rely on. docs/macros.md describes it; all else here is private.
import { Problem } from "./portable/problem.js";
import { INTENTS, ITEMS, MOVES } from "./portable/rules.js";
import { t } from "./portable/text.js";
import { ask } from "./link/bridge-client.js";
import { openPanel } from "./ui/panel-window.js";
import { tokenOf } from "./world/documents.js";
import { board } from "./world/saved-state.js";

/** @typedef {string | {uuid: string} | {document: {uuid: string}}} TokenLike */
/**
 * @typedef {Pick<Wire.Order, "hands" | "part" | "item" | "intent" | "drop" | "subdue" | "rise">
 *   & {target?: TokenLike, holder?: TokenLike}} Options
 */

const LONGEST_PART = 40;

/** @param {unknown[]} values */
const oneOf = (values) => (/** @type {unknown} */ value) => values.includes(value);

/** @type {Record<string, (value: any) => boolean>} */
const OPTIONS = {
  hands: oneOf([1, 2]),
  part: (part) => typeof part === "string" && part.length > 0 && part.length <= LONGEST_PART,
  item: oneOf(ITEMS),
  intent: oneOf(INTENTS),
  drop: (items) => Array.isArray(items) && items.length <= 3 && items.every(oneOf(ITEMS)),
  subdue: oneOf([true, false]),
  rise: oneOf([true, false]),
  target: () => true,
  holder: () => true,
};

/** @param {string} key @param {unknown} value @param {Record<string, string>} [words] */
const refuse = (key, value, words) =>
  new Problem("refused", t(`api.${key}`, { value: String(value), ...words }));

/** @param {TokenLike | undefined} token A UUID, a token document, or a token on the canvas. */
function uuidOf(token) {
  if (!token || typeof token !== "object") return token ?? "";
  return "document" in token ? token.document.uuid : token.uuid;
}

/** @param {TokenLike | undefined} token */
function existing(token) {
  const uuid = uuidOf(token);
  if (!tokenOf(uuid)) throw refuse("token", uuid || token);
  return uuid;
}

/** @param {TokenLike | undefined} token */
const optional = (token) => (token ? existing(token) : "");

/** @param {TokenLike | Iterable<TokenLike>} tokens One, or any number. */
const several = (tokens) =>
  (typeof tokens === "object" && tokens && Symbol.iterator in tokens ? [...tokens] : [tokens]).map(
    existing,
  );

/** @param {Wire.Order["move"]} move */
function checkMove(move) {
  if (!MOVES.includes(move)) throw refuse("move", move, { moves: MOVES.join(", ") });
}

/** @param {Options | null} [options] @returns {Options & {holder?: string}} */
function checked(options) {
  if (typeof (options ?? {}) !== "object") throw refuse("options", options);
  const given = Object.entries(options ?? {}).filter(([, value]) => (value ?? null) !== null);
  for (const [name, value] of given) {
    if (!Object.hasOwn(OPTIONS, name)) {
      throw refuse("option", name, { options: Object.keys(OPTIONS).join(", ") });
    }
    if (!OPTIONS[name](value)) throw refuse(`bad.${name}`, value);
  }
  const { holder, ...others } = /** @type {Options} */ (Object.fromEntries(given));
  return holder ? { ...others, holder: existing(holder) } : others;
}

/** @param {Wire.Switch["name"]} name */
const switchSetter =
  (name) =>
  async (/** @type {TokenLike | Iterable<TokenLike>} */ tokens, on = true) => {
    if (typeof on !== "boolean") throw refuse("on", on);
    const [who = existing(undefined), ...helpers] = several(tokens);
    await ask({ type: "set_switch", name, on, who, helpers });
  };

export const api = Object.freeze({
  open: openPanel,
  setSubdue: switchSetter("subdue"),
  keepCrushing: switchSetter("keep_up"),

  /** @param {TokenLike} token @param {Omit<Wire.SetRuling, "type" | "who">} [ruling] */
  async setRuling(token, ruling) {
    const { modifier = 0, reason = "", unaware = false, ...others } = ruling ?? {};
    const fits = Number.isInteger(modifier) && Math.abs(modifier) <= 99 && !Object.keys(others)[0];
    if (!fits || typeof reason !== "string" || typeof unaware !== "boolean") {
      throw new Problem("refused", t("ruling.badOptions", { value: JSON.stringify(ruling) }));
    }
    await ask({ type: "set_ruling", who: existing(token), modifier, reason, unaware });
  },

  /** @param {TokenLike} token */
  status(token) {
    const { conditions = [], holds = [] } = board.get().wrestlers[uuidOf(token)] ?? {};
    return { conditions: [...conditions], holding: holds.map(({ target }) => target) };
  },

  /** @param {TokenLike} who @param {TokenLike} [target] */
  async moves(who, target) {
    const { choices } = await ask({ type: "look", who: existing(who), target: optional(target) });
    const openFirst = choices.toSorted((a, b) => Number(!!a.closed) - Number(!!b.closed));
    return openFirst.map(({ label, closed, order }) => {
      const {
        move,
        target: aim = "",
        item,
        intent,
        drop,
        rope: part,
        subdue,
        rise,
        holder,
      } = order;
      const options = { target: aim, item, intent, drop, part, subdue, rise, holder };
      return { move, label, closed: closed || null, options };
    });
  },

  /**
   * @param {Wire.Order["move"]} move
   * @param {TokenLike} who
   * @param {TokenLike} [target]
   * @param {Options} [options]
   */
  async move(move, who, target, options) {
    checkMove(move);
    const { target: aim = target, ...details } = checked(options);
    const ends = { who: existing(who), target: optional(aim) };
    const { seen } = await ask({ type: "look", ...ends });
    await ask({ type: "act", order: { move, ...ends, ...details }, seen });
  },

  /**
   * @param {Wire.Order["move"] | "likeliest"} move
   * @param {Iterable<TokenLike>} tokens
   * @param {TokenLike | Iterable<TokenLike>} [targets]
   * @param {Options} [options]
   */
  async each(move, tokens, targets = [], options) {
    if (move !== "likeliest") checkMove(move);
    const { target, ...details } = checked(options);
    const [who = existing(undefined), ...helpers] = several(tokens);
    const about = { who, helpers, targets: several(target ?? targets) };
    const { choices, seen } = await ask({ type: "look", ...about, each: true });
    const choice = choices.find(({ order, likeliest }) =>
      likeliest ? move === "likeliest" : order.move === move,
    );
    const [first, ...others] = (choice?.each ?? []).map((order) => ({
      ...(move === "likeliest" ? order : { move, who: order.who, target: order.target }),
      ...details,
    }));
    if (!first) throw refuse("nobody", move);
    await ask({ type: "act_each", orders: [first, ...others], seen });
  },
});

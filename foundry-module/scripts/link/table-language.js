// Everyone at a table reads the language of the GM's Foundry, since the bridge writes in that one.
import { loadLanguage, useTranslator } from "../portable/text.js";
import { board } from "../world/saved-state.js";
import { isController, onChange } from "./bridge-client.js";
import { canRelay } from "./relay.js";

/** @type {import("../portable/text.js").Translator} */
const foundryTranslator = (key, words) =>
  game.i18n.format(key, /** @type {Record<string, string>} */ (words));
useTranslator(foundryTranslator);

/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {string | undefined} */
let spoken;
let loading = Promise.resolve();

/** @param {() => void} listener Called when what has been drawn is in the wrong language. */
export const onLanguage = (listener) => void listeners.add(listener);

function wanted() {
  const decides = isController() || (game.user.isGM && !canRelay());
  return (!decides && board.get().language) || game.i18n.lang;
}

/** @param {string} tag */
async function speak(tag) {
  const translator =
    tag === game.i18n.lang ? foundryTranslator : (await loadLanguage(tag)).translator;
  if (tag !== spoken) return;
  useTranslator(translator);
  for (const listener of listeners) listener();
}

function matchLanguage() {
  const tag = wanted();
  if (tag === (spoken ?? game.i18n.lang)) return;
  spoken = tag;
  loading = speak(tag).catch(console.error); // Play goes on in the language that we had.
}
onChange(matchLanguage);

/** Resolves once `t` speaks the table's language. The world's documents must have loaded. */
export function languageLoaded() {
  matchLanguage();
  return loading;
}

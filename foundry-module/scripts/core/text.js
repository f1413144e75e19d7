// The module's strings, all in lang/. Foundry and the practice page each look them up.

/** @typedef {Record<string, string | number>} Words */

/** @type {(key: string, words: Words) => string} */
let translate = (key) => key;

/** @param {typeof translate} translator */
export function useTranslator(translator) {
  translate = translator;
}

/** @param {string} key @param {Words} [words] */
export const t = (key, words = {}) => translate(`GRAPPLE.${key}`, words);

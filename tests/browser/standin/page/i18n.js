import { strict } from "./strict.js";
import { expand, getProperty, merge } from "./utils.js";

// Foundry passes titles and labels through `localize` whether they are keys or plain words.
const LOOKS_LIKE_A_KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

let translations = {};

export function addTranslations(strings) {
  translations = merge(translations, expand(strings));
}

export const i18n = strict("game.i18n", {
  lang: JSON.parse(localStorage.getItem("core.language")) ?? "en",
  has: (key) => typeof getProperty(translations, key) === "string",
  localize(key) {
    if (i18n.has(key)) return getProperty(translations, key);
    if (LOOKS_LIKE_A_KEY.test(key)) console.error(`No translation for ${key}`);
    return key;
  },
  /** The values go in as they are, unescaped. */
  format: (key, data = {}) =>
    i18n.localize(key).replace(/\{([^}]+)\}/g, (_, name) => {
      if (data[name] === undefined) console.error(`No value for {${name}} in ${key}`);
      return data[name];
    }),
});

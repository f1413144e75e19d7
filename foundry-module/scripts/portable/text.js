// The module's strings, all in lang/. Foundry gives those of its user's language. The practice
// page, and a user whose table speaks another language, load theirs here.

/** @typedef {Record<string, string | number>} Words */
/** @typedef {(key: string, words: Words) => string} Translator */

const ENGLISH = "en";

/** @type {Translator} */
let translate = (key) => key;

/** @param {Translator} translator */
export function useTranslator(translator) {
  translate = translator;
}

/** @param {string} key @param {Words} [words] */
export const t = (key, words = {}) => translate(`GRAPPLE.${key}`, words);

/** @param {string} path From the module's folder. */
const read = async (path) => (await fetch(new URL(`../../${path}`, import.meta.url))).json();

/**
 * Loads our nearest language to a tag such as "de-AT", with English for whatever it lacks.
 * @param {string} tag
 * @returns {Promise<{code: string, translator: Translator}>}
 */
export async function loadLanguage(tag) {
  /** @type {{languages: {lang: string, path: string}[]}} */
  const { languages } = await read("module.json");
  const known = new Map(languages.map(({ lang }) => [lang.toLowerCase(), lang]));
  const wanted = tag.toLowerCase();
  const code = known.get(wanted) ?? known.get(wanted.split(/[-_]/)[0]) ?? ENGLISH;
  const files = [...new Set([code, ENGLISH])].flatMap((each) =>
    languages.filter(({ lang }) => lang === each),
  );
  const catalogues = await Promise.all(files.map(({ path }) => read(path)));
  /** @type {Translator} */
  const translator = (key, words) => {
    const template = catalogues
      .map((catalogue) => key.split(".").reduce((group, name) => group?.[name], catalogue))
      .find((found) => typeof found === "string");
    return String(template ?? key).replace(/{(\w+)}/g, (_, name) => String(words[name]));
  };
  return { code, translator };
}

/** Makes `t` speak our nearest language to this one, and returns its code. @param {string} tag */
export async function useLanguage(tag) {
  const { code, translator } = await loadLanguage(tag);
  useTranslator(translator);
  return code;
}

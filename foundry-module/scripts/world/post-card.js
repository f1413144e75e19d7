// Posts cards to chat. A message reaches every browser, so it holds only the public view.
import { ID } from "../constants.js";
import { t } from "../portable/text.js";
import { isUnseen, tokenOf } from "./documents.js";

/**
 * Returns the bridge's dice as an evaluated Roll, which is what Dice So Nice animates.
 * @param {Wire.Line} line
 */
function rollOf({ kind, dice = [], modifiers = [] }) {
  const bonus = kind === "roll" ? modifiers.reduce((sum, [, , value]) => sum + value, 0) : 0;
  const operator = (/** @type {string} */ sign) => ({ class: "OperatorTerm", operator: sign });
  const terms = [
    ...dice.flatMap(([faces, result], index) => [
      ...(index ? [operator("+")] : []),
      { class: "Die", number: 1, faces, modifiers: [], results: [{ result, active: true }] },
    ]),
    ...(bonus
      ? [operator(bonus < 0 ? "-" : "+"), { class: "NumericTerm", number: Math.abs(bonus) }]
      : []),
  ];
  const added = bonus ? ` ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : "";
  return Roll.fromData(
    /** @type {any} */ ({
      class: "Roll",
      formula: dice.map(([faces]) => `1d${faces}`).join(" + ") + added,
      total: dice.reduce((sum, [, result]) => sum + result, bonus),
      evaluated: true,
      options: {},
      terms: terms.map((term) => ({ ...term, evaluated: true, options: {} })),
    }),
  );
}

/**
 * Returns a card's dice as Rolls, or none if Foundry refuses them. The card prints its own numbers.
 * @param {Wire.Card} card
 */
function rollsOf(card) {
  try {
    return card.lines.filter((line) => line.dice?.length).map(rollOf);
  } catch (error) {
    console.warn(`${ID}: a card is posted without its dice`, error);
    return [];
  }
}

/**
 * Returns what the log shows if the module is turned off. Foundry would act on `[[` and `@` in a
 * name, even escaped, so an invisible word joiner follows them.
 * @param {Wire.Card} card
 */
function plainContent({ title, lines }) {
  const outcomes = lines.filter(({ kind }) => kind === "outcome").map(({ text }) => text);
  const inert = (/** @type {string} */ text) =>
    foundry.utils.escapeHTML(text.replace(/[[@&]/g, "$&\u2060"));
  return `<p><strong>${inert(title)}</strong></p><p>${inert(outcomes.join(" "))}</p>`;
}

/**
 * Returns the pictures for a card's portraits. `evenHidden` is for a card that no player is sent.
 * @param {Wire.Card} card
 */
export const picturesOf = ({ portraits = [] }, { evenHidden = false } = {}) =>
  portraits
    .map(({ token }) => tokenOf(token))
    .map((token) => (token && (evenHidden || !isUnseen(token)) && token.texture.src) || "");

const gms = () => game.users.filter((user) => user.isGM).map(({ id }) => String(id));

/** @param {Wire.Post} post @param {string[]} [whisper] */
export async function postCard(post, whisper = []) {
  const { id, card, resolved, several, gm_only: gmOnly, also_to: others = [] } = post;
  if (game.messages.has(id)) return;
  const data = {
    _id: id,
    speaker: { alias: t("title") },
    content: plainContent(card),
    // Foundry tells everyone of a whisper that has dice.
    rolls: gmOnly ? [] : rollsOf(card),
    whisper: gmOnly ? [...new Set([...gms(), ...others])] : whisper,
    flags: { [ID]: { card, resolved, several, undone: false, pictures: picturesOf(card) } },
  };
  await ChatMessage.create(data, { keepId: true });
}

/** @param {Wire.Post} post */
export async function amendCard({ id, card, several = [] }) {
  const flags = { [ID]: { card, pictures: picturesOf(card), ...(several.length && { several }) } };
  await game.messages.get(id)?.update({ content: plainContent(card), flags });
}

/** @param {Wire.Retract} retraction */
export async function retractCard({ id }) {
  await game.messages.get(id)?.setFlag(ID, "undone", true);
}

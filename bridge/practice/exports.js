// Reads an actor export that was dropped on the practice table.
import { Problem } from "../../foundry-module/scripts/portable/problem.js";
import { t } from "../../foundry-module/scripts/portable/text.js";

const LARGEST_FILE = 20_000_000;
/**
 * The most bytes that all sheets may take. Each request carries them, and the bridge limits its
 * size.
 */
const ROOM_FOR_EXPORTS = 3_000_000;
const PROSE = ["description", "biography"];

/** @param {File} file @param {string} cause A key of `practice.export`. */
export const refusal = (file, cause) =>
  new Problem("refused", t(`practice.export.${cause}`, { file: file.name }));

/**
 * Returns an actor as JSON, without embedded pictures or a character's prose. A monster's prose is
 * kept, since it tells how the monster grabs.
 * @param {Record<string, any>} actor
 */
const slimmed = (actor) =>
  JSON.stringify(actor, (key, value) => {
    const isPicture = typeof value === "string" && value.startsWith("data:");
    return isPicture || (actor.type === "character" && PROSE.includes(key)) ? undefined : value;
  });

/** @param {any} actor Before Foundry 10, `system` was called `data`. */
const isActor = (actor) =>
  typeof actor?.name === "string" &&
  (actor.system ?? actor.data) instanceof Object &&
  Array.isArray(actor.items);

/**
 * @param {File} file
 * @param {object[]} others The sheets already on the table.
 * @returns {Promise<Record<string, any>>} Rejects with a Problem.
 */
export async function readExport(file, others) {
  if (file.size > LARGEST_FILE) throw refusal(file, "tooLarge");
  const text = await file.text().catch(() => Promise.reject(refusal(file, "folder")));
  let json;
  try {
    const actor = JSON.parse(text);
    json = isActor(actor) && slimmed(actor);
  } catch {
    throw refusal(file, "notJson");
  }
  if (!json) throw refusal(file, "notActor");
  if (new Blob([json]).size > ROOM_FOR_EXPORTS) throw refusal(file, "tooLarge");
  if (new Blob([json, JSON.stringify(others)]).size > ROOM_FOR_EXPORTS) throw refusal(file, "full");
  return JSON.parse(json);
}

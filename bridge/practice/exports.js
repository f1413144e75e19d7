// Reads an actor export that was dropped on the practice table.
import { Problem } from "../../foundry-module/scripts/core/problem.js";

const HOW_TO_EXPORT = 'In Foundry, right-click the actor and choose "Export Data".';
/** All pieces travel with each request, which must stay under the bridge's limit. */
const ROOM_FOR_EXPORTS = 3_000_000;
const PROSE = ["description", "biography"];

/** @param {File} file @param {object[]} others The sheets already on the table. */
export async function readExport(file, others) {
  /** @param {string} why */
  const refusal = (why) => new Problem("refused", `${file.name} ${why}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  let actor;
  try {
    const text = new TextDecoder(encoding).decode(bytes);
    actor = JSON.parse(text, (key, value) => (PROSE.includes(key) ? undefined : value));
  } catch {
    throw refusal(`is not JSON. ${HOW_TO_EXPORT}`);
  }
  if (
    typeof actor?.name !== "string" ||
    !(actor.system instanceof Object) ||
    !Array.isArray(actor.items)
  ) {
    throw refusal(`is not a Foundry actor. ${HOW_TO_EXPORT}`);
  }
  if (new Blob([JSON.stringify([actor, others])]).size > ROOM_FOR_EXPORTS) {
    throw refusal("is more than this table has room for. Start over, then add it alone.");
  }
  return actor;
}

import { actorOf, tokenOf } from "./documents.js";
import { matchEffects } from "./effects.js";
import { board } from "./saved-state.js";

/**
 * With the bridge down, take off all our icons, which frees the tokens. The bridge finds them gone
 * when it is back, and ends the holds.
 * @returns {Promise<any>}
 */
export async function clearAllOffline() {
  for (const actor of Object.keys(board.get().shown).map(actorOf)) {
    if (actor) await matchEffects(actor, []);
  }
  // Where the game system refused an anchoring icon, it now counts as put on and taken off.
  const shown = { ...board.get().shown };
  for (const [uuid, { anchored_by: condition }] of Object.entries(board.get().wrestlers)) {
    const actor = tokenOf(uuid)?.actor?.uuid;
    if (actor && condition) shown[actor] = [...new Set([...(shown[actor] ?? []), condition])];
  }
  await board.update({ wrestlers: {}, prompts: [], waits: [], shown });
}

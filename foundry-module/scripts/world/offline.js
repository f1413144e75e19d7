import { actorOf } from "./documents.js";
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
  await board.update({ wrestlers: {}, prompts: [] });
}

import { actorsWithOwnEffects, tokenOf } from "../documents.js";
import { matchEffects, shownOn } from "./effects.js";
import { iconEdit, saveEdits } from "./icon-edits.js";
import { board } from "../saved-state.js";

/**
 * Takes off all our icons while the bridge is down, which frees the tokens. The bridge hears of
 * these edits when it is back, and ends the holds.
 * @returns {Promise<any>}
 */
export async function clearAllOffline() {
  const actors = actorsWithOwnEffects().filter((actor) => shownOn(actor).length);
  const shown = actors.flatMap((actor) => shownOn(actor).map((icon) => iconEdit(actor.uuid, icon)));
  // The game system may have refused the icon that anchors a token.
  const anchors = Object.entries(board.get().wrestlers).flatMap(([uuid, { anchored_by: icon }]) => {
    const actor = tokenOf(uuid)?.actor;
    return actor && icon ? [iconEdit(actor.uuid, icon)] : [];
  });
  await saveEdits([...shown, ...anchors]);
  for (const actor of actors) await matchEffects(actor, []);
  await board.update({ wrestlers: {}, prompts: [], waits: [] });
}

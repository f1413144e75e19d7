import { actorsWithOwnEffects, tokenOf } from "./documents.js";
import { matchEffects, shownOn } from "./effects.js";
import { rulingOn, saveRulings } from "./rulings.js";
import { board } from "./saved-state.js";

/**
 * Takes off all our icons while the bridge is down, which frees the tokens. The bridge hears of
 * the rulings when it is back, and ends the holds.
 * @returns {Promise<any>}
 */
export async function clearAllOffline() {
  const actors = actorsWithOwnEffects().filter((actor) => shownOn(actor).length);
  const shown = actors.flatMap((actor) => shownOn(actor).map((icon) => rulingOn(actor.uuid, icon)));
  // The game system may have refused the icon that anchors a token.
  const anchors = Object.entries(board.get().wrestlers).flatMap(([uuid, { anchored_by: icon }]) => {
    const actor = tokenOf(uuid)?.actor;
    return actor && icon ? [rulingOn(actor.uuid, icon)] : [];
  });
  await saveRulings([...shown, ...anchors]);
  for (const actor of actors) await matchEffects(actor, []);
  await board.update({ wrestlers: {}, prompts: [], waits: [] });
}

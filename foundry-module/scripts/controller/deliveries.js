// Applies the bridge's deliveries. Each is harmless twice, as a tab can close at any point in one.
import { ID } from "../constants.js";
import { hitPointChanges } from "../portable/hit-points.js";
import { t } from "../portable/text.js";
import { notify } from "../notify.js";
import { actorOf } from "../world/documents.js";
import { conditionOf } from "../world/effects/effects.js";
import { shiftToken } from "../world/moves.js";
import { amendCard, postCard, retractCard } from "../world/post-card.js";
import { statusId } from "../world/effects/statuses.js";

/**
 * Throws if a write did not land. Foundry itself throws nothing when a hook vetoes one.
 * @param {unknown} hasLanded
 */
function checkLanded(hasLanded) {
  if (!hasLanded) throw new Error(t("write.vetoed"));
}

/**
 * Returns what a delivery really took, if it is the last to have landed on its actor.
 * @param {Wire.Delivery} delivery @param {string} epoch
 */
export function receipt({ number, write }, epoch) {
  const mark = "hit_points" in write ? actorOf(write.actor)?.getFlag(ID, "mark") : null;
  return mark?.epoch === epoch && mark.delivered === number ? mark.taken : null;
}

/**
 * Writes hit points and the delivery's mark in one update, which the game system's own damage
 * method could not do.
 * @param {Wire.Harm | Wire.Heal} write @param {number} number @param {string} epoch
 */
async function changeHitPoints(write, number, epoch) {
  const actor = actorOf(write.actor);
  if (!actor || receipt({ number, write }, epoch)) return;
  /** @param {object} data @returns {(path: string) => unknown} */
  const reader = (data) => (path) => foundry.utils.getProperty(data, path);
  const [read, stored, affected] = [actor, actor._source, actor.overrides].map(reader);
  const { changes, shown, taken } = hitPointChanges(write, read, stored, affected);
  const mark = { epoch, delivered: number, taken: { hp: 0, temporary: 0, ...taken } };
  await actor.update(/** @type {{}} */ ({ ...changes, [`flags.${ID}.mark`]: mark }));
  checkLanded(receipt({ number, write }, epoch));

  const readAgain = reader(actorOf(write.actor) ?? actor);
  const wrong = Object.keys(shown).find((path) => Number(readAgain(path)) !== shown[path]);
  if (!wrong || write.type === "heal") return;
  const details = { name: actor.name, now: String(readAgain(wrong)), wanted: shown[wrong] };
  notify("warn", t("write.overridden", details), { permanent: true });
}

/** @param {Wire.Revive} revival */
async function revive({ token, actor, statuses }) {
  const ids = statuses.map(statusId);
  const effects = actorOf(actor)?.effects.filter(
    (effect) => !conditionOf(effect) && ids.some((id) => effect.statuses.has(id)),
  );
  for (const effect of effects ?? []) await effect.delete();
  if (!statuses.includes("dead")) return;
  for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents)) {
    if (combatant.defeated && combatant.token?.uuid === token) {
      await combatant.update({ defeated: false });
    }
  }
}

/** @param {Wire.Equip} equipping */
async function equip({ actor, item: id, path, value }) {
  const item = () => actorOf(actor)?.items.get(id);
  await item()?.update({ [path]: value });
  const after = item();
  checkLanded(!after || foundry.utils.getProperty(after._source, path) === value);
}

/** @param {Wire.Delivery} delivery @param {string} epoch */
export async function apply({ number, write }, epoch) {
  switch (write.type) {
    case "harm":
    case "heal":
      return changeHitPoints(write, number, epoch);
    case "revive":
      return revive(write);
    case "equip":
      return equip(write);
    case "shift":
      return checkLanded(await shiftToken(write));
    case "post":
      if (write.amends) return amendCard(write);
      await postCard(write);
      return checkLanded(game.messages.has(write.id));
    case "retract":
      return retractCard(write);
    case "keep_ruleset":
      return game.settings.set(ID, "ruleset", write.ruleset);
  }
}

/**
 * Returns what the DM must do himself when Foundry keeps refusing a write.
 * @param {Wire.Delivery} delivery
 */
export function manualRemedy({ write }) {
  const name = "actor" in write ? (actorOf(write.actor)?.name ?? "") : "";
  if (write.type === "harm") return t("write.harm", { name, amount: write.amount });
  if (write.type !== "heal") return t("write.other");
  return t("write.heal", { name, amount: (write.taken.hp ?? 0) + (write.taken.temporary ?? 0) });
}

// Turns Foundry's hooks into news for the controller's steward.
import { ID } from "./constants.js";
import { conditionOf } from "./effects.js";

/** @import { Steward } from "./steward.js" */

const OF_AN_ACTOR = /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]);
const OF_ANYONE = /** @type {const} */ ([
  "deleteToken",
  "deleteActor",
  "deleteScene",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
]);

/** @typedef {{documentName: string, parent: Part | null}} Part */

/** @param {Part | null} part @returns {Actor.Implementation | null} */
const actorAbove = (part) =>
  !part || part.documentName === "Actor" ? /** @type {any} */ (part) : actorAbove(part.parent);

/** @param {() => Steward | null} current Null in every tab but the controller. */
export function watchWorld(current) {
  /** @param {(steward: Steward) => void} note */
  const report = (note) => {
    const steward = current();
    if (!steward) return;
    note(steward);
    steward.wakeSoon();
  };

  /** @param {ActiveEffect.Implementation} effect @param {string} userId */
  const undoPlayersChange = (effect, userId) => {
    const actor = conditionOf(effect) && !game.users.get(userId)?.isGM && actorAbove(effect);
    if (actor) current()?.restoreIcons(actor);
  };
  Hooks.on("deleteActiveEffect", (effect, _options, userId) => undoPlayersChange(effect, userId));
  Hooks.on("updateActiveEffect", (effect, _changed, _options, userId) =>
    undoPlayersChange(effect, userId),
  );

  for (const hook of OF_AN_ACTOR) {
    Hooks.on(hook, (/** @type {Part} */ part) =>
      report(({ news }) => {
        const actor = actorAbove(part);
        if (actor) news.changed(actor.uuid);
      }),
    );
  }
  for (const hook of OF_ANYONE) Hooks.on(hook, () => report(({ news }) => news.changedAll()));
  Hooks.on("updateToken", (token) => report(({ news }) => news.changed(token.uuid)));
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed) report(({ news }) => news.changedAll(combat.id));
  });
  // A pasted copy of a wrestler brings his icons with it.
  Hooks.on("createToken", ({ actor }) => actor && current()?.wake(actor.uuid));

  for (const hook of /** @type {const} */ (["createSetting", "updateSetting"])) {
    Hooks.on(hook, (/** @type {{key: string}} */ { key }) => {
      if (![`${ID}.table`, `${ID}.board`].includes(key)) report(({ news }) => news.changedAll());
    });
  }
}

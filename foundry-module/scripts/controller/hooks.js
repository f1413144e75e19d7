// Turns Foundry's hooks into changes for the controller to report.
import { ID } from "../constants.js";
import { conditionOf } from "../world/effects.js";
import { recordTrails } from "../world/moves.js";

/** @import { Controller } from "./controller.js" */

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
  "createScene",
  "deleteScene",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
  "createWall",
  "updateWall",
  "deleteWall",
  "updateScene",
]);

/** @typedef {{documentName: string, parent: Part | null}} Part */

/** @param {Part | null} part @returns {Actor.Implementation | null} */
const actorAbove = (part) =>
  !part || part.documentName === "Actor" ? /** @type {any} */ (part) : actorAbove(part.parent);

/** @param {() => Controller | null} current Null in every tab but the controller. */
export function watchWorld(current) {
  /** @param {(controller: Controller) => void} note */
  const report = (note) => {
    const controller = current();
    if (!controller) return;
    note(controller);
    controller.wakeSoon();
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
      report(({ changes }) => {
        const actor = actorAbove(part);
        if (actor) changes.changed(actor.uuid);
      }),
    );
  }
  for (const hook of OF_ANYONE) Hooks.on(hook, () => report(({ changes }) => changes.changedAll()));
  recordTrails();
  Hooks.on("updateToken", (token) => report(({ changes }) => changes.changed(token.uuid)));
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed) report(({ changes }) => changes.changedAll(combat.id));
    else if ("active" in changed) report(({ changes }) => changes.changedAll());
  });
  // A pasted copy of a wrestler brings his icons with it.
  Hooks.on("createToken", ({ uuid, actor }) => {
    current()?.changes.changed(uuid);
    if (actor) current()?.wake(actor.uuid);
  });

  for (const hook of /** @type {const} */ (["createSetting", "updateSetting"])) {
    Hooks.on(hook, (/** @type {{key: string}} */ { key }) => {
      if (![`${ID}.table`, `${ID}.board`].includes(key))
        report(({ changes }) => changes.changedAll());
    });
  }
}

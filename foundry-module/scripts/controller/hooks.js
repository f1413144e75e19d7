// Turns Foundry's hooks into changes for the controller to report.
import { ID } from "../constants.js";
import { noteEnd } from "../world/combats.js";
import { recordTrails } from "../world/moves.js";
import { watchIconEdits } from "../world/effects/icon-edits.js";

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
  "updateCombatant",
  "deleteCombatant",
  "createWall",
  "updateWall",
  "deleteWall",
  "createRegion",
  "updateRegion",
  "deleteRegion",
  "updateScene",
]);

/** @typedef {{documentName: string, parent: Part | null}} Part */

/** @param {Part | null} part @returns {Actor.Implementation | null} */
const actorAbove = (part) =>
  !part || part.documentName === "Actor" ? /** @type {any} */ (part) : actorAbove(part.parent);

/**
 * Queues a check of an actor's icons after each change that can add or remove some.
 * @param {(note: (controller: Controller) => void) => void} report
 */
function watchIcons(report) {
  /** @param {Actor.Implementation | null} actor */
  const check = (actor) => report(({ icons }) => actor && icons.check(actor));
  watchIconEdits((edit) => report(({ icons }) => icons.edits.add(edit)));
  for (const verb of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${verb}ActiveEffect`, (/** @type {Part} */ effect, /** @type {any[]} */ ...rest) => {
      const options = rest.at(-2);
      if (!(ID in options)) check(actorAbove(effect));
    });
  }
  Hooks.on("createActor", check);
  Hooks.on("updateActor", (actor, changed) => {
    if ("effects" in changed) report(({ icons }) => icons.check(actor, { isImported: true }));
  });
  for (const hook of /** @type {const} */ (["createToken", "updateToken", "createCombatant"])) {
    Hooks.on(hook, (/** @type {{actor: Actor.Implementation | null}} */ { actor }) => check(actor));
  }
  for (const hook of /** @type {const} */ (["createScene", "updateScene"])) {
    Hooks.on(hook, () => report(({ icons }) => icons.checkAll()));
  }
}

/** @param {() => Controller | null} current Null in every tab but the controller. */
export function watchWorld(current) {
  /** @param {(controller: Controller) => void} note */
  const report = (note) => {
    const controller = current();
    if (!controller) return;
    note(controller);
    controller.wakeSoon();
  };

  watchIcons(report);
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
  Hooks.on("deleteCombat", noteEnd);
  Hooks.on("pauseGame", () => current()?.configureNow());
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed) report(({ changes }) => changes.changedAll(combat.id));
    else if ("active" in changed) report(({ changes }) => changes.changedAll());
  });

  for (const hook of /** @type {const} */ (["createSetting", "updateSetting"])) {
    Hooks.on(hook, (/** @type {{key: string}} */ { key }) => {
      if (![`${ID}.table`, `${ID}.board`, `${ID}.ended`].includes(key))
        report(({ changes }) => changes.changedAll());
    });
  }
}

// Combats, and the tracker, which shows one of them.
import { fromUuidSync, watch, world } from "./database.js";
import { Collection, define, Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";
import { isDefeated } from "./systems.js";

class Combatant extends Document {
  get token() {
    return fromUuidSync(`Scene.${this.sceneId}.Token.${this.tokenId}`);
  }
  get actor() {
    return this.token?.actor ?? null;
  }
  get group() {
    return this.parent.groups.get(this._source.group) ?? null;
  }
  get isDefeated() {
    return isDefeated(this);
  }
}
define("Combatant", Combatant, [
  "tokenId",
  "sceneId",
  "actorId",
  "defeated",
  "hidden",
  "initiative",
]);

class CombatantGroup extends Document {
  get members() {
    return new Set(this.parent.combatants.filter(({ group }) => group === this));
  }
  get defeated() {
    return [...this.members].every((member) => member.isDefeated);
  }
}
define("CombatantGroup", CombatantGroup, ["name", "initiative"]);

export class Combat extends Document {
  static embedded = { Combatant: "combatants", CombatantGroup: "groups" };

  get scene() {
    return world.get("Scene").get(this._source.scene) ?? null;
  }
  get isActive() {
    return this.active && [null, canvas.scene].includes(this.scene);
  }
  get started() {
    return this.round > 0;
  }
  /** By initiative, and else in the order in which they were added. */
  get turns() {
    const score = ({ group, initiative }) => group?.initiative ?? initiative ?? -1e9;
    return this.combatants.contents.sort((a, b) => score(b) - score(a));
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  startCombat() {
    return this.#step("combatStart", { round: 1, turn: 0 });
  }

  nextRound() {
    return this.#step("combatRound", { round: this.round + 1, turn: 0 }, { direction: 1 });
  }

  previousRound() {
    const round = Math.max(this.round - 1, 0);
    const turn = round ? Math.max(this.combatants.size - 1, 0) : null;
    return this.#step("combatRound", { round, turn }, { direction: -1 });
  }

  nextTurn() {
    const { skipDefeated } = game.settings.get("core", "combatTrackerConfig");
    const turn = this.turns.findIndex(
      (combatant, at) => at > (this.turn ?? -1) && !(skipDefeated && combatant.isDefeated),
    );
    if (turn < 0) return this.nextRound();
    return this.#step("combatTurn", { round: this.round, turn }, { direction: 1 });
  }

  /** These hooks fire before the update, and only in the tab that makes it. */
  async #step(hook, changes, options) {
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }
}
define("Combat", Combat, ["round", "turn", "active"]);

let chosen = null;

class CombatEncounters extends Collection {
  get combats() {
    return this.filter(({ scene }) => [null, canvas.scene].includes(scene));
  }
  get active() {
    return this.combats.find((combat) => combat.active);
  }
  /** Each tab has its own, which need not be active. */
  get viewed() {
    return this.combats.includes(chosen) ? chosen : (this.active ?? this.combats[0] ?? null);
  }
}

export const combats = new CombatEncounters(world.get("Combat"));

export const tracker = strict("ui.combat", {
  get viewed() {
    return combats.viewed;
  },
});

const renderTracker = () =>
  Hooks.callAll("renderCombatTracker", tracker, document.createElement("section"), {}, {});

export function viewCombat(combat) {
  chosen = combat;
  renderTracker();
}

watch((_action, changed) => {
  if (changed instanceof Combat || changed?.parent instanceof Combat) setTimeout(renderTracker);
});

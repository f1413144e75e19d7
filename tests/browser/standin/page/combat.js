import { fromUuidSync } from "./database.js";
import { define, Document } from "./document.js";
import { Hooks } from "./hooks.js";

class Combatant extends Document {
  get token() {
    return fromUuidSync(`Scene.${this.sceneId}.Token.${this.tokenId}`);
  }
  get actor() {
    return this.token?.actor ?? null;
  }
}
define("Combatant", Combatant, ["tokenId", "sceneId", "actorId", "defeated"]);

/** There is no initiative: combatants act in the order in which they were added. */
export class Combat extends Document {
  static embedded = { Combatant: "combatants" };

  get started() {
    return this.round > 0;
  }
  get combatant() {
    return this.turn === null ? undefined : this.combatants.contents[this.turn];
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
    const turn = (this.turn ?? -1) + 1;
    if (turn >= this.combatants.size) return this.nextRound();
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

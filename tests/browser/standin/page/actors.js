// Actors, their items, and the active effects on both.
import { statusEffects } from "./config.js";
import { session } from "./connection.js";
import { LOAD } from "./database.js";
import { define, Document, LEVEL } from "./document.js";
import { fail, strict } from "./strict.js";
import { amendUpdate, deriveSystemData, initializeEffect } from "./systems.js";
import { expand, getProperty, setProperty } from "./utils.js";

const V14 = session.generation >= 14;
const V13_MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const OPERATIONS = {
  add: (current, value) => (current ?? 0) + value,
  subtract: (current, value) => current - value,
  multiply: (current, value) => current * value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_current, value) => value,
  custom: (current) => current,
};

export class ActiveEffect extends Document {
  static get implementation() {
    return this;
  }

  /** Unsaved, so all that can be done with it is to take its data. */
  static async fromStatusEffect(id) {
    const status = statusEffects().find((entry) => entry.id === id) ?? fail(`Invalid status ${id}`);
    const statuses = [id, ...(status.statuses ?? [])];
    const data = { name: game.i18n.localize(status.name), img: status.img, statuses };
    const source = initializeEffect({ _id: status._id ?? null, ...data });
    return strict("ActiveEffect", { toObject: () => structuredClone(source) });
  }

  get statuses() {
    return new Set(this._source.statuses);
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get isSuppressed() {
    return V14 && Boolean(this._source.duration.expired);
  }
}
define("ActiveEffect", ActiveEffect, [
  "name",
  "type",
  "img",
  "system",
  "description",
  "origin",
  "disabled",
  "transfer",
  V14 ? "showIcon" : "changes",
]);

class Item extends Document {
  static embedded = { ActiveEffect: "effects" };
}
define("Item", Item, ["name", "type", "img", "system"]);

export class Actor extends Document {
  static embedded = { Item: "items", ActiveEffect: "effects" };

  /** As in Foundry, the list opens with a type that no game system uses. */
  static get TYPES() {
    return ["base", ...session.system.actorTypes];
  }

  #system;

  [LOAD](source) {
    this.#system = undefined;
    return super[LOAD](source);
  }

  [LEVEL](user) {
    return this._source.ownership[user.id] ?? this._source.ownership.default;
  }

  get system() {
    return (this.#system ??= prepare(this));
  }
  /** What effects have made of the stored values, before the game system derives its own. */
  get overrides() {
    const [data, overrides] = [{ system: structuredClone(this._source.system) }, {}];
    for (const change of this.appliedEffects.flatMap(changesOf)) {
      apply(data, change);
      setProperty(overrides, change.key, getProperty(data, change.key));
    }
    return overrides;
  }
  /** Foundry's default is hostile, and game systems make their characters friendly. */
  get prototypeToken() {
    const { type, prototypeToken } = this._source;
    const { disposition = type === "character" ? 1 : -1 } = prototypeToken;
    return strict("PrototypeToken", { disposition });
  }
  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get statuses() {
    return new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
  }
  get appliedEffects() {
    const transferred = this.items.map((item) => item.effects.filter((effect) => effect.transfer));
    return [...this.effects, ...transferred.flat()].filter((effect) => effect.active);
  }

  async update(changes, options) {
    return super.update(amendUpdate(expand(changes)), options);
  }

  /** Replaces the actor's data whole, but for its id and its owners. */
  async importFromJSON(json) {
    const {
      name,
      type,
      img = null,
      system,
      items = [],
      effects = [],
      flags = {},
    } = JSON.parse(json);
    const data = { name, type, img, system, items, effects, flags };
    await this.update(data, { diff: false, recursive: false });
    return this;
  }

  async toggleStatusEffect(id, { active } = {}) {
    const effect = await ActiveEffect.fromStatusEffect(id);
    // A status with an `_id` is known by that alone.
    const { _id } = effect.toObject();
    const existing = this.effects.filter((each) =>
      _id ? each.id === _id : each.statuses.size === 1 && each.statuses.has(id),
    );
    if (existing.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map((effect) => effect.id),
      );
      return false;
    }
    if (active === false) return undefined;
    const showIcon = CONST.ACTIVE_EFFECT_SHOW_ICON?.ALWAYS;
    return ActiveEffect.create({ ...effect.toObject(), showIcon }, { parent: this, keepId: true });
  }
}
define("Actor", Actor, ["name", "type", "img", "ownership"]);

/** The effects whose icons Foundry draws on the actor's tokens. */
export function shownEffects(actor) {
  return (actor?.appliedEffects ?? []).filter((effect) => {
    const { img, statuses, duration, showIcon } = effect._source;
    if (!img) return false;
    if (V14) return showIcon === 2 || (showIcon === 1 && duration.value);
    return statuses.length || duration.rounds || duration.turns || duration.seconds;
  });
}

/** Stored data, then effects, then the game system's derived values, then v14's late effects. */
function prepare(actor) {
  const data = { system: structuredClone(actor._source.system) };
  const changes = actor.appliedEffects.flatMap(changesOf);
  for (const change of changes) if (change.phase !== "final") apply(data, change);
  deriveSystemData(actor, data.system);
  for (const change of changes) if (change.phase === "final") apply(data, change);
  return data.system;
}

function changesOf(effect) {
  if (V14) return effect.system.changes;
  return effect.changes.map((change) => ({ ...change, type: V13_MODES[change.mode] }));
}

function apply(data, { key, type, value }) {
  const current = getProperty(data, key);
  const numeric = typeof current !== "string" && Number.isFinite(Number(value));
  setProperty(data, key, OPERATIONS[type](current, numeric ? Number(value) : value));
}

// What game systems work out at run time, which an export lacks, and how they answer changes.
import { statusEffects } from "./config.js";
import { session } from "./connection.js";
import { Hooks } from "./hooks.js";
import { fail } from "./strict.js";
import { merge } from "./utils.js";

const OSE_MODIFIERS = [
  [18, 3],
  [16, 2],
  [13, 1],
  [9, 0],
  [6, -1],
  [4, -2],
];

/** Like the system's own classes: readable by name, but `{}` to JSON and to a spread. */
function unlisted(values) {
  const fields = Object.entries(values).map(([key, value]) => [key, { value, writable: true }]);
  return Object.create(Object.prototype, Object.fromEntries(fields));
}

function ose(actor, system) {
  if (actor.type !== "character") return;
  const scores = ["str", "int", "wis", "dex", "con", "cha"].map((name) => {
    const { value = 0, bonus = 0 } = system.scores?.[name] ?? {};
    const mod = OSE_MODIFIERS.find(([least]) => value >= least)?.[1] ?? -3;
    return [name, { value, bonus, mod }];
  });
  system.scores = unlisted(Object.fromEntries(scores));

  const worn = actor.items.filter((item) => item.type === "armor" && item.system.equipped);
  const armour = worn.find((item) => item.system.type !== "shield");
  const carried = worn.find((item) => item.system.type === "shield");
  for (const [scale, base, better] of [
    ["ac", 9, -1],
    ["aac", 10, 1],
  ]) {
    const dex = system.scores.dex.mod;
    const mod = system[scale]?.mod ?? 0;
    const shield = carried?.system[scale].value ?? 0;
    const value = (armour?.system[scale].value ?? base) + better * (dex + shield + mod);
    system[scale] = unlisted({ base, naked: base + better * dex, shield, mod, value });
  }
}

/** A temporary maximum counts, and hit points never show above it. */
function dnd5e(_actor, { attributes }) {
  const hp = attributes?.hp;
  if (typeof hp?.max !== "number") return;
  hp.effectiveMax = Math.max(hp.max + (hp.tempmax ?? 0), 0);
  hp.value = Math.min(hp.value, hp.effectiveMax);
}

export const deriveSystemData = { ose, dnd5e }[session.system.id] ?? (() => {});

/** Before any hook, OSE copies a new modifier of one AC scale to the other. */
export function amendUpdate(changes) {
  const mod = changes.system?.ac?.mod ?? changes.system?.aac?.mod;
  if (session.system.id !== "ose" || mod === undefined) return changes;
  return merge(changes, { system: { ac: { mod }, aac: { mod } } });
}

/** OSE's tracker ignores the status, and any hit points but exactly 0. */
export function isDefeated({ defeated, actor }) {
  if (session.system.id === "ose") return defeated || actor?.system.hp?.value === 0;
  return defeated || Boolean(actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
}

const IS_DND5E_6 = session.system.id === "dnd5e" && session.generation >= 14;

/** To dnd5e 6.0, data with the `_id` of any status is a condition, even if both have none. */
export function initializeEffect(data) {
  const isCondition = IS_DND5E_6 && statusEffects().some(({ _id }) => _id === data._id);
  if (!isCondition || data.type === "condition") return data;
  const type = data.statuses?.[0] ?? fail("A status with no _id breaks every new effect");
  return { ...data, type: "condition", system: { ...data.system, type } };
}

const HOOKS = {
  dnd5e: {
    preCreateActiveEffect(_effect, data) {
      const { type, system } = initializeEffect(data);
      if (type === "condition" && !system?.type) fail("A condition needs its system.type");
    },
  },
  "fantastic-depths": {
    /** Every GM's tab answers a change of hit points with two writes of its own. */
    async updateActor(actor, { system }) {
      const hp = system?.hp?.value;
      if (!game.user.isGM || hp === undefined || system.combat?.isDead !== undefined) return;
      await actor.update({ "system.combat.isDead": hp <= 0 });
      await actor.toggleStatusEffect("dead", { active: hp <= 0 });
    },
  },
  pf2e: { preCreateActiveEffect: (effect) => effect.statuses.has("dead") },
  basicfantasyrpg: {
    /** A monster's hit points are rolled into memory only. Here every die shows 3. */
    createToken({ actor }) {
      if (actor.type !== "monster") return;
      const rolled = 3 * actor.system.hitDice.number + actor.system.hitDice.mod;
      Object.assign(actor.system.hitPoints, { value: rolled, max: rolled });
    },
  },
};
for (const hook of Object.entries(HOOKS[session.system.id] ?? {})) Hooks.on(...hook);

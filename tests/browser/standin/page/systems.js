// What game systems work out at run time, and an export therefore lacks.
import { session } from "./connection.js";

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

export const deriveSystemData = { ose }[session.system.id] ?? (() => {});

// CONST, CONFIG, and the three shapes that the list of statuses comes in.
import { session } from "./connection.js";
import { fail, provide, strict } from "./strict.js";

const CORE_STATUSES = [
  ["dead", "Dead", "skull"],
  ["unconscious", "Unconscious", "unconscious"],
  ["sleep", "Asleep", "sleep"],
  ["stun", "Stunned", "daze"],
  ["prone", "Prone", "falling"],
  ["restrain", "Restrained", "net"],
  ["paralysis", "Paralyzed", "paralysis"],
  ["blind", "Blind", "blind"],
  ["bleeding", "Bleeding", "blood"],
  ["invisible", "Invisible", "blind"],
];

/** dnd5e and adnd2e have their own ids for these. */
const RENAMED = { sleep: "sleeping", stun: "stunned", paralysis: "paralyzed" };
const IMPLIED_IN_DND5E = {
  paralyzed: ["incapacitated"],
  sleeping: ["incapacitated", "unconscious"],
  stunned: ["incapacitated"],
  unconscious: ["incapacitated"],
};

const enums = (groups) =>
  Object.fromEntries(
    Object.entries(groups).map(([name, values]) => [name, Object.freeze(strict(name, values))]),
  );

export const CONST = strict(
  "CONST",
  enums({
    GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    TOKEN_DISPLAY_MODES: {
      NONE: 0,
      CONTROL: 10,
      OWNER_HOVER: 20,
      HOVER: 30,
      OWNER: 40,
      ALWAYS: 50,
    },
    USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
    WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
    WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
  }),
);

if (session.generation >= 14) {
  provide(CONST, enums({ ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 } }));
} else {
  const modes = { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 };
  provide(CONST, { ...enums({ ACTIVE_EFFECT_MODES: modes }), ACTIVE_EFFECT_SHOW_ICON: undefined });
}

/** v14's own list: an array that is also keyed by id, and that a repeated id breaks. */
function keyedArray(entries) {
  const indexOf = (id) => entries.findIndex((entry) => entry.id === id);
  return new Proxy(entries, {
    get(_, key) {
      if (key === "splice") fail("splice corrupts CONFIG.statusEffects in v14");
      return entries[key] ?? entries[indexOf(key)];
    },
    has: (_, key) => key in entries || indexOf(key) >= 0,
    set(_, key, value) {
      if (key === "length") return Reflect.set(entries, key, value);
      const at = indexOf(value.id);
      if (at >= 0 && key !== value.id) fail(`A duplicate status breaks v14: ${value.id}`);
      return Reflect.set(entries, at >= 0 ? at : entries.length, value);
    },
  });
}

export function coreStatuses() {
  const entries = CORE_STATUSES.map(([core, name, icon]) => {
    const id = (["dnd5e", "adnd2e"].includes(session.system.id) && RENAMED[core]) || core;
    const in5e = { _id: `dnd5e${id}`.padEnd(16, "0"), statuses: IMPLIED_IN_DND5E[id] };
    return { id, name, img: `icons/svg/${icon}.svg`, ...(session.system.id === "dnd5e" && in5e) };
  });
  switch (session.system.statusShape) {
    case "proxy":
      return keyedArray(entries);
    case "object":
      return Object.fromEntries(entries.map((entry) => [entry.id, entry]));
    default:
      return entries;
  }
}

export const CONFIG = strict("CONFIG", {
  statusEffects: coreStatuses(),
  specialStatusEffects: strict("specialStatusEffects", {
    DEFEATED: "dead",
    INVISIBLE: "invisible",
  }),
  Dice: strict("CONFIG.Dice", {
    fulfillment: strict("fulfillment", {
      // The last is one that a module for connected dice would add.
      methods: { mersenne: {}, manual: { interactive: true }, bluetooth: { interactive: true } },
    }),
  }),
  Token: strict("CONFIG.Token", {
    movement: strict("movement", {
      actions: {
        walk: { teleport: false },
        blink: { teleport: true },
        displace: { teleport: true },
      },
    }),
  }),
});

/** The entries that Foundry would find: not one assigned by id to a plain array, for example. */
export function statusEffects() {
  const list = CONFIG.statusEffects;
  return Array.isArray(list) ? [...list] : Object.values(list);
}

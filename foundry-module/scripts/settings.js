// The module's settings: the DM's choices, this browser's pairing, and what the world remembers.
import { ID } from "./constants.js";

const DEFAULT_ADDRESS = "127.0.0.1:30777";
const LONGEST_COUNTDOWN = 3600;

/** Each setting's default, or its choices with the default first. */
const TABLE = {
  ruleset: ["davidson", "condordm"],
  show_monster_numbers: false,
  players_see_odds: false,
  damage_waits: false,
  monsters_answer: false,
  countdown: 30,
  edition: ["usual", "classic", "2e", "basic_fantasy", "d20"],
};

/** @satisfies {Record<keyof Wire.Options, unknown>} */
const OPTIONS = {
  multiple_attacks: true,
  monk_bonus: true,
  wrestling_skill: true,
  weapon_mastery: true,
  teams: true,
  intentions: false,
  defender_twenty: ["free", "step"],
  restrained_wrestles_back: true,
  disarm_bonus_on: ["check", "hit"],
  natural_weapons_react: false,
  leader_adds_three: false,
  held_may_attack: true,
  strength_to_hit: false,
  untrained_may_grapple: false,
  whiplash_die: ["low", "high"],
  whiplash_terrain: true,
};

/** For the keys that are known only at run time. */
const untyped = () => /** @type {any} */ (game.settings);

/** @param {string} key @param {string[] | boolean | number} kind */
function registerChoice(key, kind) {
  const prefix = `GRAPPLE.setting.${key}`;
  const initial = Array.isArray(kind) ? kind[0] : kind;
  const choices = Array.isArray(kind)
    ? { choices: Object.fromEntries(kind.map((choice) => [choice, `${prefix}.${choice}`])) }
    : {};
  untyped().register(ID, key, {
    name: `${prefix}.name`,
    hint: `${prefix}.hint`,
    scope: "world",
    config: true,
    type: initial.constructor,
    default: initial,
    ...choices,
  });
}

/** @param {{onAddress: () => void, onBoard: () => void, onTable: () => void}} listeners */
export function registerSettings({ onAddress, onBoard, onTable }) {
  for (const [key, kind] of Object.entries({ ...TABLE, ...OPTIONS })) registerChoice(key, kind);
  game.settings.register(ID, "address", {
    name: "GRAPPLE.setting.address.name",
    hint: "GRAPPLE.setting.address.hint",
    scope: "client",
    config: true,
    type: String,
    default: DEFAULT_ADDRESS,
    onChange: onAddress,
  });
  const hidden = { config: false, type: String, default: "" };
  // Client scope, because players can read every world setting.
  game.settings.register(ID, "pairing", { ...hidden, scope: "client" });
  // JSON text, because Foundry would merge objects and split their keys at the dots of a UUID.
  game.settings.register(ID, "table", { ...hidden, scope: "world", onChange: onTable });
  game.settings.register(ID, "board", { ...hidden, scope: "world", onChange: onBoard });
}

export const address = () => game.settings.get(ID, "address").trim() || DEFAULT_ADDRESS;

/** @param {string} namespace @param {string[]} keys */
const values = (namespace, keys) =>
  Object.fromEntries(
    keys
      .filter((key) => untyped().settings.has(`${namespace}.${key}`))
      .map((key) => [key, untyped().get(namespace, key)]),
  );

/** @param {Wire.Paths} paths @returns {Wire.Settings} */
export function tableSettings(paths) {
  const { edition, countdown, ...chosen } = values(ID, Object.keys(TABLE));
  return {
    ...chosen,
    edition: edition === "usual" ? null : edition,
    countdown: Math.min(LONGEST_COUNTDOWN, Math.max(0, Math.round(countdown) || 0)),
    options: values(ID, Object.keys(OPTIONS)),
    system_settings: values(game.system.id, paths.settings ?? []),
  };
}

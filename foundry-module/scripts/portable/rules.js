// Generated from the engine by scripts/schema.py. The labels are in lang/rules.*.json.

/** @type {SettingSpec} */
// prettier-ignore
export const RULESET = {
  "default": "davidson",
  "choices": [
    "davidson",
    "condordm"
  ]
};

/** @type {Record<string, SettingSpec>} */
// prettier-ignore
export const OPTIONS = {
  "unarmed_subdues": {
    "default": false
  },
  "slip_penalty": {
    "default": 8,
    "low": 0,
    "high": 20
  },
  "subdue_penalty": {
    "default": 0,
    "low": 0,
    "high": 10
  },
  "multiple_attacks": {
    "default": true,
    "ruleset": "davidson"
  },
  "monk_bonus": {
    "default": true,
    "ruleset": "davidson"
  },
  "wrestling_skill": {
    "default": true,
    "ruleset": "davidson"
  },
  "weapon_mastery": {
    "default": true,
    "ruleset": "davidson"
  },
  "teams": {
    "default": true,
    "ruleset": "davidson"
  },
  "intentions": {
    "default": false,
    "ruleset": "davidson"
  },
  "defender_twenty": {
    "default": "free",
    "choices": [
      "free",
      "step"
    ],
    "ruleset": "davidson"
  },
  "restrained_wrestles_back": {
    "default": true,
    "ruleset": "davidson"
  },
  "disarm_bonus_on": {
    "default": "check",
    "choices": [
      "check",
      "hit"
    ],
    "ruleset": "davidson"
  },
  "natural_weapons_react": {
    "default": false,
    "ruleset": "davidson"
  },
  "leader_adds_three": {
    "default": false,
    "ruleset": "davidson"
  },
  "crush_damage": {
    "default": "1",
    "ruleset": "davidson"
  },
  "throw_damage": {
    "default": "1d2",
    "ruleset": "davidson"
  },
  "throw_sizes": {
    "default": 0,
    "ruleset": "davidson",
    "low": 0,
    "high": 5
  },
  "held_may_attack": {
    "default": true,
    "ruleset": "condordm"
  },
  "strength_to_hit": {
    "default": false,
    "ruleset": "condordm"
  },
  "untrained_may_grapple": {
    "default": false,
    "ruleset": "condordm"
  },
  "whiplash_die": {
    "default": "low",
    "choices": [
      "low",
      "high"
    ],
    "ruleset": "condordm"
  },
  "whiplash_terrain": {
    "default": true,
    "ruleset": "condordm"
  },
  "hurt_damage": {
    "default": "1d6+1",
    "ruleset": "condordm"
  },
  "choke_rounds": {
    "default": 3,
    "ruleset": "condordm",
    "low": 1,
    "high": 20
  }
};

/** @type {string[]} */
// prettier-ignore
export const EDITIONS = [
  "classic",
  "2e",
  "basic_fantasy",
  "d20"
];

/** @type {string[]} */
// prettier-ignore
export const MOVES = [
  "grab",
  "restrain",
  "throw",
  "take_down",
  "pin",
  "crush",
  "pummel",
  "disarm",
  "escape",
  "assist",
  "declare",
  "hold",
  "choke",
  "hurt",
  "strike",
  "punch",
  "drop",
  "pick_up",
  "release",
  "stand",
  "bind",
  "slip",
  "untie",
  "seize"
];

/** @type {string[]} */
// prettier-ignore
export const ITEMS = [
  "weapon",
  "shield",
  "object"
];

/** @type {string[]} */
// prettier-ignore
export const INTENTS = [
  "grapple",
  "escape",
  "other"
];

/** @type {Record<Condition, Record<string, boolean>>} */
// prettier-ignore
export const CONDITIONS = {
  "grabbed": {
    "outlives_hold": false,
    "anchors": true,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "grappling": {
    "outlives_hold": false,
    "anchors": true,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "restrained": {
    "outlives_hold": false,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": true,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "taken_down": {
    "outlives_hold": false,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "pinned": {
    "outlives_hold": false,
    "anchors": false,
    "worsens_ac": true,
    "changes_attacks": true,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "pummelled": {
    "outlives_hold": false,
    "anchors": false,
    "worsens_ac": true,
    "changes_attacks": true,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "held": {
    "outlives_hold": false,
    "anchors": false,
    "worsens_ac": true,
    "changes_attacks": true,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "choked": {
    "outlives_hold": false,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": false,
    "rope": false
  },
  "prone": {
    "outlives_hold": true,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": true,
    "ours": false,
    "rope": false
  },
  "unconscious": {
    "outlives_hold": true,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": true,
    "ours": false,
    "rope": false
  },
  "dead": {
    "outlives_hold": true,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": true,
    "ours": false,
    "rope": false
  },
  "subdued": {
    "outlives_hold": true,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": true,
    "rope": false
  },
  "bound": {
    "outlives_hold": true,
    "anchors": false,
    "worsens_ac": true,
    "changes_attacks": true,
    "base_game": false,
    "ours": true,
    "rope": true
  },
  "hobbled": {
    "outlives_hold": true,
    "anchors": true,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": true,
    "rope": true
  },
  "gagged": {
    "outlives_hold": true,
    "anchors": false,
    "worsens_ac": false,
    "changes_attacks": false,
    "base_game": false,
    "ours": true,
    "rope": true
  },
  "swallowed": {
    "outlives_hold": false,
    "anchors": true,
    "worsens_ac": false,
    "changes_attacks": true,
    "base_game": false,
    "ours": true,
    "rope": false
  }
};

// The ready-made scenes: who stands where.

/**
 * @typedef {object} Entrant
 * @property {string} id Its name is `practice.name.<id>` in the catalogue.
 * @property {number} [number] Tells it from others of that id.
 * @property {number} x
 * @property {number} y
 * @property {number} [width]
 * @property {string} type As Foundry has it.
 * @property {boolean} [asleep]
 * @property {Wire.Token["disposition"]} [disposition] Left out, heroes oppose monsters.
 * @property {object} system The fields of a bout file.
 */
/** @typedef {{id: string, cast: Entrant[]}} Scene */

/** @param {string} id @param {object} system */
const hero = (id, system) => ({ id, type: "character", system: { grappling: true, ...system } });

/** @param {string} id @param {object} system */
const foe = (id, system) => ({ id, type: "monster", system: { grappling: true, ...system } });

/** @param {string} id @param {object} system */
const beast = (id, system) => foe(id, { natural_weapon: true, ...system });

// prettier-ignore
const [FIGHTER, MYSTIC, THIEF, CLERIC, GUARD, BUGBEAR, OGRE, CULTIST, DRAGON] = [
  hero("fighter", { thac0: 17, ac: 3, hp: 24, strength: 16, dexterity: 12, weapon: "1d8" }),
  hero("mystic", { thac0: 17, ac: 5, hp: 18, strength: 13, dexterity: 16, monk: true, punch: "1d6" }),
  hero("thief", { thac0: 19, ac: 6, hp: 15, strength: 11, dexterity: 16, weapon: "1d4" }),
  hero("cleric", { thac0: 17, ac: 5, hp: 20, strength: 13, weapon: "1d6" }),
  foe("guard", { thac0: 19, ac: 6, hp: 6, weapon: "1d6" }),
  foe("bugbear", { thac0: 16, ac: 5, hp: 14, strength: 13, weapon: "2d4" }),
  foe("ogre", { thac0: 15, ac: 5, hp: 19, strength: 16, size: "large", weapon: "1d10" }),
  foe("cultist", { thac0: 19, ac: 7, hp: 11, dexterity: 14, weapon: "1d4" }),
  beast("dragon", { thac0: 14, ac: 3, hp: 40, strength: 18, size: "huge", weapon: "2d8" }),
];

// prettier-ignore
const [PYTHON, STIRGE, TOAD, GRIFFON] = [
  beast("python", { thac0: 15, ac: 6, hp: 22, strength: 16, size: "large", weapon: "1d4", clutch: "coils", clutch_damage: "2d4" }),
  beast("stirge", { thac0: 17, ac: 7, hp: 4, strength: 4, size: "tiny", weapon: "1d3", clutch: "latch", clutch_damage: "1d3" }),
  beast("toad", { thac0: 14, ac: 7, hp: 16, strength: 15, size: "large", weapon: "1d4+1", clutch: "swallow", clutch_damage: "1d6", clutch_roll: 12 }),
  beast("griffon", { thac0: 13, ac: 5, hp: 31, strength: 17, size: "large", weapon: "1d4", routine: ["1d4", "1d4", "2d4"], clutch: "talons", clutch_roll: 10 }),
];

/**
 * Returns an entrant with enough hit points to outlive a monster's failed tries to catch it.
 * @param {Omit<Entrant, "x" | "y">} prey
 */
const sturdy = (prey) => ({ ...prey, system: { ...prey.system, hp: 40 } });

/** @type {Scene[]} */
export const SCENES = [
  {
    id: "brawl",
    cast: [
      { ...FIGHTER, x: 2, y: 1 },
      { ...BUGBEAR, x: 3, y: 1 },
      { ...MYSTIC, x: 6, y: 1 },
      { ...DRAGON, x: 7, y: 1, width: 3 },
      { ...OGRE, x: 2, y: 5 },
      { ...GUARD, number: 1, x: 1, y: 4, disposition: "friendly" },
      { ...GUARD, number: 2, x: 3, y: 4, disposition: "friendly" },
      { ...GUARD, number: 3, x: 1, y: 6, disposition: "friendly" },
      { ...GUARD, number: 4, x: 3, y: 6, disposition: "friendly" },
    ],
  },
  {
    id: "capture",
    cast: [
      { ...THIEF, x: 1, y: 1 },
      { ...GUARD, number: 1, x: 2, y: 1, asleep: true },
      { ...FIGHTER, x: 5, y: 3 },
      { ...CULTIST, x: 6, y: 3 },
      { ...CLERIC, x: 7, y: 4 },
    ],
  },
  {
    id: "monsters",
    cast: [
      { ...PYTHON, x: 1, y: 1 },
      { ...FIGHTER, x: 2, y: 1 },
      { ...STIRGE, x: 2, y: 5 },
      { ...CLERIC, x: 3, y: 5 },
      { ...sturdy(THIEF), x: 6, y: 1 },
      { ...TOAD, x: 7, y: 1, width: 2 },
      { ...sturdy(MYSTIC), x: 6, y: 4 },
      { ...GRIFFON, x: 7, y: 4, width: 2 },
    ],
  },
  {
    id: "rescue",
    cast: [
      { ...PYTHON, x: 3, y: 3 },
      { ...sturdy(THIEF), x: 4, y: 3 },
      { ...FIGHTER, x: 4, y: 2 },
      { ...BUGBEAR, x: 5, y: 2 },
    ],
  },
];

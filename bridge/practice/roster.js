// The ready-made wrestlers. Their `system` holds the fields of a bout file.

/**
 * @typedef {{name: string, col: number, row: number, width?: number, type?: string, system: object}} Entrant
 */

const GUARD = { thac0: 19, ac: 6, hp: 6, weapon: "1d6", grappling: true };

/** @type {Entrant[]} */
export const ROSTER = [
  {
    name: "Fighter",
    type: "character",
    col: 2,
    row: 1,
    system: {
      thac0: 17,
      ac: 3,
      hp: 24,
      strength: 16,
      dexterity: 12,
      weapon: "1d8",
      grappling: true,
    },
  },
  {
    name: "Mystic",
    type: "character",
    col: 6,
    row: 1,
    system: {
      thac0: 17,
      ac: 5,
      hp: 18,
      strength: 13,
      dexterity: 16,
      monk: true,
      punch: "1d6",
      grappling: true,
    },
  },
  {
    name: "Bugbear",
    col: 3,
    row: 1,
    system: { thac0: 16, ac: 5, hp: 14, strength: 13, weapon: "2d4", grappling: true },
  },
  {
    name: "Ogre",
    col: 2,
    row: 5,
    system: {
      thac0: 15,
      ac: 5,
      hp: 19,
      strength: 16,
      size: "large",
      weapon: "1d10",
      grappling: true,
    },
  },
  {
    name: "Dragon",
    col: 6,
    row: 2,
    width: 3,
    system: {
      thac0: 14,
      ac: 3,
      hp: 40,
      strength: 18,
      size: "huge",
      weapon: "2d8",
      natural_weapon: true,
      grappling: true,
    },
  },
  ...[
    [1, 4],
    [3, 4],
    [1, 6],
    [3, 6],
  ].map(([col, row], index) => ({ name: `Guard ${index + 1}`, col, row, system: GUARD })),
];

// The lessons of each scene, as the steps that a newcomer is led through.

/**
 * @typedef {object} Snapshot The facts that tell whether a step is done.
 * @property {string[]} conditions The target's.
 * @property {number} hp The target's.
 * @property {boolean} isAsleep Whether the target is asleep.
 * @property {string} picked An entrant's id.
 * @property {Record<string, string>} places Where each entrant stands.
 * @property {boolean} isAsked Whether a question waits.
 * @property {boolean} subdues Whether the Subdue switch is on.
 */
/**
 * @typedef {object} Step One of its first four fields says what is lit.
 * @property {string[]} [moves] Moves or ropes. The last that is open is lit, or else the bridge's.
 * @property {string} [control] A selector.
 * @property {string} [pick] An entrant's id.
 * @property {{who: string, x: number, y: number}} [walk]
 * @property {(now: Snapshot, start: Snapshot) => boolean} isDone
 */
/**
 * @typedef {object} Lesson Its name and tip are `practice.lesson.<id>` in the catalogue.
 * @property {string} id
 * @property {string} who The id of the entrants that the lesson picks.
 * @property {string} target
 * @property {Step[]} steps
 * @property {string} [part] The body part that is offered first.
 * @property {string} [ruleset] Set if the lesson is for one ruleset only.
 */

/** @param {Condition} condition @param {string[]} moves @returns {Step} */
const until = (condition, ...moves) => ({
  moves,
  isDone: ({ conditions }) => conditions.includes(condition),
});

/** @param {string} id @returns {Step} */
const pick = (id) => ({ pick: id, isDone: ({ picked }) => picked === id });

/** @param {string} who @param {number} x @param {number} y @returns {Step} */
const walk = (who, x, y) => ({
  walk: { who, x, y },
  isDone: (now, start) => now.places[who] !== start.places[who],
});

/** @type {Record<string, Step>} */
const { CRUSH, RESCUE, SQUEEZE, SUBDUE, WAKE, PASS_TIME, TRY_ROPES } = {
  // Only an unhurt bugbear is sure to live through it.
  CRUSH: { moves: ["crush"], isDone: ({ hp }) => hp < 14 },
  RESCUE: { moves: ["rescue"], isDone: ({ conditions }) => !conditions.includes("grabbed") },
  SQUEEZE: { moves: [], isDone: (now, start) => now.hp < start.hp },
  SUBDUE: { control: "label:has(> [name=subdue])", isDone: ({ subdues }) => subdues },
  WAKE: { control: "#sleep", isDone: ({ isAsleep }) => !isAsleep },
  PASS_TIME: {
    control: ".gb-drawer:not([open]) > summary, [name=time_passes]",
    isDone: ({ isAsked }) => isAsked,
  },
  TRY_ROPES: { control: ".gb-prompt button", isDone: ({ isAsked }) => !isAsked },
};

/** @param {string} id @param {string} who @param {string} target @param {Step[]} steps */
const lesson = (id, who, target, ...steps) => ({ id, who, target, steps });

/** @param {string} ruleset @param {Lesson} each @param {string} [part] @returns {Lesson} */
const under = (ruleset, each, part) => ({ ...each, ruleset, part });

/** @type {Record<string, Lesson[]>} By the scene's id. */
// prettier-ignore
export const LESSONS = {
  brawl: [
    under("davidson", lesson("pin", "fighter", "bugbear", until("pinned", "grab", "take_down", "pin"), CRUSH)),
    under("davidson", lesson("mob", "guard", "ogre", until("grabbed", "grab"))),
    under("condordm", lesson("choke", "fighter", "bugbear", until("unconscious", "grab", "choke")), "neck"),
    under("condordm", lesson("cling", "mystic", "dragon", until("grabbed", "grab"), pick("dragon"), walk("dragon", 7, 3)), "tail"),
  ],
  capture: [
    lesson("tie", "thief", "guard", until("bound", "hands"), until("gagged", "mouth"), WAKE, PASS_TIME, TRY_ROPES),
    under("davidson", lesson("capture", "fighter", "cultist", until("bound"), walk("fighter", 2, 5))),
    under("condordm", lesson("lock", "fighter", "cultist", until("held", "grab"), pick("cleric"), until("bound", "hands"))),
    lesson("subdue", "cleric", "cultist", SUBDUE, until("subdued", "strike")),
  ],
  monsters: [
    lesson("coils", "python", "fighter", until("grabbed", "strike"), SQUEEZE, pick("fighter")),
    lesson("latch", "stirge", "cleric", until("grabbed", "strike"), pick("cleric"), walk("cleric", 4, 3)),
    lesson("swallow", "toad", "thief", until("swallowed", "strike"), walk("toad", 5, 2), pick("thief")),
    lesson("talons", "griffon", "mystic", until("grabbed", "strike"), walk("griffon", 0, 3)),
  ],
  rescue: [
    lesson("rescue", "python", "thief", until("grabbed", "seize"), pick("fighter"), RESCUE),
  ],
};

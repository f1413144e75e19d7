// Rolls that were made elsewhere, whose shape is checked, and plain dice that are rolled here.
import { RollResolver } from "./roll-resolver.js";
import { fail, Strict, strict } from "./strict.js";

const check = (holds, problem) => holds || fail(`Roll.fromData: ${problem}`);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const bare = (formula) => String(formula).replace(/\s|\[.*?\]/g, "");

const TERMS = {
  Die({ number, faces, results, modifiers = [] }) {
    check(results?.length === number, "a Die needs one result for each die");
    for (const { result, active } of results) {
      const possible = Number.isInteger(result) && result >= 1 && result <= faces;
      check(possible, `no ${result} on a d${faces}`);
      check(typeof active === "boolean", "each result must say whether it is active");
    }
    const total = sum(results.filter(({ active }) => active).map(({ result }) => result));
    const formula = `${number}d${faces}${modifiers.join("")}`;
    return strict("Die", { number, faces, results, total, formula });
  },
  D20Die: (data) => TERMS.Die(data), // dnd5e's own class, as is D20Roll.
  NumericTerm({ number }) {
    check(Number.isFinite(number), "a NumericTerm needs a number");
    return strict("NumericTerm", { number, total: number, formula: String(number) });
  },
  OperatorTerm({ operator }) {
    check(["+", "-", "*"].includes(operator), `the stand-in knows no operator ${operator}`);
    return strict("OperatorTerm", { operator, formula: ` ${operator} ` });
  },
};

function toTerm(data, position) {
  check(Object.hasOwn(TERMS, data.class), `the stand-in knows no term ${data.class}`);
  check(data.evaluated === true, "each term must be evaluated");
  check((data.class === "OperatorTerm") === (position % 2 === 1), "operators go between terms");
  return TERMS[data.class](data);
}

function addUp(terms) {
  const addends = [terms[0].total];
  for (let i = 1; i < terms.length; i += 2) {
    const [{ operator }, { total }] = [terms[i], terms[i + 1]];
    addends.push(operator === "*" ? addends.pop() * total : Number(`${operator}1`) * total);
  }
  return sum(addends);
}

/** How the user has asked for a die to be rolled, if by hand or by a device, and if he may. */
function interactiveMethod(sides) {
  const method = game.settings.get("core", "diceConfiguration")[`d${sides}`];
  if (method === "manual" && !game.user.hasPermission("MANUAL_ROLLS")) return undefined;
  return CONFIG.Dice.fulfillment.methods[method]?.interactive ? method : undefined;
}

export class Roll extends Strict {
  static RESOLVERS = new Map();

  #formula;
  #data;
  #terms;

  constructor(formula) {
    super();
    this.#formula = formula;
  }

  static registerResult(...result) {
    return [...Roll.RESOLVERS.values()].some((resolver) => resolver.registerResult(...result));
  }

  async evaluate({ allowInteractive = true } = {}) {
    if (this.#data) fail("This Roll has already been evaluated");
    const [, count, faces] =
      /^(\d*)d(\d+)$/.exec(this.#formula) ?? fail(`The stand-in cannot roll ${this.#formula}`);
    const [number, sides] = [Number(count || 1), Number(faces)];
    const method = allowInteractive && interactiveMethod(sides);
    const given = method ? await this.#ask(Array(number).fill({ sides, method })) : [];
    const results = Array.from({ length: number }, (_, at) => ({
      result: given[at] ?? 1 + Math.floor(Math.random() * sides),
      active: true,
    }));
    const die = { class: "Die", number, faces: sides, results, method, evaluated: true };
    const [formula, total] = [`${number}d${sides}`, sum(results.map(({ result }) => result))];
    this.#data = { class: "Roll", formula, total, terms: [die], evaluated: true };
    this.#terms = [strict("Die", { number, faces: sides, results, method, total, formula })];
    return this;
  }

  async #ask(dice) {
    const resolver = new RollResolver(this, dice);
    Roll.RESOLVERS.set(this, resolver);
    const faces = await resolver.awaitFulfillment();
    Roll.RESOLVERS.delete(this);
    resolver.close();
    return faces;
  }

  static fromData(data) {
    check(
      ["Roll", "D20Roll"].includes(data.class) && data.evaluated === true,
      "it must be an evaluated Roll",
    );
    check(data.terms?.length % 2 === 1, "it needs terms, with an operator between each two");
    const roll = new Roll();
    roll.#data = structuredClone(data);
    roll.#terms = roll.#data.terms.map(toTerm);
    check(bare(data.formula) === bare(roll.formula), `${data.formula} is not ${roll.formula}`);
    check(data.total === addUp(roll.#terms), `the terms do not add up to ${data.total}`);
    return roll;
  }

  get total() {
    return this.#data?.total;
  }
  get formula() {
    return this.#terms?.map((term) => term.formula).join("") ?? this.#formula;
  }
  get terms() {
    return this.#terms;
  }
  get dice() {
    return this.#terms.filter((term) => "faces" in term);
  }
  toJSON() {
    return structuredClone(this.#data);
  }
}

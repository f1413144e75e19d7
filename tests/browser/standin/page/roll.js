// Rolls that were made elsewhere. The stand-in checks their shape, and throws no dice.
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

export class Roll extends Strict {
  #data;
  #terms;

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
    return this.#terms.map((term) => term.formula).join("");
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

import assert from "node:assert/strict";
import { test } from "node:test";
import { BridgeState, withLinked } from "../../foundry-module/scripts/portable/bridge-state.js";

const update = (fields) => ({ wrestlers: {}, actors: {}, deliveries: [], ...fields });
const holding = (...targets) => ({ holds: targets.map((target) => ({ target })), footing: {} });
const helping = (leader) => ({ holds: [], footing: { helping: { leader } } });

test("an update changes only the wrestlers that it names, and adds to the deliveries", () => {
  const state = new BridgeState();
  state.merge(update({ wrestlers: { ann: holding("orc"), orc: holding() }, deliveries: [1] }));
  state.merge(update({ wrestlers: { orc: null, bob: holding() }, deliveries: [2] }));
  assert.deepEqual(Object.keys(state.wrestlers), ["ann", "bob"]);
  assert.deepEqual(state.deliveries, [1, 2]);
});

test("a whole update replaces all that came before", () => {
  const state = new BridgeState();
  state.merge(update({ wrestlers: { ann: holding() }, actors: { ann: [] }, deliveries: [1] }));
  state.merge(update({ whole: true, deliveries: [1, 2] }));
  assert.deepEqual([state.wrestlers, state.actors, state.deliveries], [{}, {}, [1, 2]]);
});

test("holds and teams link wrestlers in a chain, from either end", () => {
  const wrestlers = { ann: holding("orc"), bob: helping("ann"), cat: holding("rat") };
  assert.deepEqual(withLinked(wrestlers, ["orc"]), ["orc", "ann", "bob"]);
  assert.deepEqual(withLinked(wrestlers, ["elf"]), ["elf"]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { hitPointChanges } from "../../foundry-module/scripts/portable/hit-points.js";

// The Python harness is held to the same table, in tests/bridge/protocol/test_hit_points.py.
const cases = JSON.parse(readFileSync(new URL("hit-points.json", import.meta.url)));

const reader = (sheet) => (path) => path.split(".").reduce((value, key) => value?.[key], sheet);

for (const { name, sheet, write, changes, taken } of cases) {
  test(name, () => {
    const result = hitPointChanges(write, reader(sheet));
    assert.deepEqual(result.changes, changes);
    assert.deepEqual({ hp: 0, temporary: 0, above: 0, ...result.taken }, taken);
  });
}

test("a maximum that the game system only derives counts as unrolled", () => {
  const paths = { path: "hp.value", unrolled_path: "hp.max" };
  const write = { type: "harm", hit_points: paths, amount: 5, assumed: 9 };
  const [derived, stored] = [{ hp: { value: 3, max: 3 } }, { hp: { value: 0, max: 0 } }];
  const { changes } = hitPointChanges(write, reader(derived), reader(stored));
  assert.deepEqual(changes, { "hp.value": 4, "hp.max": 9 });
});

/** A sheet on which effects add to the hit points, which a `capped` system shows up to `max`. */
function change(write, { stored, added, max, capped }) {
  const affected = stored + added;
  const shown = capped ? Math.min(affected, max) : affected;
  const readers = [shown, stored, affected].map((value) => reader({ hp: { value, max } }));
  const hit_points = { path: "hp.value", floor: 0 };
  const { changes, taken } = hitPointChanges({ ...write, hit_points }, ...readers);
  return [changes["hp.value"], taken];
}

for (const [name, sheet, amount, harmed, meanwhile, healed] of [
  ["an effect adds", { added: 5 }, 3, 11, {}, 14],
  ["an effect takes away, and the floor is what the sheet shows", { added: -5 }, 12, 5, {}, 14],
  ["the system caps what an effect adds", { added: 5, capped: true }, 3, 6, {}, 9],
  ["the system caps what is stored", { max: 10, capped: true }, 3, 7, {}, 10],
  ["the effect ends and he is cured", { added: 5 }, 3, 11, { added: 0, stored: 14 }, 14],
  ["an effect adds to both, and he is cured", { added: 5, max: 19 }, 3, 11, { stored: 13 }, 14],
]) {
  test(`harm and its undo change what the sheet shows when ${name}`, () => {
    const before = { stored: 14, added: 0, max: 14, ...sheet };
    const [stored, taken] = change({ type: "harm", amount, assumed: 0 }, before);
    const [back] = change({ type: "heal", taken }, { ...before, stored, ...meanwhile });
    assert.deepEqual([stored, back], [harmed, healed]);
  });
}

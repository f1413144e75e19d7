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
    assert.deepEqual({ hp: 0, temporary: 0, ...result.taken }, taken);
  });
}

test("a maximum that the game system only derives counts as unrolled", () => {
  const paths = { path: "hp.value", unrolled_path: "hp.max" };
  const write = { type: "harm", hit_points: paths, amount: 5, assumed: 9 };
  const [derived, stored] = [{ hp: { value: 3, max: 3 } }, { hp: { value: 0, max: 0 } }];
  const { changes } = hitPointChanges(write, reader(derived), reader(stored));
  assert.deepEqual(changes, { "hp.value": 4, "hp.max": 9 });
});

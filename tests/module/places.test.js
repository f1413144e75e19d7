import assert from "node:assert/strict";
import { test } from "node:test";
import { findWay, Trails } from "../../foundry-module/scripts/portable/places.js";

const at = (x, y) => ({ x, y });
const steps = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** Build a floor from a drawing: L is the leader, F his follower, and # a solid square. */
function floorOf(rows, trail = []) {
  const find = (letter) => {
    const y = rows.findIndex((row) => row.includes(letter));
    return at(rows[y].indexOf(letter), y);
  };
  const snap = ({ x, y }) => at(Math.round(x) + 0, Math.round(y) + 0);
  const square = (point) => rows[snap(point).y]?.[snap(point).x] ?? "#";
  const between = (from, to) =>
    Array.from({ length: 21 }, (_, n) =>
      at(from.x + ((to.x - from.x) * n) / 20, from.y + ((to.y - from.y) * n) / 20),
    );
  const isOpen = (from, to) => between(from, to).every((point) => square(point) !== "#");
  const centre = find("L");
  const squaresTo = (point) => (isOpen(centre, point) ? steps(centre, point) - 1 : null);
  return {
    space: 1,
    start: find("F"),
    snap,
    hasRoom: (point, inside) => (inside ? ".FL" : ".F").includes(square(point)),
    isOpen,
    leaders: [{ centre, span: 1, trail, squaresTo }],
  };
}

test("the dragged end on the leader's trail, just behind him", () => {
  const floor = floorOf([".....", "F...L", "....."], [at(1, 1), at(4, 1)]);
  assert.deepEqual(findWay(floor, "dragged", at(4, 0)).end, at(3, 1));
});

test("the dragged stay where they are while they are still beside him", () => {
  const floor = floorOf(["FL", ".."], [at(1, 1), at(1, 0)]);
  assert.deepEqual(findWay(floor, "dragged", at(1, 1)).end, at(0, 0));
});

test("the dragged walk round a corner as the leader did", () => {
  const floor = floorOf(["F...", "###.", "###.", "###L"], [at(1, 0), at(3, 0), at(3, 3)]);
  assert.deepEqual(findWay(floor, "dragged", at(2, 3)).path.slice(-2), [at(3, 0), at(3, 2)]);
});

test("the carried take the bridge's guess, or else the free place nearest to it", () => {
  assert.deepEqual(findWay(floorOf(["F..L."]), "carried", at(4, 0)).end, at(4, 0));
  assert.deepEqual(findWay(floorOf(["F..Lx", "...xx"]), "carried", at(4, 0)).end, at(2, 0));
});

test("the swallowed lie inside", () => {
  assert.deepEqual(findWay(floorOf(["F.L."]), "swallowed", at(3, 0)).end, at(2, 0));
});

test("there is no path through a wall, and no place in a full room", () => {
  assert.deepEqual(findWay(floorOf(["F#.L"]), "dragged", at(2, 0)), { end: at(2, 0), path: null });
  assert.equal(findWay(floorOf(["F#xL"]), "dragged", at(2, 0)), null);
});

test("a trail keeps only its newest corners", () => {
  const trails = new Trails();
  for (let x = 0; x < 500; x++) trails.extend("ann", [at(x, 0)]);
  assert.equal(trails.of("ann").length, 100);
  assert.deepEqual(trails.of("ann").at(-1), at(499, 0));
});

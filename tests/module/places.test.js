import assert from "node:assert/strict";
import { test } from "node:test";
import { findWay, nearestFree, Trails } from "../../foundry-module/scripts/portable/places.js";

const at = (x, y) => ({ x, y });
const jump = (x, y) => ({ x, y, isJump: true });
const steps = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** Build a floor from a drawing: L is the leader, F his follower, and # a solid square. */
function floorOf(rows, trail = []) {
  const locate = (letter) => {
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
  const centre = locate("L");
  const squaresTo = (point) => (isOpen(centre, point) ? steps(centre, point) - 1 : null);
  return {
    space: 1,
    start: locate("F"),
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

test("a wall bars the way, and a full room has no place", () => {
  assert.ok(findWay(floorOf(["F#.L"]), "dragged", at(2, 0)).isBarred);
  assert.equal(findWay(floorOf(["F#xL"]), "dragged", at(2, 0)), null);
});

test("a door that has shut behind the leader bars the way", () => {
  const floor = floorOf(["F.#..L"], [at(1, 0), at(5, 0)]);
  assert.ok(findWay(floor, "dragged", at(4, 0)).isBarred);
});

test("a follower is lifted after a leader who has jumped, and walks again afterwards", () => {
  const trail = [at(1, 0), jump(6, 0)];
  for (const row of ["F.....L", "F..#..L"]) {
    const way = findWay(floorOf([row], trail), "dragged", at(5, 0));
    assert.deepEqual(way, { end: at(5, 0), path: null });
  }
  const back = floorOf([".L...F."], [...trail, at(6, 0), at(1, 0)]);
  assert.deepEqual(findWay(back, "dragged", at(0, 0)).path.at(-1), at(2, 0));
});

test("one whose place is taken goes to the nearest free one beside his holder", () => {
  assert.deepEqual(nearestFree(floorOf(["F.xL."]), at(2, 0)), at(4, 0));
  assert.deepEqual(nearestFree(floorOf(["F#x#L"]), at(2, 0)), at(2, 0));
});

test("a trail keeps only its newest corners", () => {
  const trails = new Trails();
  for (let x = 0; x < 500; x++) trails.extend("ann", [at(x, 0)]);
  assert.equal(trails.of("ann").length, 100);
  assert.deepEqual(trails.of("ann").at(-1), at(499, 0));
});

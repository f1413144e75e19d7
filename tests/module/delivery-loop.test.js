import assert from "node:assert/strict";
import { test } from "node:test";
import { DeliveryLoop } from "../../foundry-module/scripts/portable/delivery-loop.js";

/** Build a loop with deliveries 1 and 2 waiting, which logs all that it does. */
function setUp(delivered = 0) {
  const log = [];
  const bookmark = { epoch: "first", delivered };
  const connection = { request: async ({ command }) => log.push(`done ${command.number}`) };
  const state = { deliveries: [1, 2].map((number) => ({ number, write: {} })) };
  const world = {
    bookmark: { get: () => bookmark, update: (changes) => Object.assign(bookmark, changes) },
    mayContinue: () => true,
    apply: ({ number }) => log.push(`write ${number}`),
    receipt: () => ({}),
    onAcknowledged() {},
  };
  return { log, bookmark, connection, world, loop: new DeliveryLoop(connection, state, world) };
}

test("each delivery is acknowledged before the next is written", async () => {
  const { log, loop, bookmark } = setUp();
  await loop.deliver();
  assert.deepEqual(log, ["write 1", "done 1", "write 2", "done 2"]);
  assert.equal(bookmark.delivered, 2);
});

test("a delivery that the bookmark has passed is only acknowledged", async () => {
  const { log, loop } = setUp(1);
  await loop.deliver();
  assert.deepEqual(log, ["done 1", "write 2", "done 2"]);
});

test("a lost acknowledgement is sent again, and its write is not made twice", async () => {
  const { log, loop, connection } = setUp();
  const { request } = connection;
  connection.request = () => Promise.reject(new Error("lost"));
  await assert.rejects(loop.deliver(), /lost/);
  connection.request = request;
  await loop.deliver();
  assert.deepEqual(log, ["write 1", "done 1", "write 2", "done 2"]);
});

test("a loop that is stopped in the middle of a write leaves the bookmark alone", async () => {
  const { log, loop, world, bookmark } = setUp();
  world.mayContinue = () => !log.length;
  await loop.deliver();
  assert.deepEqual([log, bookmark.delivered], [["write 1"], 0]);
});

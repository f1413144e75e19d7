// The self-check's steps on the map. They cover what Foundry's public sources leave unsettled.
import { anchoredForCheck } from "../canvas/movement-lock.js";
import { pause } from "../portable/pause.js";
import { groundOf, placeAt, placeOf, squaresBetween } from "../world/geometry.js";
import { deliver, expect } from "./props.js";

/** @import { Props } from "./props.js" */
/** @typedef {TokenDocument.Implementation} TokenDoc */

/** Long enough for a region to have acted on a token. */
const REGION_MS = 500;

/** @param {TokenDoc} token @param {number} x @param {number} y */
const expectAt = (token, x, y) => expect([placeOf(token).x, placeOf(token).y], [x, y]);

/** @param {TokenDoc} token @param {Wire.Point} to @param {Wire.Follow} [follow] */
const shift = (token, to, follow) =>
  deliver({ type: "shift", token: token.uuid, to, before: placeOf(token), follow });

/** @param {TokenDoc} token @param {TokenDoc} leader */
const dragAfter = (token, leader) =>
  shift(token, placeOf(leader), { beside: [leader.uuid], manner: "dragged" });

/**
 * Makes a region of one space.
 * @param {Scene.Implementation} scene @param {number} x @param {number} y @param {object[]} behaviors
 */
async function addRegion(scene, x, y, ...behaviors) {
  const shapes = [{ type: "rectangle", x, y, width: 100, height: 100 }];
  const region = /** @type {any} */ ({ name: scene.name, shapes, behaviors });
  return (await scene.createEmbeddedDocuments("Region", [region]))?.[0];
}

/** Each step leaves the tokens where the next expects them. @type {Record<string, (props: Props) => unknown>} */
export const MAP_CHECKS = {
  async reach({ scene, a, b }) {
    expect([squaresBetween(a, b), placeAt(a, { x: 440, y: 260 })], [0, { x: 400, y: 200 }]);
    await scene.createEmbeddedDocuments("Wall", [{ c: [300, 0, 300, 600] }]);
    expect(squaresBetween(a, b), null);
  },
  async movement({ a }) {
    await shift(a, { x: 400, y: 300 });
    expectAt(a, 400, 300);
  },
  async lock({ a }) {
    anchoredForCheck.add(a.uuid);
    try {
      await a.move({ x: 500 }, { method: "dragging", animate: false });
      await a.move({ y: 400 }, { method: "keyboard", animate: false });
      await a.update({ elevation: 5 });
    } finally {
      anchoredForCheck.delete(a.uuid);
    }
    expect([placeOf(a).x, placeOf(a).y, placeOf(a).elevation], [400, 300, 0]);
  },
  async following({ a, b }) {
    await a.move(
      [300, 700].map((y) => ({ x: 700, y })),
      { animate: false },
    );
    await dragAfter(b, a);
    expectAt(b, 700, 600);
  },
  async stairs({ scene, a, b }) {
    const destination = (await addRegion(scene, 0, 0))?.uuid;
    // The first is v13's field, and the second v14's.
    const system = { destination, destinations: [destination] };
    await addRegion(scene, 700, 800, { type: "teleportToken", system });
    await shift(b, { x: 700, y: 800 });
    await pause(REGION_MS);
    expect([placeOf(b).y, squaresBetween(a, b)], [800, 0]);
  },
  async pausedWalk({ b }) {
    const hook = Hooks.on("moveToken", (token, { pending }) => {
      if (token === b && pending.waypoints.length) token.pauseMovement();
    });
    const path = [800, 900].map((x) => ({ x, y: 600, checkpoint: true }));
    b.move(path, { animate: false });
    await pause(REGION_MS);
    Hooks.off("moveToken", hook);
    await shift(b, { x: 600, y: 700 });
    await pause(REGION_MS);
    expectAt(b, 600, 700);
  },
  async levels({ scene, a, b }) {
    const start = placeOf(b);
    await shift(b, { ...start, elevation: 5 });
    expect(squaresBetween(a, b), 0);
    if (!start.level) return;
    const attic = { name: scene.name, elevation: { bottom: 5, top: 10 } };
    const [{ id }] = await /** @type {any} */ (scene).createEmbeddedDocuments("Level", [attic]);
    await shift(b, { ...start, elevation: 5, level: id });
    expect([placeOf(b).level, groundOf(b), squaresBetween(a, b)], [id, 5, null]);
  },
};

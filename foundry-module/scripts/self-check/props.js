// The self-check's tools, and its throw-away documents. Each of those carries a flag, so that it is
// found again after a reload.
import { ID } from "../constants.js";
import { apply } from "../controller/deliveries.js";
import { t } from "../portable/text.js";

/**
 * @typedef {object} Props
 * @property {Scene.Implementation} scene
 * @property {TokenDocument.Implementation} a
 * @property {TokenDocument.Implementation} b
 * @property {Actor.Implementation} actor The actor of token `a`.
 * @property {string} card An id that no message has.
 */

export const EPOCH = "check";

/** @param {unknown} actual @param {unknown} expected */
export function expect(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(t("check.expected", { wanted, got }));
}

/** @param {Wire.Delivery["write"]} write */
export const deliver = (write) => apply({ number: 1, write }, EPOCH);

/** @param {"Actor" | "Item"} kind @returns {any} */
export const someType = (kind) => {
  const types = /** @type {string[]} */ (game.documentTypes[kind]).filter(
    (type) => type !== "base",
  );
  return types.find((type) => type === "character") ?? types[0];
};

/** @template Made @param {Made | null | undefined} made */
function landed(made) {
  if (!made) throw new Error(t("write.vetoed"));
  return made;
}

/** Deletes what this user's self-checks have made. Another GM's may still be running. */
export async function clearProps() {
  for (const made of [...game.scenes.contents, ...game.actors.contents]) {
    const prop = /** @type {any} */ (made.flags)[ID]?.prop;
    if (prop?.user !== game.user.id) continue;
    await game.messages.get(prop.card)?.delete();
    await made.delete();
  }
}

/** @returns {Promise<Props>} */
export async function makeProps() {
  // Foundry would activate the new scene, and every player would be taken to it.
  if (!game.scenes.some((scene) => scene.active)) throw new Error(t("check.noScene"));
  const [name, card] = [t("check.prop"), foundry.utils.randomID()];
  const marked = {
    name,
    flags: /** @type {{}} */ ({ [ID]: { prop: { user: game.user.id, card } } }),
  };
  const base = landed(await Actor.create({ ...marked, type: someType("Actor") }));
  const grid = { type: CONST.GRID_TYPES.SQUARE, size: 100, distance: 5 };
  const map = { width: 1000, height: 1000, padding: 0, grid, navigation: false };
  const scene = landed(await Scene.create({ ...marked, ...map }));
  const tokens = [200, 300].map((x) => ({ name, actorId: base.id, actorLink: false, x, y: 200 }));
  const [a, b] = (await scene.createEmbeddedDocuments("Token", tokens)) ?? [];
  return { scene, a, b, actor: landed(a?.actor), card };
}

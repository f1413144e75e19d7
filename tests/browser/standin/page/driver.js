// What a user does and sees, for client.py to call.
import { shownEffects } from "./actors.js";
import { canvas, control, openHud, target, toClient, view } from "./canvas.js";
import { Combat } from "./combat.js";
import { request } from "./connection.js";
import { fromUuidSync } from "./database.js";
import { shown } from "./notifications.js";
import { finishPainting } from "./painter.js";
import { PIXI, SHAPES, visibleObjects } from "./pixi.js";
import { SettingsPage } from "./settings-page.js";
import { fail } from "./strict.js";

const find = (uuid) => fromUuidSync(uuid) ?? fail(`There is no ${uuid}`);
const onMap = (uuid) => find(uuid).object ?? fail(`${uuid} is not on this user's map`);
const overlay = () => [...visibleObjects(canvas.controls)];

export const driver = {
  /** Frames keep their order, so the answer to a ping comes after all that was sent before it. */
  settle: () => request({ kind: "ping" }),

  view: (uuid) => view(find(uuid)),
  select: (uuids) => control(uuids.map(onMap)),
  target: (uuids) => target(uuids.map(onMap)),
  openHud: (uuid) => openHud(onMap(uuid)),
  drag: (uuid, to) => onMap(uuid).document.move(to, { method: "dragging" }),
  call: async (uuid, method, ...args) => void (await find(uuid)[method](...args)),
  callActor: (uuid, ...call) => driver.call(find(uuid).actor.uuid, ...call),
  openSettings: async () => void (await new SettingsPage().render({ force: true })),

  async createCombat(uuids) {
    const combat = await Combat.create({ scene: canvas.scene?.id, active: true });
    await combat.createEmbeddedDocuments(
      "Combatant",
      uuids
        .map(find)
        .map((token) => ({ tokenId: token.id, sceneId: token.parent.id, actorId: token.actorId })),
    );
    return combat.uuid;
  },

  /** The middle of the space that has this top left corner, in the window's pixels. */
  onScreen({ x, y }) {
    const { sizeX, sizeY } = canvas.scene.grid;
    return toClient({ x: x + sizeX / 2, y: y + sizeY / 2 });
  },

  icons: (uuid) =>
    shownEffects(find(uuid).actor)
      .flatMap((effect) => [...effect.statuses])
      .sort(),
  notifications: () => shown,
  labels: () => overlay().flatMap(([object]) => (object instanceof PIXI.Text ? [object.text] : [])),
  lines: () =>
    overlay().flatMap(([object, at]) => {
      const inScene = ([x, y]) => [at.x + x, at.y + y];
      return (object[SHAPES] ?? [])
        .filter((shape) => shape.from)
        .map(({ from, to, line }) => ({
          from: inScene(from),
          to: inScene(to),
          width: line.width,
          color: line.color,
        }));
    }),
  finishPainting,
};

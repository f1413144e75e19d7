// What a user does and sees, for client.py to call.
import { shownEffects } from "./actors.js";
import { instances } from "./application.js";
import { canvas, control, openHud, target, toClient, view } from "./canvas.js";
import { overflow } from "./chat.js";
import { Combat, viewCombat } from "./combat.js";
import { request } from "./connection.js";
import { fromUuidSync } from "./database.js";
import { landDice } from "./dice-so-nice.js";
import { notifications, shown } from "./notifications.js";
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

  view: (uuid, level) => view(find(uuid), level),
  select: (uuids) => control(uuids.map(onMap)),
  target: (uuids) => target(uuids.map(onMap)),
  openHud: (uuid) => openHud(onMap(uuid)),
  /** To drag a token on another level, a user first views that level. */
  drag(uuid, to) {
    const { parent, _source, object } = find(uuid);
    if (!object && _source.level && parent === canvas.scene) view(parent, _source.level);
    if (game.user.isGM || !game.paused)
      return onMap(uuid).document.move(to, { method: "dragging" });
    notifications.warn("You cannot take this action while the game is paused.");
    return false;
  },
  teleport: (uuid, to) => find(uuid).move({ ...to, action: "displace" }),
  detach: async (id) => void (await instances.get(id).detachWindow()),
  chatOverflow: overflow,
  landDice,
  viewCombat: (uuid) => viewCombat(find(uuid)),
  call: async (uuid, method, ...args) => void (await find(uuid)[method](...args)),
  callActor: (uuid, ...call) => driver.call(find(uuid).actor.uuid, ...call),
  openSettings: async () => void (await new SettingsPage().render({ force: true })),

  async duplicateScene(uuid) {
    const { name, ...data } = find(uuid).toObject();
    const _stats = { duplicateSource: uuid };
    return (await Scene.create({ ...data, name: `${name} (Copy)`, active: false, _stats })).uuid;
  },

  async updateCombatant(combat, token, changes) {
    await find(combat).getCombatantsByToken(find(token))[0].update(changes);
  },

  async group(combat, name, tokens) {
    const [group] = await find(combat).createEmbeddedDocuments("CombatantGroup", [{ name }]);
    for (const token of tokens) await driver.updateCombatant(combat, token, { group: group.id });
    return group.uuid;
  },

  async createCombat(uuids, active) {
    const combat = await Combat.create({ scene: canvas.scene?.id, active });
    viewCombat(combat);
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

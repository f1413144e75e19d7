// Tries each Foundry call that the module relies on, on throw-away documents in the DM's own world.
import { rope } from "../canvas/hold-lines.js";
import { ID } from "../constants.js";
import { receipt } from "../controller/deliveries.js";
import { loadLanguage, t } from "../portable/text.js";
import { ask, connection, paths } from "../link/bridge-client.js";
import { actorOf, owns, tokenOf } from "../world/documents.js";
import { matchEffects, shownOn } from "../world/effects/effects.js";
import { placeOf } from "../world/geometry.js";
import { postCard, retractCard } from "../world/post-card.js";
import { savedBookmark } from "../world/saved-state.js";
import { snapshot } from "../world/snapshot.js";
import { MAP_CHECKS } from "./map-checks.js";
import { clearProps, deliver, EPOCH, expect, makeProps, someType } from "./props.js";

const SCRATCH = `flags.${ID}.scratch`;

/** @typedef {{name: string, failure: string | null}} Outcome */
/** @import { Props } from "./props.js" */

/** @type {Record<string, (props: Props) => unknown>} */
const CHECKS = {
  documents({ a, actor }) {
    expect(
      [tokenOf(a.uuid)?.id, actorOf(actor.uuid)?.uuid, owns(game.user, a.uuid)],
      [a.id, actor.uuid, true],
    );
  },
  sheet: ({ a }) => expect(snapshot(a.uuid, paths())?.place, placeOf(a)),
  async icons({ actor, b }) {
    const changes = [{ key: SCRATCH, value: 4 }];
    await matchEffects(actor, [
      { condition: "pinned", description: "", changes },
      { condition: "prone", description: "", changes: [] },
    ]);
    expect([actor.statuses.has(`${ID}-pinned`), actor.statuses.has("prone")], [true, true]);
    expect(
      actor.effects.some((effect) => JSON.stringify(effect.toObject()).includes(SCRATCH)),
      true,
    );
    expect(b.actor && shownOn(b.actor), []);
    // One is deleted, one updated and one made, all at once.
    await matchEffects(actor, [
      { condition: "pinned", description: "", changes: [] },
      { condition: "grabbed", description: "", changes: [] },
    ]);
    expect(
      [shownOn(actor).sort(), JSON.stringify(actor.toObject().effects).includes(SCRATCH)],
      [["grabbed", "pinned"], false],
    );
    await matchEffects(actor, []);
    expect(shownOn(actor), []);
  },
  async damage({ actor }) {
    /** @type {Wire.Harm} */
    const write = {
      type: "harm",
      actor: actor.uuid,
      hit_points: { path: SCRATCH },
      amount: 3,
      assumed: 10,
    };
    await deliver(write);
    await deliver(write);
    expect(
      [foundry.utils.getProperty(actor, SCRATCH), receipt({ number: 1, write }, EPOCH)?.hp],
      [7, 3],
    );
  },
  async equipment({ actor }) {
    const [item] =
      (await actor.createEmbeddedDocuments("Item", [
        { name: t("check.prop"), type: someType("Item") },
      ])) ?? [];
    await deliver({
      type: "equip",
      actor: actor.uuid,
      item: item.id,
      path: SCRATCH,
      value: true,
      before: false,
    });
    expect(foundry.utils.getProperty(actor.items.get(item.id) ?? {}, SCRATCH), true);
  },
  ...MAP_CHECKS,
  async cards({ card: id }) {
    /** @type {Wire.Line} */
    const line = {
      kind: "roll",
      text: t("check.prop"),
      dice: [[20, 12]],
      modifiers: [["", "", 2]],
      total: 14,
    };
    await postCard(
      { type: "post", id, card: { title: t("check.title"), lines: [line] }, resolved: null },
      [game.user.id],
    );
    await retractCard({ type: "retract", id });
    const message = game.messages.get(id);
    expect([message?.rolls[0]?.total, message?.getFlag(ID, "undone")], [14, true]);
  },
  lines() {
    expect(Boolean(canvas.ready && canvas.controls && document.querySelector("#board")), true);
    for (const part of rope({ x: 0, y: 0 }, { x: 100, y: 0 }, "", 100)) part.destroy();
    expect(Number.isFinite(canvas.canvasCoordinatesFromClient({ x: 0, y: 0 }).x), true);
  },
  interface: () => expect(Boolean(document.querySelector("#players .gb-status")), true),
  async words() {
    const { translator } = await loadLanguage(game.i18n.lang);
    for (const key of ["check.title", "condition.pinned"].map((key) => `GRAPPLE.${key}`)) {
      expect(game.i18n.localize(key), translator(key, {}));
    }
  },
  key() {
    const bound = [...game.keybindings.activeKeys.values()].map((actions) =>
      actions
        .filter(({ requiredModifiers }) => !requiredModifiers?.length)
        .map(({ action }) => action),
    );
    const own = `${ID}.panel`;
    expect(
      bound
        .filter((actions) => actions.includes(own))
        .flat()
        .filter((action) => action !== own),
      [],
    );
  },
  socket: () => expect(game.modules.get(ID).socket, true),
  async bridge({ a }) {
    if (connection.state !== "connected") throw new Error(connection.advice);
    expect((await ask({ type: "inspect", who: a.uuid })).name, `${a.name} 1`);
    expect(Boolean(savedBookmark.get().epoch), true);
  },
};

/** @param {string} key @param {() => unknown} step @returns {Promise<Outcome>} */
async function attempt(key, step) {
  const name = t(`check.step.${key}`);
  try {
    await step();
    return { name, failure: null };
  } catch (error) {
    return { name, failure: error instanceof Error ? error.message : String(error) };
  }
}

export async function runSelfCheck() {
  /** @type {Outcome[]} */
  const outcomes = [];
  outcomes.unshift(
    await attempt("setUp", async () => {
      const props = await makeProps();
      for (const [key, check] of Object.entries(CHECKS))
        outcomes.push(await attempt(key, () => check(props)));
    }),
  );
  return [...outcomes, await attempt("cleanUp", clearProps)];
}

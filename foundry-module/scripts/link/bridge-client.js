// This browser's way to the bridge. A paired GM has a socket to it; everyone else is relayed.
import { ID } from "../constants.js";
import { Controller } from "../controller/controller.js";
import { watchWorld } from "../controller/hooks.js";
import { BridgeState } from "../portable/bridge-state.js";
import { Connection, randomId } from "../portable/connection.js";
import { typedDice } from "../portable/panel/orders.js";
import { pause } from "../portable/pause.js";
import { Problem } from "../portable/problem.js";
import { t } from "../portable/text.js";
import { notify, warn } from "../notify.js";
import { address } from "../settings.js";
import { owns } from "../world/documents.js";
import { board, savedBookmark } from "../world/saved-state.js";
import { findOut, isInDoubt } from "./lost-moves.js";
import { withOwnDice } from "./own-dice.js";
import { askTheGM, canRelay, listen } from "./relay.js";
import { requestFor } from "./requests.js";
import { SheetAttacks } from "./sheet-attacks.js";

/** How long a move waits for earlier writes to land, so that it sees their results. */
const CATCH_UP_MS = 3000;

const bridgeState = new BridgeState();
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Controller | null} */
let controller = null;
let greetedTable = "";

const sheetAttacks = new SheetAttacks({
  recipes: () => (controller && connection.welcome?.recipes) || [],
  countedRolls: () => bridgeState.rolls,
  send: (command, author) => askTheBridge(command, randomId(), author),
});

export const connection = new Connection({
  address,
  language: () => game.i18n.lang,
  async hello() {
    if (!savedBookmark.get().id) await savedBookmark.update({ id: randomId() });
    greetedTable = savedBookmark.get().id;
    const { id, title } = game.world;
    const world = { table: greetedTable, id, title: title.slice(0, 200), system: game.system.id };
    const module = game.modules.get(ID).version;
    const token = game.settings.get(ID, "pairing");
    return { world: { ...world, module }, token, may_write: game.user.can("SETTINGS_MODIFY") };
  },
  onPaired: (token) => game.settings.set(ID, "pairing", token),
  onState() {
    controller?.stop();
    controller = null;
    bridgeState.prompts = [];
    announceChange();
  },
  onControl() {
    controller = new Controller(connection, bridgeState, paths());
    sheetAttacks.catchUp(controller.idle());
  },
  onUpdate(update) {
    bridgeState.merge(update, game.time.serverTime);
    if (controller) controller.wake(...Object.keys(update.actors));
    else bridgeState.deliveries = [];
    announceChange();
  },
});

export const paths = () => connection.welcome?.paths ?? {};

/** Whether this tab has a paired socket, and so the DM's view and commands. */
export const isDM = () => connection.state === "connected";

export const isController = () => controller !== null;

/** @param {() => void} listener Called when holds, questions or the connection may have changed. */
export const onChange = (listener) => void listeners.add(listener);

export function announceChange() {
  for (const listener of listeners) listener();
}

/** @param {Command} command @param {string} [id] @param {User.Implementation} [sender] */
async function askTheBridge(command, id, sender) {
  await Promise.race([controller?.idle(), pause(CATCH_UP_MS)]);
  return connection.request({ id, ...requestFor(command, bridgeState, paths(), sender) });
}

/** Whether commands go through another GM. A GM's do if he has no bridge and another is here. */
const isRelayed = () => !isDM() && (!game.user.isGM || canRelay());

/** @type {Ask} */
export const ask = (command) => /** @type {any} */ (withOwnDice(send, command));

/** @param {Command} command */
async function send(command) {
  const [id, route] = [randomId(), isRelayed() ? askTheGM : askTheBridge];
  try {
    return await route(command, id);
  } catch (error) {
    if (isInDoubt(command, error)) findOut((question) => route(question, id));
    throw error;
  }
}

/** Returns the questions that this user may answer. */
export const myPrompts = () =>
  isDM()
    ? bridgeState.prompts
    : board.get().prompts.filter(({ owner }) => isRelayed() && owns(game.user, owner));

/**
 * Returns how long ago the countdowns of `myPrompts` were read, in ms, or null while they stand
 * still. The bridge starts them afresh when a GM is back.
 */
export function countedAgo() {
  if (isDM()) return game.time.serverTime - bridgeState.heardAt;
  return canRelay() ? game.time.serverTime - board.get().countedAt : null;
}

/** Returns the notes of whom the table waits for, less the prompts that this user may answer. */
export function othersAsked() {
  const mine = myPrompts().map(({ id }) => id);
  return isDM() ? [] : board.get().waits.filter(({ prompt }) => !mine.includes(prompt));
}

export const roundDue = () => (isDM() ? bridgeState.roundDue : null);

export function reconnect() {
  if (game.user.isGM) connection.connect();
}

/** Reconnects if the world's id has changed: two GMs in a new world may each have made one. */
export function reconnectIfIdChanged() {
  if (greetedTable && greetedTable !== savedBookmark.get().id && isDM()) reconnect();
}

/** @param {string} id @param {Command} command @param {User.Implementation} sender */
async function forward(id, command, sender) {
  try {
    return await askTheBridge(command, id, sender);
  } catch (error) {
    // Only the DM can mend the disk, so he hears of it too.
    if (error instanceof Problem && error.code === "storage") notify("error", error.message);
    throw error;
  }
}

export function startClient() {
  listen({ role: () => (controller ? "controller" : isDM() ? "standing by" : "offline"), forward });
  if (game.user.isGM) watchWorld(() => controller);
  // No player can reach a tab that has lost Foundry, so it must not keep their clocks running.
  game.socket.on("disconnect", () => controller && reconnect());
  Hooks.on("userConnected", announceChange);
  Hooks.on("updateActor", (_actor, changed) => {
    // A question goes with its token to a new owner.
    if (Object.keys(changed).some((key) => key.endsWith("ownership"))) announceChange();
  });
  Hooks.on("updateCombat", (_combat, changed) => {
    const endsElsewhere = "round" in changed && isDM() && !controller;
    if (endsElsewhere && Object.keys(typedDice(warn)).length) warn(t("ruling.otherTab"));
  });
  sheetAttacks.watch();
  reconnect();
}

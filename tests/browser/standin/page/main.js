// Start-up, in Foundry's order. Each part of `game` appears only when Foundry would have it.
import { ActiveEffect, Actor } from "./actors.js";
import { ApplicationV2, instances } from "./application.js";
import { canvas, view } from "./canvas.js";
import { chatLog, ChatMessage, renderChatLog } from "./chat.js";
import { serverTime } from "./clock.js";
import { combats, tracker } from "./combat.js";
import { CONFIG, CONST, coreStatuses } from "./config.js";
import { catchUp, handle, moduleSocket, send, session } from "./connection.js";
import { fromUuidSync, load, world } from "./database.js";
import { dice3d } from "./dice-so-nice.js";
import { Collection } from "./document.js";
import { driver } from "./driver.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";
import { addTranslations, i18n } from "./i18n.js";
import { keybindings, listenForKeys } from "./keybindings.js";
import { notifications } from "./notifications.js";
import { PIXI } from "./pixi.js";
import { Roll } from "./roll.js";
import { Scene } from "./scenes.js";
import { settings } from "./settings.js";
import { fail, provide, strict } from "./strict.js";
import { renderPlayers, users } from "./users.js";
import {
  debounce,
  escapeHTML,
  getProperty,
  lineSegmentIntersects,
  randomID,
  setProperty,
} from "./utils.js";

const { generation, manifest, system } = session;
const query = new URLSearchParams(location.search);
const game = strict("game", { ready: false });
const ui = strict("ui", {});
const foundry = strict("foundry", {
  applications: strict("foundry.applications", {
    api: strict("foundry.applications.api", { ApplicationV2 }),
    instances,
  }),
  utils: strict("foundry.utils", {
    debounce,
    escapeHTML,
    getProperty,
    lineSegmentIntersects,
    randomID,
    setProperty,
    fromUuidSync,
    fromUuid: async (uuid) => fromUuidSync(uuid),
  }),
});

const inModule = (path) => new URL(`modules/${manifest.id}/${path}`, location.href).href;
const loadJSON = async (path) => (await fetch(inModule(path))).json();

function loadStyle(entry) {
  const sheet = el("style", {}, `@import "${inModule(entry.src ?? entry)}" layer(modules);`);
  document.head.append(sheet);
  return new Promise((resolve) => Object.assign(sheet, { onload: resolve, onerror: resolve }));
}

/** A module that fails to load is reported, and the game starts without it. */
async function loadModule({ esmodules = [], styles = [], languages = [] }) {
  // English first, so that it shows wherever the user's language has a gap.
  const files = [...new Set(["en", i18n.lang])].flatMap((code) =>
    languages.filter(({ lang }) => lang === code),
  );
  const [strings] = await Promise.all([
    Promise.all(files.map(({ path }) => loadJSON(path).catch(reportError))),
    ...styles.map(loadStyle),
    ...esmodules.map((path) => import(inModule(path)).catch(reportError)),
  ]);
  return strings.filter(Boolean);
}

let { paused } = session;

function togglePause(pause, { broadcast } = {}) {
  if (!broadcast || !game.user.isGM) fail("The stand-in pauses only for everyone, and for a GM");
  send({ kind: "pause", paused: pause });
}

handle("pause", (frame) => {
  ({ paused } = frame);
  Hooks.callAll("pauseGame", paused, { broadcast: true, userId: frame.user });
});

function provideBasics() {
  const { id, title, version, socket = false } = manifest;
  const module = strict("Module", { id, title, version, socket, active: true, api: undefined });
  const modules = new Map([[id, module]]);
  if (dice3d) modules.set("dice-so-nice", strict("Module", { id: "dice-so-nice", active: true }));
  provide(game, {
    get paused() {
      return paused;
    },
    togglePause,
    dice3d,
    i18n,
    keybindings,
    settings,
    socket: moduleSocket,
    time: strict("game.time", {
      get serverTime() {
        return serverTime();
      },
    }),
    version: generation >= 14 ? "14.366" : "13.346",
    release: strict("game.release", { generation }),
    world: strict("game.world", { id: session.worldId, title: "The Test World" }),
    system: strict("game.system", { id: system.id, version: "1.0.0" }),
    modules: new Collection(modules),
    documentTypes: strict("game.documentTypes", { Actor: Actor.TYPES, Item: ["base", "item"] }),
  });
  settings.register("core", "noCanvas", { type: Boolean, default: false });
  settings.register("core", "diceConfiguration", { type: Object, default: {} });
  for (const key of ["permissions", "combatTrackerConfig"]) {
    settings.register("core", key, { scope: "world", type: Object, default: {} });
  }
  const [mode, open] = generation >= 14 ? ["messageMode", "public"] : ["rollMode", "publicroll"];
  settings.register("core", mode, { type: String, default: open });
  for (const [key, value] of Object.entries(system.settings)) {
    settings.register(system.id, key, { scope: "world", type: value.constructor, default: value });
  }
}

const FIELDS = { Actor: "actors", Scene: "scenes", Combat: "combats", ChatMessage: "messages" };

function loadDocuments() {
  for (const [type, field] of Object.entries({ User: "users", Setting: "settings", ...FIELDS })) {
    for (const source of session.data[field]) load(world.get(type), type, source);
  }
}

function provideDocuments() {
  provide(game, { users, user: users.get(session.userId) });
  for (const [type, field] of Object.entries(FIELDS)) {
    provide(game, { [field]: type === "Combat" ? combats : new Collection(world.get(type)) });
  }
  provide(game, {
    get combat() {
      return combats.viewed;
    },
  });
}

function renderInterface() {
  provide(ui, { notifications, chat: chatLog, combat: tracker });
  document.querySelector("#open-settings").onclick = driver.openSettings;
  document.querySelector("#board").oncontextmenu = () => false;
  renderPlayers();
  renderChatLog();
  if (settings.get("core", "noCanvas")) return;
  view(fromUuidSync(query.get("scene")) ?? game.scenes.find((scene) => scene.active));
}

export async function start() {
  document.body.classList.add(`theme-${query.get("theme")}`);
  document.querySelector(".chat-log").classList.add(`theme-${query.get("chat")}`);
  Object.assign(globalThis, {
    ActiveEffect,
    Actor,
    canvas,
    ChatMessage,
    CONFIG,
    CONST,
    foundry,
    game,
    Hooks,
    PIXI,
    Roll,
    Scene,
    ui,
  });
  loadDocuments();
  // The system loads before the module, so its hooks run first.
  if (system.replacesStatuses) Hooks.once("ready", () => (CONFIG.statusEffects = coreStatuses()));
  const translations = await loadModule(manifest);

  provideBasics();
  Hooks.callAll("init");
  translations.forEach(addTranslations);
  Hooks.callAll("i18nInit");
  listenForKeys();
  provideDocuments();
  Hooks.callAll("setup");
  renderInterface();
  catchUp();
  game.ready = true;
  Hooks.callAll("ready");
  return driver;
}

import { fail, strict } from "./strict.js";

const DOCUMENTS =
  "Actor|Item|ActiveEffect|Token|Scene|Wall|Region|Level|ChatMessage|Combat|Combatant(Group)?|Setting|User";
const FIRED = new RegExp(
  `^(${[
    "init|i18nInit|setup|ready|userConnected|renderChatMessageHTML|renderTokenHUD|renderPlayers",
    "renderSettingsConfig|pauseGame|diceSoNiceRollComplete|(render|close)RollResolver",
    "(open|close)DetachedWindow|renderCombatTracker",
    "canvasReady|canvasTearDown|sightRefresh|(refresh|hover|control|target|preMove|move)Token|combat(Start|Turn|Round)",
    `(preCreate|preUpdate|preDelete|create|update|delete)(${DOCUMENTS})`,
  ].join("|")})$`,
);

let entries = [];
let lastId = 0;

function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    console.error(`Error in the ${entry.hook} hook: ${error?.stack ?? error}`);
  }
}

const listening = (hook) => entries.filter((entry) => entry.hook === hook);

export const Hooks = strict("Hooks", {
  on(hook, fn, { once = false } = {}) {
    // A module's own hooks are namespaced with a dot.
    if (!FIRED.test(hook) && !hook.includes(".")) fail(`The stand-in fires no ${hook} hook`);
    entries.push({ hook, fn, once, id: ++lastId });
    return lastId;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, fnOrId) {
    const gone = listening(hook).find(({ fn, id }) => fn === fnOrId || id === fnOrId);
    entries = entries.filter((entry) => entry !== gone);
  },
  callAll(hook, ...args) {
    for (const entry of listening(hook)) run(entry, args);
    return true;
  },
  /** Only a plain `false` vetoes: the promise of an async listener does not. */
  call: (hook, ...args) => listening(hook).every((entry) => run(entry, args) !== false),
});

import { fail, strict } from "./strict.js";

const MODIFIERS = { Alt: "altKey", Control: "ctrlKey", Shift: "shiftKey" };

// Core keeps these for cycling tokens and for pausing, so they never reach a bare button.
const actions = [
  { action: "core.keys", uneditable: [{ key: "Tab" }, { key: "Space" }], onDown: onCoreKey },
];
let listening = false;

function onCoreKey({ key }) {
  if (key === "Space" && game.user.isGM) game.togglePause(!game.paused, { broadcast: true });
  return true;
}

export const keybindings = strict("game.keybindings", {
  /** The actions that each key may set off. */
  get activeKeys() {
    const bindings = actions.flatMap(({ action, editable = [], uneditable = [] }) =>
      [...editable, ...uneditable].map(({ key, modifiers = [] }) => ({
        action,
        key,
        requiredModifiers: modifiers,
      })),
    );
    return Map.groupBy(bindings, ({ key }) => key);
  },

  register(namespace, action, config) {
    if (listening) fail("Keybindings can be registered only during init");
    actions.push({ ...config, action: `${namespace}.${action}` });
  },
});

function matches(event, { key, modifiers = [] }) {
  return (
    event.code === key &&
    Object.entries(MODIFIERS).every(([name, flag]) => event[flag] === modifiers.includes(name))
  );
}

/** Foundry's own keys are mute while such an element has the focus. */
function takesKeys(element) {
  const told = element.dataset.keyboardFocus;
  return told ? told === "true" : element.matches("input, select, textarea, form button");
}

/** A detached window is listened to as well as the main one. */
export function listenForKeys(window = globalThis) {
  listening = true;
  for (const { name, hint } of actions.slice(1)) [name, hint].forEach(game.i18n.localize);
  window.addEventListener("keydown", (event) => {
    if (event.repeat || takesKeys(event.target)) return;
    for (const { editable = [], uneditable = [], restricted, onDown } of actions) {
      if (restricted && !game.user.isGM) continue;
      if (![...editable, ...uneditable].some((binding) => matches(event, binding))) continue;
      const context = strict("KeyboardEventContext", { event, key: event.code });
      if (onDown?.(context)) return event.preventDefault();
    }
  });
}

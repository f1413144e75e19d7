// Grapple Bridge's Foundry half. It holds no rule. `portable/` knows nothing of Foundry, so the practice
// page reuses it. eslint.config.js lists the layers.
import { api } from "./api.js";
import { registerHoldLines } from "./canvas/hold-lines.js";
import { registerMovementLock } from "./canvas/movement-lock.js";
import { registerNamesakes } from "./canvas/namesakes.js";
import { registerSpotlight } from "./canvas/spotlight.js";
import { ID } from "./constants.js";
import {
  announceChange,
  reconnectIfIdChanged,
  reconnect,
  startClient,
} from "./link/bridge-client.js";
import { languageLoaded } from "./link/table-language.js";
import { clearProps } from "./self-check/props.js";
import { SelfCheckWindow } from "./self-check/window.js";
import { registerSettings } from "./settings.js";
import { registerChatCards } from "./ui/chat-card.js";
import { registerPanel } from "./ui/panel-window.js";
import { showPromptBar } from "./ui/prompt-bar.js";
import { showStatusLight, StatusWindow } from "./ui/status.js";
import { keepFocusKeys } from "./ui/windows.js";
import { registerEffectGuards } from "./world/effects/guards.js";
import { keepStatusesListed } from "./world/effects/statuses.js";

Hooks.once("init", () => {
  registerSettings({
    onAddress: reconnect,
    onBoard: announceChange,
    onTable: reconnectIfIdChanged,
  });
  for (const [key, type] of Object.entries({ status: StatusWindow, check: SelfCheckWindow })) {
    const [name, label, hint] = ["name", "label", "hint"].map(
      (part) => `GRAPPLE.menu.${key}.${part}`,
    );
    game.settings.registerMenu(ID, key, {
      name,
      label,
      hint,
      icon: "fa-solid fa-link",
      type,
      restricted: true,
    });
  }
  registerPanel();
  registerChatCards();
  registerHoldLines();
  registerNamesakes();
  registerMovementLock();
  registerSpotlight();
  registerEffectGuards();
  keepStatusesListed();
  keepFocusKeys();
  Object.assign(game.modules.get(ID), { api });
});

Hooks.once("ready", async () => {
  if (game.user.isGM) clearProps(); // A reload may have cut a self-check short.
  await languageLoaded();
  showPromptBar();
  if (game.user.isGM) showStatusLight();
  startClient();
});

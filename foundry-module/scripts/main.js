// Grapple Bridge's Foundry half. `foundry/` knows Foundry; `core/` does not, and the practice page
// reuses it. Neither holds a rule.
import { useTranslator } from "./core/text.js";
import { api } from "./foundry/api.js";
import { registerChat } from "./foundry/chat.js";
import { ID } from "./foundry/constants.js";
import { registerStatuses } from "./foundry/effects.js";
import { registerGuards } from "./foundry/guards.js";
import { registerLines } from "./foundry/lines.js";
import { registerPanel } from "./foundry/panel-window.js";
import { SelfCheckWindow } from "./foundry/self-check-window.js";
import { registerSettings } from "./foundry/settings.js";
import { showStatusLight, StatusWindow } from "./foundry/status.js";
import { announceChange, followTableId, reconnect, takeSeat } from "./foundry/table.js";
import { showTray } from "./foundry/tray.js";
import { keepFocusKeys } from "./foundry/windows.js";

useTranslator((key, words) => game.i18n.format(key, /** @type {Record<string, string>} */ (words)));

Hooks.once("init", () => {
  registerSettings({ onAddress: reconnect, onBoard: announceChange, onTable: followTableId });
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
  registerChat();
  registerLines();
  registerGuards();
  keepFocusKeys();
  Object.assign(game.modules.get(ID), { api });
});

Hooks.once("setup", registerStatuses);

Hooks.once("ready", () => {
  registerStatuses(); // Some game systems replace the list after `setup`.
  showTray();
  if (game.user.isGM) showStatusLight();
  takeSeat();
});

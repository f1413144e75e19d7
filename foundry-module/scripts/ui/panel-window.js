// The grapple panel in a Foundry window, following this user's selection and target.
import { iconPath, ID } from "../constants.js";
import { t } from "../core/text.js";
import { el } from "../core/ui/dom.js";
import { Panel } from "../core/ui/panel.js";
import { SheetForm } from "../core/ui/sheet-form.js";
import { ask, isDM, onChange } from "../link/bridge-client.js";
import { clearAllOffline } from "../world/offline.js";
import { ElementWindow } from "./windows.js";

const GATHER_MS = 40;

class SheetWindow extends ElementWindow {
  static DEFAULT_OPTIONS = {
    window: { title: "GRAPPLE.sheet.title", resizable: true },
    position: { width: 600, height: 660 },
  };

  #form;

  /** @param {string} uuid */
  constructor(uuid) {
    super();
    this.#form = new SheetForm(ask, uuid);
  }

  async content() {
    await this.#form.refresh();
    return this.#form.element;
  }
}

function selection() {
  const selected = canvas.ready ? (canvas.tokens?.controlled ?? []) : [];
  const movers = selected.filter(({ actor }) => actor).map(({ document }) => document);
  const target = [...game.user.targets].find(({ document }) => !movers.includes(document));
  return {
    movers: movers.map(({ uuid, name }) => ({ uuid, name })),
    target: target?.document.uuid ?? "",
  };
}

class PanelWindow extends ElementWindow {
  static DEFAULT_OPTIONS = {
    id: `${ID}-panel`,
    window: { title: "GRAPPLE.panel.title", resizable: true },
    position: { width: 380, top: 70, left: 110 },
  };

  panel = new Panel({
    ask: (command) => (command.type === "clear_all" && !isDM() ? clearAllOffline() : ask(command)),
    isDM,
    mayClear: () => game.user.isGM,
    selection,
    openSheet: (uuid) => new SheetWindow(uuid).render({ force: true }),
  });

  async content() {
    await this.panel.refresh();
    return this.panel.element;
  }
}

/** @type {PanelWindow | undefined} */
let panelWindow;

export async function openPanel() {
  panelWindow ??= new PanelWindow();
  await panelWindow.render({ force: true });
}

/** Opens or closes the panel for the keyboard shortcut, and moves the focus into it. */
async function togglePanel() {
  if (panelWindow?.rendered) return void panelWindow.close();
  await openPanel();
  /** @type {HTMLElement | null | undefined} */ (
    panelWindow?.panel.element.querySelector(".gb-move")
  )?.focus();
}

export function registerPanel() {
  game.keybindings.register(ID, "panel", {
    name: "GRAPPLE.panel.open",
    editable: [{ key: "KeyG" }],
    onDown: () => Boolean(togglePanel()),
  });

  Hooks.on("renderTokenHUD", (_hud, element) => {
    const label = t("panel.open");
    const properties = {
      className: "control-icon",
      ariaLabel: label,
      title: label,
      onclick: openPanel,
    };
    element
      .querySelector(".col.right")
      ?.append(
        el(
          "button",
          { type: "button", ...properties },
          el("img", { src: iconPath("grappling"), alt: "" }),
        ),
      );
  });

  const refresh = foundry.utils.debounce(() => {
    if (panelWindow?.rendered) panelWindow.panel.refresh();
  }, GATHER_MS);
  onChange(refresh);
  const hooks = /** @type {const} */ ([
    "controlToken",
    "targetToken",
    "updateToken",
    "deleteToken",
    "updateActor",
    "updateItem",
    "createActiveEffect",
    "deleteActiveEffect",
    "updateCombat",
    "deleteCombat",
    "createSetting",
    "updateSetting",
    "userConnected",
  ]);
  for (const hook of hooks) Hooks.on(hook, () => refresh());
}

// The grapple panel in a Foundry window, following this user's selection and target.
import { iconPath, ID } from "../constants.js";
import { t } from "../portable/text.js";
import { el, focusSafely } from "../portable/ui/dom.js";
import { Panel } from "../portable/panel/panel.js";
import { SheetForm } from "../portable/ui/sheet-form.js";
import { ask, isDM, myPrompts, onChange } from "../link/bridge-client.js";
import { onLanguage } from "../link/table-language.js";
import { clearAllOffline } from "../world/effects/offline.js";
import { plays } from "./turn-moves.js";
import { ElementWindow } from "./windows.js";

const GATHER_MS = 40;

class SheetWindow extends ElementWindow {
  static DEFAULT_OPTIONS = {
    window: { title: "GRAPPLE.sheet.title", resizable: true },
    position: { width: 600, top: 72 },
  };

  /** @param {string} uuid */
  constructor(uuid) {
    super();
    this.sheetForm = new SheetForm(ask, uuid);
  }

  async content() {
    await this.sheetForm.refresh();
    return this.sheetForm.element;
  }
}

/**
 * The sheet windows, by token.
 * @type {Map<string, SheetWindow>}
 */
const sheets = new Map();

/** @param {string} uuid */
function openSheet(uuid) {
  if (!sheets.get(uuid)?.rendered) sheets.set(uuid, new SheetWindow(uuid));
  sheets.get(uuid)?.render({ force: true });
}

const selected = () => (canvas.ready ? (canvas.tokens?.controlled ?? []) : []);

/** Returns the current combatant's token, if it is on this map and this user plays it. */
function onTurn() {
  const fights = [game.combats.viewed, ...game.combats.filter((combat) => combat.active)];
  const tokens = fights.map((combat) => (combat?.started ? combat.combatant?.token : null));
  return tokens.find((token) => token?.object && plays(token.uuid));
}

/** @param {TokenDocument.Implementation} token */
const mover = ({ uuid, name }) => ({ uuid, name });

function selection() {
  const current = onTurn();
  return {
    movers: selected().flatMap(({ actor, document }) => (actor ? [mover(document)] : [])),
    targets: [...game.user.targets].map(({ document }) => document.uuid),
    onTurn: current ? mover(current) : undefined,
  };
}

/** Moves a lone selection to the current combatant, if this user plays it. */
function selectCombatant() {
  if (selected().length === 1) onTurn()?.object?.control({ releaseOthers: true });
}

class PanelWindow extends ElementWindow {
  static DEFAULT_OPTIONS = {
    id: `${ID}-panel`,
    window: { title: "GRAPPLE.panel.title", resizable: true },
    // Below Foundry's notifications, which would cover its close button.
    position: { width: 400, top: 72, left: 100 },
  };

  panel = new Panel({
    ask: (command) => (command.type === "clear_all" && !isDM() ? clearAllOffline() : ask(command)),
    isDM,
    mayClear: () => game.user.isGM,
    isWaiting: () => myPrompts().some((prompt) => prompt.default),
    selection,
    openSheet,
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
  const panel = panelWindow?.panel.element;
  if (panel) focusSafely(panel.querySelector(".gb-moves:not(:empty)") ?? panel);
}

async function rebuildPanel() {
  const old = panelWindow;
  panelWindow = undefined;
  if (old?.rendered) await old.close().then(openPanel);
}

export function registerPanel() {
  onLanguage(rebuildPanel);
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
    const icon = el("img", { src: iconPath("grappling"), alt: "" });
    const opener = el("button", { type: "button", ...properties }, icon);
    // The HUD is a form, and Foundry mutes its keys while a form's button has the focus.
    opener.dataset.keyboardFocus = "false";
    element.querySelector(".col.right")?.append(opener);
  });

  const refresh = foundry.utils.debounce(() => {
    if (panelWindow?.rendered) panelWindow.panel.refresh();
    for (const sheet of sheets.values()) if (sheet.rendered) sheet.sheetForm.refresh();
  }, GATHER_MS);
  onChange(refresh);
  Hooks.on("updateCombat", (_combat, changes) => {
    if (panelWindow?.rendered && ("turn" in changes || "round" in changes)) selectCombatant();
  });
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

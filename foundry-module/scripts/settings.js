// The module's settings: the DM's choices, this browser's pairing, and what the world remembers.
import { ID } from "./constants.js";
import { EDITIONS, OPTIONS, RULESET } from "./portable/rules.js";
import { t } from "./portable/text.js";
import { el } from "./portable/ui/dom.js";

const DEFAULT_ADDRESS = "127.0.0.1:30777";
const LONGEST_COUNTDOWN = 3600;

/**
 * The DM's choices other than the ruleset and its options.
 * @type {Record<string, SettingSpec>}
 */
const GENERAL = {
  show_monster_numbers: { default: false },
  players_see_odds: { default: false },
  players_roll: { default: false },
  sheet_attacks: { default: true },
  damage_waits: { default: false },
  monsters_answer: { default: false },
  countdown: { default: 30 },
  edition: { default: "usual", choices: ["usual", ...EDITIONS] },
};

/** Returns `game.settings` without its types, for keys that are known only at run time. */
const untyped = () => /** @type {any} */ (game.settings);

/** @param {string} key @param {SettingSpec} spec */
function registerWorldSetting(key, { default: initial, choices, low, high }) {
  const prefix = `GRAPPLE.setting.${key}`;
  const labels = choices?.map((choice) => [choice, `${prefix}.choices.${choice}`]);
  const hasRange = typeof initial === "number" && low !== undefined && high !== undefined;
  untyped().register(ID, key, {
    name: `${prefix}.name`,
    hint: `${prefix}.hint`,
    scope: "world",
    config: true,
    type: initial.constructor,
    default: initial,
    ...(labels && { choices: Object.fromEntries(labels) }),
    ...(hasRange && { range: { min: low, max: high, step: 1 } }),
  });
}

/** @param {Element | null | undefined} row @param {string} title */
function head(row, title) {
  const heading = el("h4", { className: "gb-settings-heading" }, title);
  row?.before(heading);
  return heading;
}

/**
 * Puts a heading over each ruleset's options, and shows only those of the chosen ruleset.
 * @param {HTMLElement} page
 */
function groupOptions(page) {
  const controlOf = (/** @type {string} */ key) => page.querySelector(`[name="${ID}.${key}"]`);
  const rowOf = (/** @type {string} */ key) => controlOf(key)?.closest(".form-group");
  const chooser = controlOf("ruleset");
  if (!(chooser instanceof HTMLSelectElement)) return; // A player is shown no world setting.
  for (const old of page.querySelectorAll(".gb-settings-heading")) old.remove();
  const groups = ["", ...(RULESET.choices ?? [])].map((ruleset) => {
    const rows = Object.keys(OPTIONS)
      .filter((key) => (OPTIONS[key].ruleset ?? "") === ruleset)
      .flatMap((key) => rowOf(key) ?? []);
    const title = t(ruleset ? `setting.ruleset.choices.${ruleset}` : "setting.everyRuleset");
    return { ruleset, elements: [head(rows[0], title), ...rows] };
  });
  head(rowOf(Object.keys(GENERAL)[0]), t("setting.atTheTable"));
  // By a class, because Foundry's search of the settings sets `hidden` itself.
  const show = () => {
    for (const { ruleset, elements } of groups) {
      const applies = !ruleset || ruleset === chooser.value;
      for (const element of elements) element.classList.toggle("gb-other-ruleset", !applies);
    }
  };
  chooser.addEventListener("change", show);
  show();
}

/** @param {{onAddress: () => void, onBoard: () => void, onTable: () => void}} listeners */
export function registerSettings({ onAddress, onBoard, onTable }) {
  const inOrder = { ruleset: RULESET, ...OPTIONS, ...GENERAL };
  for (const [key, spec] of Object.entries(inOrder)) registerWorldSetting(key, spec);
  game.settings.register(ID, "address", {
    name: "GRAPPLE.setting.address.name",
    hint: "GRAPPLE.setting.address.hint",
    scope: "client",
    config: true,
    type: String,
    default: DEFAULT_ADDRESS,
    onChange: onAddress,
  });
  Hooks.on("renderSettingsConfig", (_, page) => groupOptions(page));
  const hidden = { config: false, type: String, default: "" };
  // Client scope, because players can read every world setting.
  game.settings.register(ID, "pairing", { ...hidden, scope: "client" });
  // JSON text, because Foundry would merge objects and split their keys at the dots of a UUID.
  game.settings.register(ID, "table", { ...hidden, scope: "world", onChange: onTable });
  game.settings.register(ID, "board", { ...hidden, scope: "world", onChange: onBoard });
  game.settings.register(ID, "ended", { ...hidden, scope: "world" });
  game.settings.register(ID, "rulings", { ...hidden, scope: "world" });
}

export const address = () => game.settings.get(ID, "address").trim() || DEFAULT_ADDRESS;

/** @param {string} namespace @param {string[]} keys */
const values = (namespace, keys) =>
  Object.fromEntries(
    keys
      .filter((key) => untyped().settings.has(`${namespace}.${key}`))
      .map((key) => [key, untyped().get(namespace, key)]),
  );

/** @param {Wire.Paths} paths @returns {Wire.Settings} */
export function tableSettings(paths) {
  const { edition, countdown, ...chosen } = values(ID, ["ruleset", ...Object.keys(GENERAL)]);
  return {
    ...chosen,
    edition: edition === "usual" ? null : edition,
    countdown: Math.min(LONGEST_COUNTDOWN, Math.max(0, Math.round(countdown) || 0)),
    options: values(ID, Object.keys(OPTIONS)),
    system_settings: values(game.system.id, paths.settings ?? []),
    language: game.i18n.lang,
    game_paused: game.paused,
  };
}

// Run from the repository root, so that the page and the tests are linted too.
import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = [
  "ActiveEffect",
  "Actor",
  "canvas",
  "ChatMessage",
  "CONFIG",
  "CONST",
  "foundry",
  "game",
  "Hooks",
  "PIXI",
  "Roll",
  "Scene",
  "ui",
];
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

const SCRIPTS = "foundry-module/scripts";
/** Top first. A layer may import only from those after it. */
const LAYERS = [
  ["main.js"],
  ["api.js", "self-check/"],
  ["ui/"],
  ["canvas/"],
  ["link/"],
  ["controller/"],
  ["world/"],
  ["settings.js", "notify.js"],
  ["constants.js"],
];

const forbid = (regex, message) => ({
  "no-restricted-imports": ["error", { patterns: [{ regex, message }] }],
});

const layers = LAYERS.slice(1).map((layer, index) => ({
  files: layer.map((name) => `${SCRIPTS}/${name.replace(/\/$/, "/**")}`),
  rules: forbid(
    `^[./]+(${LAYERS.slice(0, index + 1)
      .flat()
      .join("|")})`,
    "That is a higher layer. See LAYERS in eslint.config.js.",
  ),
}));

export default [
  { ignores: ["**/node_modules/", ".venv/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["foundry-module/scripts/**", "bridge/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
  {
    files: [`${SCRIPTS}/**`, "tests/**"],
    ignores: [`${SCRIPTS}/core/**`],
    languageOptions: { globals: Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
  },
  ...layers,
  {
    files: [`${SCRIPTS}/core/*`],
    rules: forbid("^(\\.\\./|\\./ui/)", "core/ imports only its own files."),
  },
  {
    files: [`${SCRIPTS}/core/{ui,panel}/**`],
    rules: forbid("^\\.\\./\\.\\./", "core/'s folders import only from core/."),
  },
  {
    files: ["bridge/practice/**"],
    rules: forbid("foundry-module/(?!scripts/core/)", "Only core/ runs without Foundry."),
  },
];

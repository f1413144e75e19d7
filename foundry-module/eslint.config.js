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
    files: ["foundry-module/scripts/main.js", "foundry-module/scripts/foundry/**", "tests/**"],
    languageOptions: { globals: Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
  },
  {
    files: ["foundry-module/scripts/core/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["**/foundry/*"] }] },
  },
];

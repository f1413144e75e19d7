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
/** Words for people: a sentence anywhere, or one capitalised word that is put on the screen. */
const PHRASE = "/^[A-Z][a-z]+,? [a-z]|[a-z]{2,} [a-z]{2,}[.?]$/";
const WORD = "Literal[value=/^[A-Z][a-z]+$/]";
const NOT_FOR_DEVELOPERS =
  ":not(NewExpression[callee.name=/Error$/] *, CallExpression[callee.object.name='console'] *)";
const UNTRANSLATED = [
  `Literal[value=${PHRASE}]${NOT_FOR_DEVELOPERS}`,
  `TemplateElement[value.raw=${PHRASE}]${NOT_FOR_DEVELOPERS}`,
  `CallExpression[callee.name=/^(el|div|span|button|field|redraw|warn|notify)$/] > ${WORD}`,
  `CallExpression Property[key.name=/^(alt|ariaLabel|placeholder|title)$/] > ${WORD}`,
  `AssignmentExpression[left.property.name=/^(ariaLabel|textContent|title)$/] > ${WORD}`,
];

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
      "no-restricted-syntax": [
        "error",
        ...UNTRANSLATED.map((selector) => ({ selector, message: "Put it in lang/en.json." })),
      ],
    },
  },
  {
    files: [`${SCRIPTS}/**`, "tests/**"],
    ignores: [`${SCRIPTS}/portable/**`],
    languageOptions: { globals: Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
  },
  ...layers,
  {
    files: [`${SCRIPTS}/portable/*`],
    rules: forbid("^(\\.\\./|\\./ui/)", "portable/ imports only its own files."),
  },
  {
    files: [`${SCRIPTS}/portable/{ui,panel}/*`],
    rules: forbid("^\\.\\./\\.\\./", "portable/'s folders import only from portable/."),
  },
  {
    files: [`${SCRIPTS}/portable/panel/dm/*`],
    rules: forbid("^(\\.\\./){3}", "portable/'s folders import only from portable/."),
  },
  {
    files: ["bridge/practice/**"],
    rules: forbid("foundry-module/(?!scripts/portable/)", "Only portable/ runs without Foundry."),
  },
];

// The bridge's own page: wires the module's panel, prompts and cards to the practice table.
import { explain, Problem } from "../../foundry-module/scripts/core/problem.js";
import { useTranslator } from "../../foundry-module/scripts/core/text.js";
import { redraw, span } from "../../foundry-module/scripts/core/ui/dom.js";
import { Panel } from "../../foundry-module/scripts/core/panel/panel.js";
import { PromptList } from "../../foundry-module/scripts/core/ui/prompts.js";
import { SheetForm } from "../../foundry-module/scripts/core/ui/sheet-form.js";
import { readExport } from "./exports.js";
import { CardLog } from "./log.js";
import { PracticeMap } from "./map.js";
import { SetUpSteps } from "./set-up.js";
import { SettingsForm } from "./settings-form.js";
import { PracticeTable } from "./table.js";

const CENSUS_MS = 2000;

const catalogues = await Promise.all(
  ["en", "rules.en"].map(async (name) => (await fetch(`/foundry-module/lang/${name}.json`)).json()),
);
useTranslator((key, words) => {
  const template = catalogues
    .map((catalogue) => key.split(".").reduce((group, name) => group?.[name], catalogue))
    .find((found) => found !== undefined);
  return String(template ?? key).replace(/{(\w+)}/g, (_, name) => String(words[name]));
});

/** @template {HTMLElement} [Kind=HTMLElement] @param {string} id */
const byId = (id) => /** @type {Kind} */ (document.getElementById(id));
/** @type {HTMLInputElement} */
const filePicker = byId("file");
/** @param {string} message */
const warn = (message) => void (byId("alert").textContent = message);

const settings = new SettingsForm(byId("heading"), byId("options"), () => table.configure());
/** @type {PracticeTable} */
const table = new PracticeTable({
  settings: () => settings.read(),
  onReset() {
    log.clear();
    panel.reset();
    map.choose([], "");
    showState();
  },
  onChange: draw,
  onWrite(write) {
    if (write.type === "post") log.post(write);
    else if (write.type === "retract") log.retract(write);
    else settings.setRuleset(write.ruleset);
  },
  warn,
});
const { ask } = table;
const log = new CardLog(byId("log"), ask, warn);
const map = new PracticeMap(byId("map"), {
  pieces: () => table.pieces,
  onPick() {
    warn("");
    draw();
  },
  onMove: () => table.report(),
});
const isDM = () => true;
const prompts = new PromptList({ ask, isDM, warn, surfaceFor: (prompt) => map.surfaceFor(prompt) });
const panel = new Panel({
  ask,
  isDM,
  mayClear: isDM,
  selection: () => ({
    movers: table.pieces.all
      .filter(({ uuid }) => map.picked.includes(uuid))
      .map(({ uuid, name }) => ({ uuid, name })),
    targets: map.target ? [map.target] : [],
  }),
  async openSheet(uuid) {
    const form = new SheetForm(ask, uuid);
    await form.refresh();
    byId("sheet-form").replaceChildren(form.element);
    /** @type {HTMLDialogElement} */ (byId("sheet")).showModal();
  },
});

function draw() {
  byId("hint").textContent = map.hint;
  map.draw(table.bridgeState.wrestlers);
  prompts.show(table.bridgeState.prompts);
  panel.refresh();
  log.offerNextMoves();
}

async function showState() {
  const census = await ask({ type: "census" }).catch(explain);
  const [light, words] =
    typeof census === "string"
      ? ["down", census]
      : census.worlds
        ? ["connected", "The bridge is running, and Foundry is connected."]
        : ["connecting", "The bridge is running. Foundry is not connected yet."];
  if (byId("state").textContent !== words)
    redraw(byId("state"), span(`gb-light gb-${light}`), words);
}

/** @param {File[]} files */
async function addExports(files) {
  warn("");
  try {
    for (const file of files) {
      const sheet = await readExport(
        file,
        table.pieces.all.map((piece) => piece.sheet),
      );
      if (!table.pieces.add(sheet))
        throw new Problem("refused", "The map is full. Start over to make room.");
    }
  } catch (error) {
    warn(explain(error));
  }
  await table.report();
}

byId("panel").append(prompts.element, panel.element);
new SetUpSteps(byId("set-up"), () => table.connection.state === "connected");
byId("swap").onclick = () => map.swap();
byId("deselect").onclick = () => map.choose([], "");
byId("reset").onclick = () => table.connection.connect();
byId("add").onclick = () => filePicker.click();
byId("sheet").addEventListener("close", draw);
filePicker.onchange = () =>
  addExports([...(filePicker.files ?? [])]).then(() => (filePicker.value = ""));
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  addExports([...(event.dataTransfer?.files ?? [])]);
});
setInterval(showState, CENSUS_MS);
table.connection.connect();

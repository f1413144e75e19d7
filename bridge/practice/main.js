// The bridge's own page: wires the module's panel, prompts and cards to the practice table.
import { Panel } from "../../foundry-module/scripts/portable/panel/panel.js";
import { explain } from "../../foundry-module/scripts/portable/problem.js";
import { t, useLanguage } from "../../foundry-module/scripts/portable/text.js";
import { redraw, span } from "../../foundry-module/scripts/portable/ui/dom.js";
import { watchPointing } from "../../foundry-module/scripts/portable/ui/pointing.js";
import { PromptList } from "../../foundry-module/scripts/portable/ui/prompts.js";
import { SheetForm } from "../../foundry-module/scripts/portable/ui/sheet-form.js";
import { Guide } from "./guide.js";
import { CardLog } from "./log.js";
import { PracticeMap } from "./map/map.js";
import { SetUpSteps } from "./set-up.js";
import { SettingsForm } from "./settings-form.js";
import { PracticeTable } from "./table.js";

const CENSUS_MS = 2000;

const language = (document.documentElement.lang = await useLanguage(navigator.language));
for (const element of document.body.querySelectorAll("*")) {
  const { text, label } = /** @type {HTMLElement} */ (element).dataset;
  if (text) element.textContent = t(text);
  if (label) element.ariaLabel = t(label);
}

/** @template {HTMLElement} [Kind=HTMLElement] @param {string} id */
const byId = (id) => /** @type {Kind} */ (document.getElementById(id));
/** @type {HTMLInputElement} */
const filePicker = byId("file");
/** @param {string} message */
const warn = (message) => void (byId("alert").textContent = message);
const isDM = () => true;
const pieces = () => table.pieces;

const settings = new SettingsForm(byId("heading"), byId("options"), () => table.configure());
/** @type {PracticeTable} */
const table = new PracticeTable({
  settings: () => ({ ...settings.read(), language }),
  onChange: draw,
  onConnection: showState,
  onWrite(write) {
    if (write.type === "post" && write.resolved) guide.noteMove(write.resolved);
    if (write.type === "post") log.post(write);
    else if (write.type === "retract") log.retract(write);
    else settings.ruleset = write.ruleset;
  },
  warn,
});
/** @type {(command: Command) => Promise<any>} */
const ask = (command) =>
  command.type === "look"
    ? table.ask(command).then((menu) => guide.advise(menu))
    : table.ask(command);
const log = new CardLog(byId("log"), ask, warn);
const map = new PracticeMap(byId("map"), {
  pieces,
  onPick() {
    warn("");
    draw();
  },
  walk: (movers, dx, dy) => table.walk(movers, dx, dy),
});
const guide = new Guide(
  {
    scenes: byId("scenes"),
    lessons: byId("lessons"),
    hint: byId("hint"),
    map: byId("map"),
    panel: byId("panel"),
  },
  { map, table, ruleset: () => settings.ruleset, startOver },
);
const prompts = new PromptList({ ask, isDM, warn, surfaceFor: (prompt) => map.surfaceFor(prompt) });
const panel = new Panel({
  ask,
  isDM,
  mayClear: isDM,
  isWaiting: () => table.bridgeState.prompts.some((prompt) => prompt.default) || guide.isWaiting,
  selection: () => ({
    movers: map.picked.map(({ uuid, name }) => ({ uuid, name })),
    targets: map.target ? [map.target.uuid] : [],
  }),
  async openSheet(uuid) {
    const form = new SheetForm(ask, uuid);
    await form.refresh();
    byId("sheet-form").replaceChildren(form.element);
    /** @type {HTMLDialogElement} */ (byId("sheet")).showModal();
  },
});

function draw() {
  map.draw(table.bridgeState.wrestlers);
  prompts.show(table.bridgeState.prompts);
  drawSleepButton();
  guide.draw();
  panel.refresh();
  log.offerNextMoves();
}

/** Draws the Sleep or Wake button, which stands in for a game system's own status. */
function drawSleepButton() {
  const piece = map.target ?? map.picked.at(0);
  const key = piece?.asleep ? "practice.wake" : "practice.sleep";
  Object.assign(byId("sleep"), {
    hidden: !piece,
    textContent: piece ? t(key, { name: piece.name }) : "",
    onclick: () => piece && table.toggleSleep(piece),
  });
}

function startOver() {
  table.start(guide.scene.cast);
  guide.reset();
  prompts.show([]);
  log.clear();
  panel.reset();
  map.choose([]);
}

async function showState() {
  const census = await table.ask({ type: "census" }).catch(explain);
  const [light, words] =
    typeof census === "string"
      ? ["down", census]
      : census.worlds
        ? ["connected", t("practice.withFoundry")]
        : ["connecting", t("practice.withoutFoundry")];
  if (byId("state").textContent !== words)
    redraw(byId("state"), span(`gb-light gb-${light}`), words);
}

/**
 * Adds each file's actor to the map, and shows why any was refused.
 * @param {FileList | null | undefined} files
 * @param {import("./map/pieces.js").Square} wish
 */
async function addExports(files, wish) {
  const refusals = [];
  for (const file of [...(files ?? [])]) {
    refusals.push(await table.addExport(file, wish).catch(explain));
  }
  warn(refusals.filter(Boolean).join("\n"));
}

byId("panel").append(prompts.element, panel.element);
new SetUpSteps(byId("set-up"), () => table.connection.state === "connected");
byId("swap").onclick = () => map.swap();
byId("deselect").onclick = () => map.choose([]);
byId("reset").onclick = startOver;
byId("add").onclick = () => filePicker.click();
filePicker.onchange = async () => {
  await addExports(filePicker.files, map.picked[0] ?? table.pieces.all[0]);
  filePicker.value = "";
};
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  addExports(event.dataTransfer?.files, map.squareUnder(event));
});
watchPointing((uuids) => map.light(uuids));
setInterval(showState, CENSUS_MS);
startOver();

// The steps that set up Foundry. Each ticks itself off when the bridge sees it done.
import { t } from "../../foundry-module/scripts/portable/text.js";
import { button, div, el, redrawIfChanged } from "../../foundry-module/scripts/portable/ui/dom.js";

/** @import { Child } from "../../foundry-module/scripts/portable/ui/dom.js" */
/**
 * @typedef {object} SetUpState
 * @property {"no_foundry" | "missing" | "outdated" | "installed"} module In the local Foundry.
 * @property {boolean} [enabled]
 * @property {boolean} [paired]
 * @property {boolean} [wrestled]
 * @property {string} [code] A pairing code that still works.
 * @property {number} [minutes]
 * @property {string} [key] Missing, with all the rest, on a page that has no key.
 * @property {number} [default_port]
 */

const LOOK_MS = 2000;
const STORED_KEY = "set-up-key";
/** @type {SetUpState} */
const UNKNOWN = { module: "no_foundry" };

/** The set-up keys left to try: one from the link, and one saved by an earlier visit. */
let keys = [new URLSearchParams(location.search).get("key"), localStorage.getItem(STORED_KEY)];
history.replaceState(null, "", location.pathname + location.hash);

/**
 * Asks the bridge a set-up question. Returns null if it accepts none of the keys.
 * @param {"progress" | "install" | "code"} question
 */
async function ask(question) {
  for (const key of keys.filter((each) => /^\w+$/.test(each ?? ""))) {
    const request = { method: "POST", headers: { Authorization: `Bearer ${key}` } };
    const response = await fetch(`/set-up/${question}`, request).catch(() => {
      throw new Error(t("setUp.down"));
    });
    if (response.ok) return response.json();
    if (response.status !== 403) throw new Error(await response.text());
    keys = keys.filter((each) => each !== key);
  }
  return null;
}

/** @returns {Promise<SetUpState>} */
async function readProgress() {
  const progress = await ask("progress");
  if (!progress) return UNKNOWN;
  keys = [progress.key];
  localStorage.setItem(STORED_KEY, progress.key);
  return progress;
}

/**
 * Returns a translated paragraph, with elements in index of its placeholders.
 * @param {string} key
 * @param {Record<string, Node>} elements
 */
function sentence(key, elements = {}) {
  const unfilled = Object.fromEntries(Object.keys(elements).map((name) => [name, `{${name}}`]));
  const parts = t(key, unfilled).split(/{(\w+)}/);
  return el("p", {}, ...parts.map((part, index) => (index % 2 ? elements[part] : part)));
}

/** @param {string} text @param {string} [id] */
const code = (text, id) => el("code", id ? { id } : {}, text);

/** @param {string} title @param {boolean | undefined} done @param {Child[]} advice */
const step = (title, done, ...advice) =>
  el(
    "li",
    { className: done ? "done" : "" },
    el("b", {}, title),
    done && el("span", { className: "tick" }, t("setUp.done")),
    div("gb-stack", ...advice),
  );

export class SetUpSteps {
  #steps = el("ol");
  /** Why the bridge could not be asked, until it can be again. */
  #trouble = el("p", { className: "gb-alert", role: "alert" });
  #alert = el("p", { className: "gb-alert", role: "alert" });

  /** @param {HTMLElement} section @param {() => boolean} bridgeIsUp */
  constructor(section, bridgeIsUp) {
    section.prepend(el("h2", {}, t("setUp.title")), this.#steps, this.#trouble, this.#alert);
    setInterval(() => bridgeIsUp() && !document.hidden && this.#try(), LOOK_MS);
    this.#try().then(() => location.hash === `#${section.id}` && section.scrollIntoView());
  }

  /** @param {() => Promise<unknown>} [action] What to do before looking at the progress. */
  async #try(action) {
    try {
      if (action) this.#alert.textContent = "";
      await action?.();
      const progress = await readProgress();
      this.#trouble.textContent = "";
      redrawIfChanged(this.#steps, progress, () => this.#content(progress));
    } catch (error) {
      this.#trouble.textContent = /** @type {Error} */ (error).message;
    }
  }

  #install = async () => {
    this.#alert.textContent = (await ask("install"))?.problem;
  };

  /** @param {SetUpState} progress */
  #content(progress) {
    const otherPort = Boolean(progress.key) && Number(location.port) !== progress.default_port;
    return [
      this.#installStep(progress),
      step(
        t("setUp.enable.title"),
        progress.enabled,
        sentence("setUp.enable.how"),
        otherPort && sentence("setUp.enable.port", { address: code(location.host) }),
      ),
      this.#pairStep(progress),
      step(t("setUp.wrestle.title"), progress.wrestled, sentence("setUp.wrestle.how")),
    ];
  }

  /** @param {SetUpState} progress */
  #pairStep({ paired, key, code: live, minutes }) {
    const words = { code: code(live ?? "", "code"), minutes: new Text(String(minutes)) };
    const offer = div(
      "gb-row",
      button(t("setUp.pair.button"), () => this.#try(() => ask("code"))),
      live && Object.assign(sentence("setUp.pair.code", words), { role: "status" }),
    );
    const advice = key ? [sentence("setUp.pair.how"), offer] : [sentence("setUp.pair.noKey")];
    return step(t("setUp.pair.title"), paired, ...advice);
  }

  /** @param {SetUpState} progress */
  #installStep({ module, enabled }) {
    const link = { href: "/hosted/grapple-bridge.zip", download: "" };
    const offer = () => button(t("setUp.install.button"), () => this.#try(this.#install));
    return step(
      t("setUp.install.title"),
      module === "installed" || (enabled && module !== "outdated"),
      module === "missing" && div("gb-row", sentence("setUp.install.missing"), offer()),
      module === "outdated" && div("gb-row", sentence("setUp.install.outdated"), offer()),
      module === "installed" && sentence("setUp.install.installed"),
      module === "no_foundry" &&
        sentence("setUp.install.manifest", {
          url: code(`${location.origin}/module.json`, "manifest"),
        }),
      sentence("setUp.install.hosted", {
        download: el("a", link, t("setUp.install.download")),
        folder: code("Data/modules/grapple-bridge"),
      }),
    );
  }
}

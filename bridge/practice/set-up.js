// The steps that set up Foundry. Each ticks itself off when the bridge sees it done.
import { t } from "../../foundry-module/scripts/portable/text.js";
import {
  button,
  div,
  el,
  redraw,
  redrawIfChanged,
} from "../../foundry-module/scripts/portable/ui/dom.js";

/** @import { Child } from "../../foundry-module/scripts/portable/ui/dom.js" */
/**
 * @typedef {object} Progress
 * @property {"no_foundry" | "missing" | "outdated" | "installed"} module In the local Foundry.
 * @property {boolean} enabled
 * @property {boolean} paired
 * @property {boolean} wrestled
 * @property {number} default_port
 */

const LOOK_MS = 2000;

/** @param {"progress" | "install" | "code"} question */
async function ask(question) {
  const response = await fetch(`/set-up/${question}`, { method: "POST" }).catch(() => {
    throw new Error(t("setUp.down"));
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * A whole sentence, with elements in place of its placeholders.
 * @param {string} key
 * @param {Record<string, Node>} elements
 */
function sentence(key, elements = {}) {
  const unfilled = Object.fromEntries(Object.keys(elements).map((name) => [name, `{${name}}`]));
  const parts = t(key, unfilled).split(/{(\w+)}/);
  return el("p", {}, ...parts.map((part, place) => (place % 2 ? elements[part] : part)));
}

/** @param {string} text @param {string} [id] */
const code = (text, id) => el("code", id ? { id } : {}, text);

/** @param {string} title @param {boolean} done @param {Child[]} advice */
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
  #code = el("p", { role: "status" });
  #alert = el("p", { className: "gb-alert", role: "alert" });

  /** @param {HTMLElement} section @param {() => boolean} bridgeIsUp */
  constructor(section, bridgeIsUp) {
    section.prepend(el("h2", {}, t("setUp.title")), this.#steps, this.#alert);
    setInterval(() => bridgeIsUp() && !document.hidden && this.#try(), LOOK_MS);
    this.#try().then(() => location.hash === `#${section.id}` && section.scrollIntoView());
  }

  /** @param {() => Promise<unknown>} [action] What to do before looking at the progress. */
  async #try(action) {
    try {
      if (action) this.#alert.textContent = "";
      await action?.();
      const progress = await ask("progress");
      redrawIfChanged(this.#steps, progress, () => this.#content(progress));
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (action || !this.#steps.hasChildNodes()) this.#alert.textContent = message;
    }
  }

  #install = async () => {
    this.#alert.textContent = (await ask("install")).problem;
  };

  #showCode = async () => {
    const answer = await ask("code");
    const words = { code: code(answer.code, "code"), minutes: new Text(answer.minutes) };
    redraw(this.#code, ...sentence("setUp.pair.code", words).childNodes);
  };

  /** @param {Progress} progress */
  #content(progress) {
    const otherPort = Number(location.port) !== progress.default_port;
    return [
      this.#installStep(progress),
      step(
        t("setUp.enable.title"),
        progress.enabled,
        sentence("setUp.enable.how"),
        otherPort && sentence("setUp.enable.port", { address: code(location.host) }),
      ),
      step(
        t("setUp.pair.title"),
        progress.paired,
        sentence("setUp.pair.how"),
        div(
          "gb-row",
          button(t("setUp.pair.button"), () => this.#try(this.#showCode)),
          this.#code,
        ),
      ),
      step(t("setUp.wrestle.title"), progress.wrestled, sentence("setUp.wrestle.how")),
    ];
  }

  /** @param {Progress} progress */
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

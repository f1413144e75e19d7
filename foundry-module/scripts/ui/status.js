// The GM's status light, and the window behind it: what is wrong, its cure, and pairing.
import { ID } from "../constants.js";
import { explain } from "../portable/problem.js";
import { t } from "../portable/text.js";
import { button, div, el, field, redraw, span } from "../portable/ui/dom.js";
import { ask, connection, onChange, reconnect } from "../link/bridge-client.js";
import { onLanguage } from "../link/table-language.js";
import { notify, warn } from "../notify.js";
import { ElementWindow } from "./windows.js";

/** @type {StatusWindow | undefined} */
let opened;

const light = () => span(`gb-light gb-${connection.state}`);
const stateName = () => t(`state.${connection.state}.name`);

export class StatusWindow extends ElementWindow {
  static DEFAULT_OPTIONS = {
    id: `${ID}-status`,
    window: { title: "GRAPPLE.title" },
    position: { width: 400 },
  };

  #state = div("gb-stack");
  #alert = el("p", { className: "gb-alert", role: "alert" });
  #code = el("input", {
    type: "text",
    name: "code",
    required: true,
    maxLength: 20,
    autocomplete: "off",
  });
  #pairing = el(
    "form",
    { className: "gb-row", onsubmit: (event) => this.#pair(event) },
    field(t("status.code"), this.#code),
    el("button", { type: "submit", className: "gb-suggested" }, t("status.pair")),
  );
  #actions = div("gb-row");
  #element = div("gb-stack", this.#state, this.#pairing, this.#alert, this.#actions);

  content() {
    opened = this;
    this.draw();
    return this.#element;
  }

  async _onRender() {
    if (!this.#pairing.hidden) this.#code.focus();
  }

  draw() {
    const { state } = connection;
    redraw(
      this.#state,
      div("gb-row", light(), el("strong", {}, stateName())),
      el("p", {}, connection.advice),
    );
    this.#pairing.hidden = state !== "unpaired";
    const unpair = () => ask({ type: "unpair" }).catch((error) => warn(explain(error)));
    redraw(
      this.#actions,
      state === "connected" && button(t("status.unpair"), unpair),
      !["connected", "unpaired"].includes(state) && button(t("status.retry"), reconnect),
    );
  }

  /** @param {Event} event */
  async #pair(event) {
    event.preventDefault();
    this.#alert.textContent = "";
    try {
      await connection.pair(this.#code.value);
      this.#code.value = "";
      notify("info", t("status.paired"));
      await this.close();
    } catch (error) {
      this.#alert.textContent = explain(error);
    }
  }
}

const openStatus = () => (opened ?? new StatusWindow()).render({ force: true });

/** Whether this GM should have a bridge. An assistant on another computer has none. */
const runsTheBridge = () =>
  Boolean(game.settings.get(ID, "pairing")) || game.users.activeGM?.id === game.user.id;

/**
 * Tells the GM of a change of state, once however long the retries go on.
 * @param {string} before
 */
function announce(before) {
  const { state } = connection;
  if (state === "unpaired") openStatus();
  else if (state === "connected" && ["down", "silent", "blocked", "version"].includes(before)) {
    notify("info", t("status.back"));
  } else if (!["connected", "connecting"].includes(state) && runsTheBridge())
    warn(connection.advice);
}

export function showStatusLight() {
  const indicator = button("", openStatus, { className: "gb-status", name: "status" });
  const attach = () =>
    (document.querySelector("#players-active") ?? document.querySelector("#players"))?.append(
      indicator,
    );
  const label = () => indicator.replaceChildren(light(), t("status.light", { state: stateName() }));
  let shown = "";
  const draw = () => {
    const before = shown;
    shown = connection.state;
    if (shown === before) return;
    label();
    if (opened?.rendered) opened.draw();
    announce(before);
  };
  Hooks.on("renderPlayers", attach);
  onChange(draw);
  onLanguage(label);
  attach();
  draw();
}

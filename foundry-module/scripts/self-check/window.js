// Shows the self-check's result as plain text, ready to paste into a bug report.
import { ID } from "../constants.js";
import { t } from "../portable/text.js";
import { copyFrom } from "../portable/ui/clipboard.js";
import { button, div, el } from "../portable/ui/dom.js";
import { connection } from "../link/bridge-client.js";
import { ElementWindow } from "../ui/windows.js";
import { runSelfCheck } from "./checks.js";

async function report() {
  const outcomes = await runSelfCheck();
  const failed = outcomes.filter(({ failure }) => failure !== null).length;
  return [
    t("check.versions", {
      module: game.modules.get(ID).version,
      bridge: connection.welcome?.version ?? "?",
      foundry: game.version,
      system: `${game.system.id} ${game.system.version}`,
    }),
    navigator.userAgent,
    "",
    ...outcomes.map(({ name, failure }) =>
      failure === null ? t("check.pass", { name }) : t("check.fail", { name, failure }),
    ),
    "",
    t("check.total", { passed: outcomes.length - failed, failed }),
  ].join("\n");
}

export class SelfCheckWindow extends ElementWindow {
  static DEFAULT_OPTIONS = { window: { title: "GRAPPLE.check.title" }, position: { width: 560 } };

  #report = el("textarea", {
    className: "gb-report",
    readOnly: true,
    rows: 22,
    ariaLabel: t("check.title"),
  });
  #element = div(
    "gb-stack",
    this.#report,
    button(t("check.copy"), () => copyFrom(this.#report)),
  );

  content() {
    return this.#element;
  }

  async _onFirstRender() {
    this.#report.value = t("check.running");
    report().then((text) => (this.#report.value = text));
  }
}

// The wrestling sheet: each value, where it came from, and the DM's corrections.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, field, redrawIfChanged, select, span } from "./dom.js";

const SCOPES = /** @type {const} */ (["actor", "token"]);
/** The rows shown at first, with Strength or the clutch. A sheet has THAC0 or a bonus, not both. */
const MAIN_ROWS = ["thac0", "attack_bonus", "hp", "grab_ac", "size", "weapon"];

/** @param {Wire.SheetRow} row */
function control({ field: name, label, editable, text = "", choices, choice_labels: labels }) {
  const named = { name, ariaLabel: label, disabled: !editable };
  if (!choices.length) return el("input", { ...named, type: "text", value: text });
  /** @type {[string, string][]} */
  const labelled = choices.map((choice, index) => [choice, labels?.[index] ?? choice]);
  if (!text) labelled.unshift(["", t("sheet.bySize")]);
  return Object.assign(select(name, labelled, text), named);
}

export class SheetForm {
  #ask;
  #who;
  #rows = div("gb-stack gb-scroll");
  /** The fold with the other rows. It is kept across redraws, and so stays open. */
  #rest = el("details");
  #away = el("p", { className: "gb-alert", role: "status" });
  #alert = el("p", { className: "gb-alert", role: "alert" });
  #saved = el("span", { className: "gb-quiet", role: "status" });
  #scope = select(
    "scope",
    SCOPES.map((scope) => [scope, t(`sheet.scope.${scope}`)]),
  );
  /** @type {Map<Wire.SheetRow, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();
  /** @type {(typeof SCOPES)[number]} The scope of the corrections that are shown. */
  #remembered = "actor";

  /** @param {Ask} ask @param {string} who */
  constructor(ask, who) {
    this.#ask = ask;
    this.#who = who;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#save();
    };
    const oninput = () => (this.#saved.textContent = "");
    this.element = el(
      "form",
      { className: "gb-sheet gb-stack", onsubmit, oninput },
      this.#away,
      this.#rows,
      this.#alert,
      div(
        "gb-row",
        field(t("sheet.remember"), this.#scope),
        el("button", { type: "submit", className: "gb-suggested" }, t("sheet.save")),
        this.#saved,
      ),
    );
  }

  /**
   * Shows the sheet as it is now. What the DM has typed and not yet saved stays.
   * @param {string[]} [settled] The fields that he has just saved or forgotten.
   */
  async refresh(settled = []) {
    const sheet = await this.#ask({ type: "inspect", who: this.#who }).catch(explain);
    this.#away.textContent = typeof sheet === "string" ? sheet : "";
    if (typeof sheet === "string") return;
    const edits = this.#edits();
    const isNew = redrawIfChanged(this.#rows, sheet, () => this.#content(sheet));
    for (const [{ field: name, text = "" }, input] of this.#controls) {
      if (settled.includes(name)) input.value = text;
      else if (isNew && name in edits) input.value = edits[name];
    }
  }

  /** @param {Wire.WrestlingSheet} sheet */
  #content({ name, system, edition, rows, doubts }) {
    this.#controls = new Map(rows.map((row) => [row, control(row)]));
    const scope = rows.some(({ corrected }) => corrected === "token") ? "token" : "actor";
    const hasMoved = scope !== this.#remembered && rows.some(({ corrected }) => corrected);
    if (hasMoved) this.#scope.value = scope;
    this.#remembered = scope;
    const clutches = rows.some((row) => row.field === "clutch" && (row.value || row.corrected));
    const first = [...MAIN_ROWS, clutches ? "clutch" : "strength"];
    const main = rows.filter((row) => first.includes(row.field));
    const rest = rows.filter((row) => !main.includes(row));
    const count = rest.filter(({ corrected }) => corrected).length;
    const badge = count > 0 && span("gb-is-set", t("sheet.corrected", { count }));
    const summary = el("summary", {}, span("", t("sheet.rest")), badge);
    this.#rest.replaceChildren(summary, this.#table(rest));
    return [
      div(
        "gb-heading",
        el("strong", {}, name),
        span("gb-quiet", t("sheet.readAs", { system, edition })),
      ),
      ...doubts.map((doubt) => el("p", { className: "gb-doubt" }, doubt)),
      this.#table(main),
      this.#rest,
    ];
  }

  /** @param {Wire.SheetRow[]} rows */
  #table(rows) {
    const headings = ["field", "value", "source"].map((column) =>
      el("th", { scope: "col" }, t(`sheet.${column}`)),
    );
    return el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...headings)),
      el("tbody", {}, ...rows.map((row) => this.#row(row))),
    );
  }

  /** @param {Wire.SheetRow} row */
  #row(row) {
    const { label = row.field, corrected } = row;
    const ariaLabel = t("sheet.forgetField", { field: label });
    const forget = (/** @type {Wire.Correct["scope"]} */ scope) =>
      this.#correct(scope, { [row.field]: null });
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      el("td", {}, this.#controls.get(row)),
      el(
        "td",
        {},
        row.meaning && div("", row.meaning),
        row.guessed && span("gb-guess", t("sheet.guess")),
        span("gb-quiet", row.source),
        corrected && button(t("sheet.forget"), () => forget(corrected), { ariaLabel }),
      ),
    );
  }

  /** @returns {Record<string, string>} */
  #edits() {
    const changed = [...this.#controls].filter(([row, { value }]) => value.trim() !== row.text);
    return Object.fromEntries(changed.map(([row, { value }]) => [row.field, value.trim()]));
  }

  /** Saves the edits. With none, it moves the existing corrections to the chosen scope. */
  async #save() {
    const [scope, values] = [SCOPES[this.#scope.selectedIndex], this.#edits()];
    if (Object.keys(values).length || scope !== this.#remembered) {
      await this.#correct(scope, values);
    } else {
      this.#alert.textContent = "";
      this.#saved.textContent = t("sheet.unchanged");
    }
  }

  /**
   * Sends corrections. If the bridge refuses them, they stay in the form.
   * @param {Wire.Correct["scope"]} scope
   * @param {Wire.Correct["values"]} values
   */
  async #correct(scope, values) {
    this.#alert.textContent = this.#saved.textContent = "";
    try {
      await this.#ask({ type: "correct", who: this.#who, scope, values });
      await this.refresh(Object.keys(values));
      if (!Object.keys(this.#edits()).length) this.#saved.textContent = t("sheet.saved");
    } catch (error) {
      this.#alert.textContent = explain(error);
    }
  }
}

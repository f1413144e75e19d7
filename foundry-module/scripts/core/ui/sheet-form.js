// The wrestling sheet: each value, where it came from, and the DM's corrections.
import { explain } from "../problem.js";
import { t } from "../text.js";
import { button, div, el, field, redraw, select, span } from "./dom.js";

const SCOPES = /** @type {const} */ (["actor", "token"]);

/** @param {Wire.SheetRow} row */
const asTyped = ({ value }) => String(value ?? "");

/** @param {Wire.SheetRow} row */
function control(row) {
  const named = { name: row.field, ariaLabel: t(`field.${row.field}`), disabled: !row.editable };
  const value = asTyped(row);
  if (!row.choices.length) return el("input", { ...named, type: "text", value });
  const choices = value ? row.choices : ["", ...row.choices];
  const labelled = choices.map(
    (choice) => /** @type {[string, string]} */ ([choice, t(`value.${choice || "bySize"}`)]),
  );
  return Object.assign(select(row.field, labelled, value), named);
}

export class SheetForm {
  #ask;
  #who;
  #rows = div("gb-stack gb-scroll");
  #alert = el("p", { className: "gb-alert", role: "alert" });
  #saved = el("span", { className: "gb-quiet", role: "status" });
  #scope = select(
    "scope",
    SCOPES.map((scope) => [scope, t(`sheet.scope.${scope}`)]),
  );
  /** @type {Map<Wire.SheetRow, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();

  /** @param {Ask} ask @param {string} who */
  constructor(ask, who) {
    this.#ask = ask;
    this.#who = who;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#correct(this.#edits());
    };
    this.element = el(
      "form",
      { className: "gb-sheet gb-stack", onsubmit },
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

  async refresh() {
    try {
      this.#draw(await this.#ask({ type: "inspect", who: this.#who }));
    } catch (error) {
      this.#alert.textContent = explain(error);
    }
  }

  /** @param {Wire.WrestlingSheet} sheet */
  #draw({ name, system, edition, rows, doubts }) {
    this.#controls = new Map(rows.map((row) => [row, control(row)]));
    const headings = ["field", "value", "source"].map((column) =>
      el("th", { scope: "col" }, t(`sheet.${column}`)),
    );
    redraw(
      this.#rows,
      div(
        "gb-heading",
        el("strong", {}, name),
        span("gb-quiet", t("sheet.readAs", { system, edition })),
      ),
      ...doubts.map((doubt) => el("p", { className: "gb-doubt" }, doubt)),
      el(
        "table",
        {},
        el("thead", {}, el("tr", {}, ...headings)),
        el("tbody", {}, ...rows.map((row) => this.#row(row))),
      ),
    );
  }

  /** @param {Wire.SheetRow} row */
  #row(row) {
    const label = t(`field.${row.field}`);
    const ariaLabel = t("sheet.forgetField", { field: label });
    const forget = () => this.#correct({ ...this.#edits(), [row.field]: null });
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      el("td", {}, this.#controls.get(row)),
      el(
        "td",
        {},
        row.guessed && span("gb-guess", t("sheet.guess")),
        span("gb-quiet", row.source),
        row.corrected && button(t("sheet.forget"), forget, { ariaLabel }),
      ),
    );
  }

  /** An emptied box forgets its correction, except that no weapon is a value of its own. */
  #edits() {
    const changed = [...this.#controls].filter(([row, { value }]) => value.trim() !== asTyped(row));
    return Object.fromEntries(
      changed.map(([{ field: name }, { value }]) => [
        name,
        value.trim() || (name === "weapon" ? "none" : null),
      ]),
    );
  }

  /**
   * Sends corrections. If the bridge refuses them, they stay in the form.
   * @param {Wire.Correct["values"]} values
   */
  async #correct(values) {
    this.#alert.textContent = this.#saved.textContent = "";
    const scope = SCOPES[this.#scope.selectedIndex];
    try {
      await this.#ask({ type: "correct", who: this.#who, scope, values });
      await this.refresh();
      this.#saved.textContent = t("sheet.saved");
    } catch (error) {
      this.#alert.textContent = explain(error);
    }
  }
}

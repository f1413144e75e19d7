// The DM's trial of the selected against the targeted, with the forecast and the bout file.
import { explain } from "../../problem.js";
import { t } from "../../text.js";
import { copyFrom } from "../../ui/clipboard.js";
import { button, div, el, span } from "../../ui/dom.js";
import { percent } from "../../ui/percent.js";
import { naming } from "../../ui/pointing.js";
import { Latest } from "../latest.js";
import { ForecastTool } from "./forecast.js";

/** @import { Host } from "../panel.js" */
/** @import { About } from "./tools.js" */

/** The time allowed for the first report. The bridge sets it for each more precise one. */
const FIRST_SECONDS = 0.15;

/** Returns a percentage's cell, with its margin rounded up. @param {Wire.Sampled} share */
function shareCell(share, isBadNews = false) {
  const margin = span("gb-quiet", ` ±${Math.ceil(share.margin * 100)}`);
  const cell = el("td", { className: "gb-share" }, percent(share), margin);
  cell.classList.toggle("gb-bad-news", isBadNews);
  cell.style.setProperty("--gb-chance", `${share.value * 100}%`);
  return cell;
}

/** @param {Wire.Sampled} mean */
function meanCell({ value, margin }) {
  const roundedUp = Math.ceil(margin * 10) / 10;
  return el("td", {}, value.toFixed(1), span("gb-quiet", ` ±${roundedUp.toFixed(1)}`));
}

/** @param {string} heading @param {HTMLElement[]} cells */
const row = (heading, cells) => el("tr", {}, el("th", { scope: "row" }, heading), ...cells);

/**
 * Returns a row for each creature that was captured, out or damaged under any plan.
 * @param {Wire.PlanReport[]} plans
 * @param {"captured" | "out" | "damage"} what
 * @param {string} title
 * @param {(figure: Wire.Sampled, inParty: boolean) => HTMLElement} cell
 */
function fateRows(plans, what, title, cell) {
  const rows = plans[0].fates.flatMap(({ uuid, name, in_party: inParty }, index) => {
    const figures = plans.map(({ fates }) => fates[index][what]);
    const cells = figures.map((figure) => cell(figure, inParty));
    return figures.some(({ value }) => value) ? [naming(row(name, cells), uuid)] : [];
  });
  const heading = el("th", { scope: "rowgroup", colSpan: plans.length + 1 }, title);
  return rows.length > 0 && el("tbody", {}, el("tr", {}, heading), ...rows);
}

/**
 * @param {Wire.PlanReport[]} plans
 * @param {string} corner
 * @param {(HTMLElement | false)[]} bodies
 */
function table(plans, corner, ...bodies) {
  const labels = plans.map(({ label }) => el("th", { scope: "col" }, label));
  return el("table", {}, el("thead", {}, el("tr", {}, el("td", {}, corner), ...labels)), ...bodies);
}

/** @param {Wire.PlanReport[]} plans */
function outcomes(plans) {
  /** @param {string} heading @param {(plan: Wire.PlanReport) => HTMLElement} cell */
  const byPlan = (heading, cell) => row(heading, plans.map(cell));
  const rows = [
    byPlan(t("trial.prisoner"), (plan) => shareCell(plan.wins_a_prisoner)),
    byPlan(t("trial.wins"), (plan) => shareCell(plan.wins)),
    byPlan(t("trial.loses"), (plan) => shareCell(plan.loses, true)),
    byPlan(t("trial.rounds"), (plan) => meanCell(plan.rounds)),
  ];
  return table(plans, t("trial.side"), el("tbody", {}, ...rows));
}

/** @param {Wire.PlanReport[]} plans */
const fates = (plans) =>
  table(
    plans,
    "",
    fateRows(plans, "captured", t("trial.captured"), shareCell),
    fateRows(plans, "out", t("trial.out"), shareCell),
    fateRows(plans, "damage", t("trial.damage"), meanCell),
  );

/** The trial's fold. It runs only while open, and again whenever the fight changes. */
export class TrialTool {
  #host;
  #forecast;
  /** @type {Omit<Wire.Trial, "type">} */
  #sides = { party: [], foes: [] };
  /** @type {[Wire.Menu | null, About | null]} */
  #subject = [null, null];

  #latest = new Latest();
  #fates = div("");
  /** The fold with each creature's fate. It is kept across reports, and so stays open. */
  #fatesFold = el("details", {}, el("summary", {}, t("trial.fates")), this.#fates);
  #copied = el("p", { className: "gb-quiet", role: "status" });
  #bout = el("textarea", {
    className: "gb-report",
    ariaLabel: t("trial.bout"),
    readOnly: true,
    hidden: true,
    rows: 5,
  });

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#forecast = new ForecastTool(host);
    this.element = el(
      "details",
      { className: "gb-trial", ontoggle: () => this.#restart() },
      el("summary", {}, t("trial.title")),
      div(
        "gb-stack",
        this.#latest.element,
        this.#forecast.element,
        button(t("trial.copy"), () => this.#copy(), { title: t("trial.copyHint") }),
        this.#copied,
        this.#bout,
      ),
    );
  }

  /**
   * @param {Wire.Menu | null} menu With no token targeted, its target stands in.
   * @param {About | null} about
   */
  show(menu, about) {
    this.#subject = [menu, about];
    const { movers, targets } = this.#host.selection();
    const party = movers.length || !menu ? movers.map(({ uuid }) => uuid) : [menu.who.uuid];
    const isFoe = (/** @type {string} */ uuid) => !party.includes(uuid);
    const named = targets.some(isFoe) || !menu?.target ? targets : [menu.target.uuid];
    const sides = { party, foes: named.filter(isFoe) };
    const areTheSame = JSON.stringify(sides) === JSON.stringify(this.#sides);
    this.#sides = sides;
    this.element.hidden = !party.length;
    if (areTheSame) this.#run();
    else this.#restart();
  }

  #restart() {
    this.#latest.clear(t("trial.running"));
    this.#copied.textContent = "";
    this.#bout.hidden = true;
    this.#run();
  }

  #run() {
    if (!this.element.open || this.element.hidden) return;
    this.#forecast.show(...this.#subject);
    this.#sample(FIRST_SECONDS);
  }

  /** @param {number} seconds */
  async #sample(seconds) {
    const asked = this.#host.ask({ type: "trial", ...this.#sides, seconds });
    const fades = seconds === FIRST_SECONDS;
    const report = await this.#latest.show(asked, (each) => this.#chart(each), { fades });
    if (report?.sharper && this.element.isConnected) await this.#sample(report.sharper);
  }

  /** @param {Wire.TrialReport} report */
  #chart({ summary, plans, assumes, sharper }) {
    this.#fates.replaceChildren(fates(plans));
    return [
      el("p", { className: "gb-verdict" }, summary),
      outcomes(plans),
      el("p", { className: "gb-quiet" }, sharper ? `${t("trial.sharpening")} ` : "", assumes),
      this.#fatesFold,
    ];
  }

  async #copy() {
    const bout = await this.#host.ask({ type: "copy_bout", ...this.#sides }).catch(explain);
    this.#bout.hidden = typeof bout === "string";
    if (typeof bout === "string") return void (this.#copied.textContent = bout);
    this.#bout.value = bout.text;
    const isCopied = await copyFrom(this.#bout);
    this.#copied.textContent = isCopied ? t("trial.copied") : t("trial.copyByHand");
  }
}

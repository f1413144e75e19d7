// The DM's part of the panel, under the moves.
import { SetHoldForm } from "./forms.js";
import { ForecastTool } from "./forecast.js";
import { overruleForm } from "../orders.js";
import { RopesForm, timePasses } from "./prisoner-tools.js";
import { TrialTool } from "./trial.js";

/** @import { Host, Send } from "../panel.js" */

/** @typedef {Omit<Wire.Odds, "type">} About */

/**
 * @typedef {object} Tool
 * @property {HTMLElement} element
 * @property {(menu: Wire.Menu | null, about: About | null) => unknown} show Called after each
 *   look, with nulls unless one wrestler or one team is selected.
 */

/**
 * In the order in which they are shown.
 * @param {Host & {send: Send}} host
 * @returns {Tool[]}
 */
export const dmTools = (host) => [
  new ForecastTool(host),
  new TrialTool(host),
  overruleForm(),
  new SetHoldForm(host.send),
  new RopesForm(host.send),
  timePasses(host.send),
];

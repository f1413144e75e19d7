// Turns a command into a request. Sheets, distances and ownership are looked up here, in a GM's
// browser, and never taken from what a player sent.
import { withLinked } from "../portable/bridge-state.js";
import { ID_FIELDS } from "../portable/rules.js";
import { owns, tokenOf } from "../world/documents.js";
import { hasRoom, squaresBetween } from "../world/geometry.js";
import { measure, snapshots } from "../world/snapshot.js";

/** @import { BridgeState } from "../portable/bridge-state.js" */

/** @param {Command} command @param {Wire.Prompt | undefined} prompt @returns {string[]} */
function named(command, prompt) {
  const { order, orders } = /** @type {any} */ (command);
  const uuids = [order ?? orders ?? command]
    .flat()
    .flatMap((each) => ID_FIELDS.flatMap((field) => each?.[field]));
  const asked = [prompt?.owner, prompt?.about, ...(prompt?.involves ?? [])];
  return [...new Set([...uuids, ...asked].filter(tokenOf))];
}

/** @param {Wire.Answer} answer @param {Wire.Prompt | undefined} prompt @returns {Wire.Answer} */
function withSpotMeasured(answer, prompt) {
  const [thrower, thrown] = [prompt?.owner, prompt?.about].map(tokenOf);
  const place = { x: Number(answer.spot?.place?.x), y: Number(answer.spot?.place?.y) };
  if (!thrown || !Number.isFinite(place.x + place.y)) return { ...answer, spot: null };
  const origin = prompt?.origin ? { x: 0, y: 0, ...prompt.origin } : undefined;
  const squares = thrower && squaresBetween(thrower, thrown, place, origin);
  return { ...answer, spot: { place, squares, free: hasRoom(thrown, place) } };
}

/**
 * @param {Command} command
 * @param {BridgeState} bridgeState
 * @param {Wire.Paths} paths
 * @param {User.Implementation} [sender] A user whose command is being relayed.
 * @returns {Omit<Wire.Request, "type" | "id">}
 */
export function requestFor(command, bridgeState, paths, sender) {
  const prompt = bridgeState.prompts.find(({ id }) => "prompt" in command && id === command.prompt);
  const busy = Object.keys(bridgeState.wrestlers).filter((who) => bridgeState.wrestlers[who].busy);
  const actors = command.type === "survey" && !sender ? busy : named(command, prompt);
  const uuids = withLinked(bridgeState.wrestlers, actors);
  /** @type {[string, string][]} */
  const pairs = actors.flatMap((a, index) =>
    uuids.slice(index + 1).map((b) => /** @type {[string, string]} */ ([a, b])),
  );
  return {
    command: command.type === "answer" ? withSpotMeasured(command, prompt) : command,
    tokens: snapshots(uuids, paths),
    ...measure(bridgeState.wrestlers, uuids, pairs),
    sender: sender
      ? { user: String(sender.id), owns: actors.filter((uuid) => owns(sender, uuid)) }
      : null,
  };
}

// Turns a command into a request. Sheets, distances and ownership are looked up here, in a GM's
// browser, and never taken from what a player sent.
import { withLinked } from "../portable/bridge-state.js";
import { ID_FIELDS } from "../portable/rules.js";
import { withSpotMeasured } from "../portable/places.js";
import { owns, tokenOf } from "../world/documents.js";
import { hasRoom, squaresBetween, stepsTo } from "../world/geometry.js";
import { measure, neighbours, snapshots } from "../world/snapshot.js";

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

/** @type {import("../portable/places.js").Measure} */
function measureSpot({ owner, about, origin }, place) {
  const [mover, moved] = [owner, about].map(tokenOf);
  if (!moved) return null;
  const from = origin ? { x: 0, y: 0, ...origin } : undefined;
  const free = hasRoom(moved, place);
  return {
    free,
    on_owner: !free && hasRoom(moved, place, mover ?? undefined),
    squares: mover && squaresBetween(mover, moved, place, from),
    squares_before: mover && squaresBetween(mover, moved, undefined, from),
    steps: stepsTo(moved, place),
  };
}

/**
 * @param {Command} command
 * @param {BridgeState} bridgeState
 * @param {Wire.Paths} paths
 * @param {User.Implementation} [sender] A user whose command is being relayed.
 * @returns {Omit<Wire.Request, "type" | "id">}
 */
export function requestFor(command, bridgeState, paths, sender) {
  const { prompts } = bridgeState;
  const prompt = prompts.find(({ id }) => "prompt" in command && id === command.prompt);
  const involved = named(command, prompt);
  const uuids = withLinked(bridgeState.wrestlers, involved);
  /** @type {[string, string][]} */
  const pairs = involved.flatMap((a, index) =>
    uuids.slice(index + 1).map((b) => /** @type {[string, string]} */ ([a, b])),
  );
  const beside = command.type === "next_round" ? neighbours(bridgeState.wrestlers) : [];
  return {
    command: command.type === "answer" ? withSpotMeasured(command, prompts, measureSpot) : command,
    tokens: snapshots(new Set([...uuids, ...beside.flat()]), paths),
    ...measure(bridgeState.wrestlers, uuids, [...pairs, ...beside]),
    sender: sender
      ? { user: String(sender.id), owns: involved.filter((uuid) => owns(sender, uuid)) }
      : null,
  };
}

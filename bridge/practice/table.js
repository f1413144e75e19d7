// The practice table's end of the protocol. It is its own controller, and stands in for Foundry.
import { BridgeState } from "../../foundry-module/scripts/core/bridge-state.js";
import { Connection } from "../../foundry-module/scripts/core/connection.js";
import { explain } from "../../foundry-module/scripts/core/problem.js";
import { Pieces, squaresBetween } from "./pieces.js";

const WORLD = {
  table: "practice",
  id: "practice",
  title: "Practice table",
  system: "grapple-bridge",
};

/**
 * @typedef {object} Host
 * @property {() => Wire.Settings} settings
 * @property {() => void} onReset
 * @property {() => void} onChange
 * @property {(write: Wire.Post | Wire.Retract | Wire.KeepRuleset) => void} onWrite
 * @property {(message: string) => void} warn
 */

export class PracticeTable {
  pieces = new Pieces();
  bridgeState = new BridgeState();

  #host;
  #epoch = "";
  /** Work on the world goes in order, and requests wait for it. */
  #queue = Promise.resolve();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.connection = new Connection({
      address: () => location.host,
      hello: async () => ({ world: WORLD, practice: true }),
      onState: host.onChange,
      onControl: () => this.#inTurn(() => this.#setUp()),
      onUpdate: (update) => {
        this.bridgeState.merge(update);
        this.#inTurn(() => this.#deliver());
      },
    });
  }

  /** @type {Ask} */
  ask = async (command) => {
    await this.#queue;
    const result = await this.#request(
      command.type === "answer" ? this.#measured(command) : command,
    );
    if (command.type === "correct") await this.#inTurn(() => this.#readHitPoints(this.pieces.all));
    return result;
  };

  /** Tell the bridge that a piece has moved or joined. */
  report() {
    return this.#inTurn(async () => {
      await this.#request({ type: "observe", combats: [] });
      await this.#readHitPoints(this.pieces.all.filter(({ hp }) => hp === undefined));
    });
  }

  configure() {
    return this.#inTurn(() =>
      this.#request({ type: "configure", settings: this.#host.settings() }),
    );
  }

  /** @param {Command} command */
  #request(command) {
    return this.connection.request({ command, ...this.pieces.report() });
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#queue.then(work).catch((error) => this.#host.warn(explain(error)));
    this.#queue = done.then(this.#host.onChange);
    return this.#queue;
  }

  /** Each socket gets a new table, so the pieces start afresh with it. */
  async #setUp() {
    this.pieces = new Pieces();
    this.#host.onReset();
    const resumed = await this.#request({
      type: "resume",
      bookmark: {},
      settings: this.#host.settings(),
    });
    this.#epoch = resumed.bookmark.epoch;
    await this.#readHitPoints(this.pieces.all);
  }

  async #deliver() {
    for (const { number, write } of this.bridgeState.deliveries.splice(0)) {
      let taken = null;
      if (write.type === "post" || write.type === "retract" || write.type === "keep_ruleset") {
        this.#host.onWrite(write);
      } else if (write.type !== "revive") {
        taken = this.pieces.apply(write, { epoch: this.#epoch, delivered: number });
      }
      const moved = write.type === "shift" ? this.pieces.byId.get(write.token) : null;
      const place = moved && { x: moved.x, y: moved.y };
      await this.connection.request({ command: { type: "done", number, taken, place } });
      if (moved) await this.#request({ type: "observe", combats: [] });
      if ("hit_points" in write)
        await this.#readHitPoints(this.pieces.all.filter(({ uuid }) => uuid === write.actor));
    }
  }

  /**
   * Only the bridge knows where an export keeps them.
   * @param {import("./pieces.js").Piece[]} pieces
   */
  async #readHitPoints(pieces) {
    for (const piece of pieces) {
      const { rows } = /** @type {Wire.WrestlingSheet} */ (
        await this.#request({ type: "inspect", who: piece.uuid })
      );
      piece.hp = rows.find(({ field }) => field === "hp")?.value;
    }
  }

  /** @param {Wire.Answer} answer @returns {Wire.Answer} */
  #measured(answer) {
    const prompt = this.bridgeState.prompts.find(({ id }) => id === answer.prompt);
    const [thrower, thrown] = [prompt?.owner, prompt?.about].map((uuid) =>
      this.pieces.byId.get(uuid ?? ""),
    );
    if (!answer.spot || !thrower || !thrown) return answer;
    const put = { ...thrown, ...answer.spot.place };
    const squares = squaresBetween({ ...thrower, ...prompt?.origin }, put);
    return { ...answer, spot: { ...answer.spot, squares, free: this.pieces.hasRoom(put, thrown) } };
  }
}

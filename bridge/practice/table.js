// The practice table's end of the protocol. It is its own controller, and stands in for Foundry.
import { BridgeState, withLinked } from "../../foundry-module/scripts/portable/bridge-state.js";
import { Connection } from "../../foundry-module/scripts/portable/connection.js";
import { DeliveryLoop } from "../../foundry-module/scripts/portable/delivery-loop.js";
import { withSpotMeasured } from "../../foundry-module/scripts/portable/places.js";
import { explain, Problem } from "../../foundry-module/scripts/portable/problem.js";
import { t } from "../../foundry-module/scripts/portable/text.js";
import { readExport, refusal } from "./exports.js";
import { Pieces, write } from "./map/pieces.js";

/** @import { Piece, Square } from "./map/pieces.js" */

const WORLD = { table: "practice", id: "practice", title: "Practice", system: "grapple-bridge" };

/**
 * @typedef {object} Host
 * @property {() => Wire.Settings} settings
 * @property {() => void} onChange
 * @property {() => void} onConnection Called when the connection is made or lost.
 * @property {(write: Wire.Post | Wire.Retract | Wire.KeepRuleset) => void} onWrite
 * @property {(message: string) => void} warn
 */

export class PracticeTable {
  pieces = new Pieces([]);
  bridgeState = new BridgeState();

  #host;
  #loop;
  /** The last delivery applied. The epoch is empty until the bridge has met these pieces. */
  #bookmark = { epoch: "", delivered: 0 };
  /** @type {Set<string>} The pieces whose hit points or tally may have changed. */
  #stale = new Set();
  /** The queue of changes to the pieces. Requests wait for it to empty. */
  #queue = Promise.resolve();
  /**
   * Resolves when a new table has opened. Requests wait for it, and so are not refused meanwhile.
   */
  #opening = Promise.withResolvers();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.connection = new Connection({
      address: () => location.host,
      hello: async () => ({ world: WORLD, practice: true }),
      language: () => document.documentElement.lang,
      whenDown: t("practice.down"),
      onState: () => {
        if (["connecting", "connected"].includes(this.connection.state)) return;
        this.bridgeState.prompts = [];
        this.#opening.resolve(undefined);
        host.onChange();
        host.onConnection();
      },
      onControl: () => {
        this.#inTurn(() => this.#resume());
        this.#opening.resolve(undefined);
        host.onConnection();
      },
      onUpdate: (update) => {
        this.bridgeState.merge(update);
        for (const uuid of Object.keys(update.wrestlers)) this.#stale.add(uuid);
        this.#inTurn(() => this.#deliver());
      },
    });
    this.#loop = new DeliveryLoop(this.connection, this.bridgeState, {
      bookmark: { get: () => this.#bookmark, update: (to) => Object.assign(this.#bookmark, to) },
      mayContinue: () => this.connection.state === "connected",
      apply: (delivery, epoch) => this.#apply(delivery, epoch),
      receipt: ({ write }) => this.pieces.receipt(write),
      onAcknowledged: (write) => write.type === "shift" && this.#observe(),
    });
  }

  /**
   * Starts over with a new cast, by reconnecting: the bridge gives each socket a new table.
   * @param {import("./scenes.js").Entrant[]} cast
   */
  start(cast) {
    this.pieces = new Pieces(cast);
    Object.assign(this.bridgeState, new BridgeState());
    this.#bookmark = { epoch: "", delivered: 0 };
    if (this.connection.state === "connected") this.#opening = Promise.withResolvers();
    this.connection.connect();
  }

  /** @type {Ask} */
  ask = async (command) => {
    await this.#opening.promise;
    await this.#queue;
    return this.#carryOut(command);
  };

  /** @param {Command} command @returns {Promise<any>} */
  async #carryOut(command) {
    if (command.type === "census") return this.connection.request({ command });
    const piece = "who" in command ? this.pieces.byId.get(command.who) : undefined;
    if (command.type === "answer") {
      const { prompts } = this.bridgeState;
      return this.#request(withSpotMeasured(command, prompts, this.pieces.measure));
    }
    if (command.type === "inspect") return withEditableHitPoints(await this.#request(command));
    if (command.type === "correct" && piece) return this.#correct(piece, command);
    const wakes = command.type === "lift" && command.condition === "unconscious" && piece?.asleep;
    return wakes ? this.toggleSleep(piece) : this.#request(command);
  }

  /** @param {Piece[]} movers @param {number} dx @param {number} dy */
  walk(movers, dx, dy) {
    // Queued, so that followers have caught up with the previous step.
    return this.#inTurn(async () => {
      const { wrestlers } = this.bridgeState;
      const free = movers.map(({ uuid }) => uuid).filter((uuid) => !wrestlers[uuid]?.anchored);
      const hasRoom = this.pieces.walk(movers, dx, dy, withLinked(wrestlers, free));
      this.#host.warn(hasRoom ? "" : t("practice.noRoom"));
      await this.#observe();
    });
  }

  /** @param {Piece} piece */
  toggleSleep(piece) {
    piece.asleep = !piece.asleep;
    return this.#inTurn(() => this.#observe());
  }

  /** @param {File} file @param {Square} wish @returns {Promise<void>} Rejects with a Problem. */
  async addExport(file, wish) {
    await this.#opening.promise;
    const { pieces } = this;
    const sheets = pieces.all.map(({ sheet }) => sheet);
    const piece = pieces.make(await readExport(file, sheets));
    // Tried alone first, because a sheet that the bridge cannot take would spoil every request.
    const sheet = await this.#inspect(piece).catch((error) => {
      throw error.code === "malformed" ? refusal(file, "notActor") : error;
    });
    if (sheet.system === WORLD.system) throw refusal(file, "noSystem");
    if (!pieces.add(piece, wish)) throw refusal(file, "full");
    await this.#inTurn(() => this.#inspectAll(pieces.namesakes(piece)));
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

  #observe() {
    return this.#request({ type: "observe", combats: [] });
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#queue.then(work).catch((error) => {
      const message = explain(error);
      // A lost connection is shown in the page's header instead.
      if (this.connection.state === "connected" && error.code !== "lost") this.#host.warn(message);
    });
    this.#queue = done.then(this.#host.onChange);
    return this.#queue;
  }

  /** Tells the bridge's new table what the map shows, at the start and after a lost connection. */
  async #resume() {
    const isBack = Boolean(this.#bookmark.epoch);
    this.#bookmark = { epoch: "", delivered: 0 };
    const { wrestlers } = this.bridgeState;
    await this.#loop.resume(this.#host.settings(), wrestlers, this.pieces.report());
    if (isBack) this.#host.warn(t("practice.back"));
    await this.#inspectAll(this.pieces.all);
  }

  async #deliver() {
    await this.#loop.deliver();
    await this.#inspectAll(this.pieces.all.filter(({ uuid }) => this.#stale.delete(uuid)));
  }

  /** @param {Wire.Delivery} delivery @param {string} epoch */
  #apply({ number, write }, epoch) {
    if (write.type === "post" || write.type === "retract" || write.type === "keep_ruleset") {
      this.#host.onWrite(write);
    } else if (write.type !== "revive") this.pieces.apply(write, { epoch, delivered: number });
    if ("hit_points" in write) this.#stale.add(write.actor);
  }

  /** @param {Piece[]} pieces */
  #inspectAll(pieces) {
    return Promise.all(pieces.map((piece) => this.#inspect(piece)));
  }

  /**
   * Brings a piece's name and numbers up to date. Only the bridge knows where an export keeps them.
   * @param {Piece} piece
   * @returns {Promise<Wire.WrestlingSheet>}
   */
  async #inspect(piece) {
    /** @type {Wire.WrestlingSheet} */
    const sheet = await this.connection.request({
      command: { type: "inspect", who: piece.uuid },
      tokens: [this.pieces.asToken(piece)],
    });
    Object.assign(piece, {
      name: sheet.name,
      hp: rowOf(sheet, "hp")?.value,
      subdual: rowOf(sheet, "subdual")?.value,
    });
    return sheet;
  }

  /**
   * Sends a correction. Hit points that belong on an actor's own sheet are written to the piece.
   * @param {Piece} piece @param {Wire.Correct} command
   */
  async #correct(piece, command) {
    const sheet = await this.#inspect(piece);
    const { hp, ...values } = command.values;
    if (hp === undefined || rowOf(sheet, "hp")?.editable || !sheet.hit_points) {
      await this.#request(command);
    } else {
      const typed = String(hp);
      if (!/^-?\d{1,5}$/.test(typed)) throw new Problem("refused", t("practice.badHp", { typed }));
      if (Object.keys(values).length) await this.#request({ ...command, values });
      write(piece.sheet, sheet.hit_points.path, Number(hp));
      await this.#observe();
    }
    await this.#inTurn(() => this.#inspect(piece));
  }
}

/** @param {Wire.WrestlingSheet} sheet @param {string} name */
const rowOf = (sheet, name) => sheet.rows.find(({ field }) => field === name);

/**
 * Makes the hit points editable, since this page has no actor sheet to change them on.
 * @param {Wire.WrestlingSheet} sheet
 */
function withEditableHitPoints(sheet) {
  Object.assign(rowOf(sheet, "hp") ?? {}, { editable: true });
  return sheet;
}

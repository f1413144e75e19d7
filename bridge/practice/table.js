// The practice table's end of the protocol. It is its own controller, and stands in for Foundry.
import { BridgeState } from "../../foundry-module/scripts/portable/bridge-state.js";
import { Connection } from "../../foundry-module/scripts/portable/connection.js";
import { explain, Problem } from "../../foundry-module/scripts/portable/problem.js";
import { t } from "../../foundry-module/scripts/portable/text.js";
import { readExport, refusal } from "./exports.js";
import { asToken, Pieces, squaresBetween, write } from "./map/pieces.js";

/** @import { Piece, Square } from "./map/pieces.js" */

const WORLD = { table: "practice", id: "practice", title: "Practice", system: "grapple-bridge" };

/**
 * @typedef {object} Host
 * @property {() => Wire.Settings} settings
 * @property {() => void} onChange
 * @property {() => void} onConnection It has been made or lost.
 * @property {(write: Wire.Post | Wire.Retract | Wire.KeepRuleset) => void} onWrite
 * @property {(message: string) => void} warn
 */

export class PracticeTable {
  pieces = new Pieces([]);
  bridgeState = new BridgeState();

  #host;
  /** Empty until the bridge has met these pieces. */
  #epoch = "";
  /** Work on the world goes in order, and requests wait for it. */
  #queue = Promise.resolve();
  /** Requests wait for a new table to open, so that nobody is told to try again in a moment. */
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
        this.#inTurn(() => this.#deliver(Object.keys(update.wrestlers)));
      },
    });
  }

  /**
   * The bridge gives each socket a new table.
   * @param {import("./scenes.js").Entrant[]} cast
   */
  start(cast) {
    this.pieces = new Pieces(cast);
    this.bridgeState = new BridgeState();
    this.#epoch = "";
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
    if (command.type === "answer") return this.#request(this.#measured(command));
    if (command.type === "inspect") return withEditableHitPoints(await this.#request(command));
    if (command.type === "correct" && piece) return this.#correct(piece, command);
    const wakes = command.type === "lift" && command.condition === "unconscious" && piece?.asleep;
    return wakes ? this.toggleSleep(piece) : this.#request(command);
  }

  /** @param {Piece[]} movers @param {number} dx @param {number} dy */
  walk(movers, dx, dy) {
    // In turn, so that those who follow have caught up with his last step.
    return this.#inTurn(async () => {
      const followers = this.pieces.all.filter((piece) =>
        movers.some((mover) => this.#follows(piece, mover)),
      );
      this.#host.warn(this.pieces.walk(movers, dx, dy, followers) ? "" : t("practice.noRoom"));
      await this.#observe();
    });
  }

  /**
   * One who is free to walk takes along the other end of each hold and clutch.
   * @param {Piece} piece @param {Piece} mover
   */
  #follows(piece, mover) {
    const { wrestlers } = this.bridgeState;
    const holds = (/** @type {Piece} */ holder, /** @type {Piece} */ held) =>
      wrestlers[holder.uuid]?.holds.some(({ target }) => target === held.uuid);
    return !wrestlers[mover.uuid]?.anchored && (holds(mover, piece) || holds(piece, mover));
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
    this.#host.onChange();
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
      // Otherwise the masthead says what is wrong, for just as long as it is true.
      if (this.connection.state === "connected" && error.code !== "lost") this.#host.warn(message);
    });
    this.#queue = done.then(this.#host.onChange);
    return this.#queue;
  }

  /** After a lost connection, the bridge's new table takes on what the map shows. */
  async #resume() {
    const standings = Object.entries(this.bridgeState.wrestlers);
    const { bookmark } = await this.#request({
      type: "resume",
      bookmark: {},
      settings: this.#host.settings(),
      footings: Object.fromEntries(standings.map(([uuid, { footing }]) => [uuid, footing])),
    });
    if (this.#epoch) this.#host.warn(t("practice.back"));
    this.#epoch = bookmark.epoch;
    await Promise.all(this.pieces.all.map((piece) => this.#inspect(piece)));
  }

  /** @param {string[]} changed The wrestlers that the update named. */
  async #deliver(changed) {
    const stale = new Set(changed);
    for (const { number, write } of this.bridgeState.deliveries.splice(0)) {
      let made = {};
      if (write.type === "post" || write.type === "retract" || write.type === "keep_ruleset") {
        this.#host.onWrite(write);
      } else if (write.type !== "revive") {
        made = this.pieces.apply(write, { epoch: this.#epoch, delivered: number });
      }
      await this.connection.request({ command: { type: "done", number, ...made } });
      if (write.type === "shift") await this.#observe();
      if ("hit_points" in write) stale.add(write.actor);
    }
    const pieces = this.pieces.all.filter(({ uuid }) => stale.has(uuid));
    await Promise.all(pieces.map((piece) => this.#inspect(piece)));
  }

  /**
   * Brings a piece's numbers up to date. Only the bridge knows where an export keeps them.
   * @param {Piece} piece
   * @returns {Promise<Wire.WrestlingSheet>}
   */
  async #inspect(piece) {
    /** @type {Wire.WrestlingSheet} */
    const sheet = await this.connection.request({
      command: { type: "inspect", who: piece.uuid },
      tokens: [asToken(piece)],
    });
    Object.assign(piece, {
      hp: rowOf(sheet, "hp")?.value,
      subdual: rowOf(sheet, "subdual")?.value,
    });
    return sheet;
  }

  /**
   * Hit points that the bridge leaves to an actor's own sheet are written to the piece.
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

  /** @param {Wire.Answer} answer @returns {Wire.Answer} */
  #measured(answer) {
    const prompt = this.bridgeState.prompts.find(({ id }) => id === answer.prompt);
    const [thrower, thrown] = [prompt?.owner, prompt?.about].map((uuid) =>
      this.pieces.byId.get(uuid ?? ""),
    );
    if (!answer.spot || !thrown) return answer;
    const put = { ...thrown, ...answer.spot.place };
    const squares = thrower && squaresBetween({ ...thrower, ...prompt?.origin }, put);
    const free = this.pieces.hasRoom(put, [thrown]);
    return { ...answer, spot: { ...answer.spot, squares, free } };
  }
}

/** @param {Wire.WrestlingSheet} sheet @param {string} name */
const rowOf = (sheet, name) => sheet.rows.find(({ field }) => field === name);

/**
 * This page has no other sheet to change them on.
 * @param {Wire.WrestlingSheet} sheet
 */
function withEditableHitPoints(sheet) {
  Object.assign(rowOf(sheet, "hp") ?? {}, { editable: true });
  return sheet;
}

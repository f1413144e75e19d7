// The socket to the bridge. It retries for ever, and can say why it is not connected.
import { Problem } from "./problem.js";
import { t } from "./text.js";

const PROTOCOL = 1;
const RETRY_MS = [250, 500, 1000, 2000];
const REPLY_MS = 30_000;
const NETWORK_PERMISSIONS = ["loopback-network", "local-network-access"];

/** @typedef {"connecting" | "connected" | "down" | "blocked" | "unpaired" | "version"} State */
/**
 * @typedef {object} Host
 * @property {() => string} address
 * @property {() => Promise<Omit<Wire.Hello, "type" | "protocol">>} hello
 * @property {(token: string) => Promise<unknown>} [onPaired]
 * @property {() => void} onState
 * @property {() => void} onControl
 * @property {(update: Wire.Update) => void} onUpdate
 */
/** @typedef {{resolve: (result: any) => void, reject: (problem: Problem) => void}} Waiter */

/** `crypto.randomUUID` is missing on plain-http pages. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

/**
 * Loopback stays ws:// even under an https page; an explicit scheme is never overridden.
 * @param {string} address
 */
function socketUrl(address) {
  const url = new URL(address.includes("://") ? address.replace(/^http/, "ws") : `ws://${address}`);
  if (url.pathname === "/") url.pathname = "/ws";
  return url;
}

/** A blocked socket fails just as a refused one does, so the cause has to be inferred. */
async function browserBlocks() {
  for (const name of NETWORK_PERMISSIONS) {
    const asked = navigator.permissions?.query({ name: /** @type {PermissionName} */ (name) });
    if ((await asked?.catch(() => null))?.state === "denied") return true;
  }
  return false;
}

export class Connection {
  /** @type {State} */
  state = "connecting";
  /** @type {Wire.Welcome | null} */
  welcome = null;

  #host;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Waiter>} */
  #waiting = new Map();
  /** @type {Waiter | null} */
  #pairing = null;
  /** @type {Wire.Problem | null} */
  #refusal = null;
  #failures = 0;
  #retry = 0;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    // A hidden tab's timers can lag by a minute.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#failures && !this.#socket) this.connect();
    });
  }

  /** What the state means, with its cure. */
  get advice() {
    const fromBridge = this.state !== "unpaired" && this.#refusal?.message;
    const advice = fromBridge || t(`state.${this.state}.advice`, { address: this.#host.address() });
    // A plain-http page cannot ask for the permission, so it may be blocked with no sign of it.
    const mayBeBlocked = this.state === "down" && !isSecureContext && !this.welcome;
    return mayBeBlocked ? `${advice} ${t("state.down.plainHttp")}` : advice;
  }

  /**
   * Start afresh.
   * @param {string} [code] A pairing code to offer first.
   */
  connect(code) {
    this.#hangUp();
    if (this.state === "connected") this.#enter("connecting");
    try {
      this.#socket = new WebSocket(socketUrl(this.#host.address()));
    } catch (error) {
      const forbidden = error instanceof DOMException && error.name === "SecurityError";
      this.#fail(forbidden ? "blocked" : "down", null);
      return;
    }
    const socket = this.#socket;
    /** @type {Wire.Problem | null} */
    let refusal = null;
    socket.onopen = () => (code ? this.#send({ type: "pair", code }) : this.#greet());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "problem") refusal = message;
      else this.#receive(message);
    };
    socket.onclose = async ({ reason }) => {
      const blocked = !reason && this.state !== "connected" && (await browserBlocks());
      if (socket !== this.#socket) return;
      const unpaired = ["unpaired", "wrong_code", "too_many_tries"].includes(reason);
      const state = unpaired ? "unpaired" : reason === "version" ? reason : "down";
      this.#fail(blocked ? "blocked" : state, reason ? refusal : null);
    };
  }

  /** @param {string} code @returns {Promise<void>} Rejects with a Problem. */
  pair(code) {
    return new Promise((resolve, reject) => {
      this.#pairing = { resolve, reject };
      this.connect(code);
    });
  }

  /**
   * @param {Omit<Wire.Request, "type" | "id"> & {id?: string}} request
   * @returns {Promise<any>} The reply's result. Rejects with a Problem.
   */
  request({ id = randomId(), ...request }) {
    if (this.state !== "connected") return Promise.reject(new Problem(this.state, this.advice));
    const { promise, resolve, reject } = Promise.withResolvers();
    const timer = setTimeout(() => reject(new Problem("silent", t("problem.silent"))), REPLY_MS);
    this.#waiting.set(id, { resolve, reject });
    this.#send({ type: "request", id, ...request });
    return promise.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(id);
    });
  }

  /** @param {Wire.ClientMessage} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  async #greet() {
    const socket = this.#socket;
    const hello = await this.#host.hello();
    if (socket === this.#socket) this.#send({ type: "hello", protocol: PROTOCOL, ...hello });
  }

  /** @param {Wire.BridgeMessage} message */
  async #receive(message) {
    switch (message.type) {
      case "paired":
        await this.#host.onPaired?.(message.token);
        this.#pairing?.resolve(undefined);
        this.#pairing = null;
        return this.#greet();
      case "welcome":
        this.welcome = message;
        this.#failures = 0;
        this.#refusal = null;
        return this.#enter("connected");
      case "control":
        return this.#host.onControl();
      case "update":
        return this.#host.onUpdate(message);
      case "reply": {
        const { id, problem, result } = message;
        const waiter = this.#waiting.get(id);
        if (problem) waiter?.reject(new Problem(problem.code, problem.message));
        else waiter?.resolve(result);
      }
    }
  }

  /** @param {State} state @param {Wire.Problem | null} refusal */
  #fail(state, refusal) {
    this.#hangUp();
    this.#refusal = refusal;
    this.#enter(state);
    this.#pairing?.reject(new Problem(refusal?.code ?? state, refusal?.message ?? this.advice));
    this.#pairing = null;
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = window.setTimeout(() => this.connect(), delay);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
      this.#socket.close();
      this.#socket = null;
    }
    for (const { reject } of this.#waiting.values()) reject(new Problem("lost", t("problem.lost")));
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.#host.onState();
  }
}

// The socket to the bridge. It retries for ever, and can say why it is not connected.
import { Problem } from "./problem.js";
import { t } from "./text.js";

const PROTOCOL = 1;
const RETRY_MS = [250, 500, 1000, 2000];
const REPLY_MS = 30_000;
const GREETING_MS = 10_000;
/**
 * How many retries are fetches before one is a socket. They take two minutes, after which Firefox
 * has forgotten the failed sockets.
 */
const PROBES_IN_A_ROW = 64;
/**
 * The permission's names, best first. Where both exist, the second covers the whole local network.
 */
const NETWORK_PERMISSIONS = ["loopback-network", "local-network-access"];
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;

/** @typedef {"connecting"|"connected"|"down"|"silent"|"blocked"|"unpaired"|"version"} State */
/**
 * @typedef {object} Host
 * @property {() => string} address
 * @property {() => Promise<Omit<Wire.Hello, "type" | "protocol">>} hello
 * @property {() => string} [language] By default, the browser's.
 * @property {string} [whenDown] Replaces the advice shown while the bridge is down.
 * @property {(token: string) => Promise<unknown>} [onPaired]
 * @property {() => void} onState
 * @property {() => void} onControl
 * @property {(update: Wire.Update) => void} onUpdate
 */
/** @typedef {{resolve: (result: any) => void, reject: (problem: Problem) => void}} Waiter */

/** Returns a random id. `crypto.randomUUID` is missing on plain-http pages. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

/** @param {string} release @param {string} than */
const isOlder = (release, than) => release.localeCompare(than, "en", { numeric: true }) < 0;

/**
 * Returns the socket's URL for an address. With no scheme it is ws://, even on an https page.
 * @param {string} address
 */
function socketUrl(address) {
  const url = new URL(address.includes("://") ? address.replace(/^http/, "ws") : `ws://${address}`);
  if (url.pathname === "/") url.pathname = "/ws";
  return url;
}

/**
 * Replaces half an emoji, which a cut-off name can hold, and which the bridge would refuse.
 * @param {string} _key @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** Whether local network access is denied. A blocked socket fails just as a refused one does. */
async function browserBlocks() {
  // A plain-http page reads "denied" whether it is blocked or not, and a loopback page never is.
  if (!isSecureContext || LOOPBACK.test(location.hostname)) return false;
  for (const name of NETWORK_PERMISSIONS) {
    const asked = navigator.permissions?.query({ name: /** @type {PermissionName} */ (name) });
    const answer = await asked?.catch(() => null);
    if (answer) return answer.state === "denied";
  }
  return false;
}

/** Whether the browser delays sockets after a failed one. Firefox does, by up to a minute. */
const delaysSockets = navigator.userAgent.includes("Firefox/");

/** @param {string} address */
async function somethingListens(address) {
  const url = socketUrl(address).href.replace(/^ws/, "http");
  await fetch(url, {
    mode: "no-cors",
    cache: "no-store",
    signal: AbortSignal.timeout(GREETING_MS),
  });
  return true;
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
  /** The module's version, as last sent to the bridge. */
  #release = "";
  #failures = 0;
  /** The timer for the next attempt, or for the current one's time-out. */
  #timer = 0;
  /** The time by which the next ping is due. After that the bridge may have dropped this tab. */
  #pingDue = Infinity;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    // A hidden tab's timers can lag by a minute.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#failures && !this.#socket) this.#retry();
    });
  }

  /** The current state in words, with its cure. */
  get advice() {
    const fromBridge = this.state !== "unpaired" && this.#refusal?.message;
    const fromHost = this.state === "down" && this.#host.whenDown;
    const advice =
      fromBridge || fromHost || t(`state.${this.state}.advice`, { address: this.#host.address() });
    // A plain-http page cannot ask for the permission, so it may be blocked with no sign of it.
    const mayBeBlocked = this.state === "down" && !isSecureContext && !this.welcome;
    return mayBeBlocked ? `${advice} ${t("state.down.plainHttp")}` : advice;
  }

  /**
   * Closes any socket and opens a new one.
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
    this.#timer = window.setTimeout(() => this.#stillOpening(), GREETING_MS);
    /** @type {Wire.Problem | null} */
    let refusal = null;
    socket.onopen = () => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#fail("silent", null), GREETING_MS);
      if (code) this.#send({ type: "pair", code, language: this.#language });
      else this.#greet();
    };
    socket.onmessage = ({ data }) => {
      // This tab was hung or asleep, and another may have made the writes that it now hears of.
      if (Date.now() > this.#pingDue) return this.connect();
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

  get #language() {
    return this.#host.language?.() ?? navigator.language;
  }

  /** Reports a slow opening, but keeps the socket: the browser may be asking the DM to allow it. */
  #stillOpening() {
    this.#refusal = null;
    this.#enter("silent");
    this.#refusePairing();
  }

  /** @param {Wire.ClientMessage} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message, wellFormed));
  }

  async #greet() {
    const socket = this.#socket;
    const hello = await this.#host.hello();
    if (socket !== this.#socket) return;
    this.#release = hello.world.module ?? "";
    // Nobody waits for control of a practice table, and a new socket would clear it.
    const about = { language: this.#language, heartbeat: !hello.practice };
    this.#send({ type: "hello", protocol: PROTOCOL, ...about, ...hello });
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
        if (isOlder(message.version, this.#release)) return this.#refuseOldBridge(message);
        clearTimeout(this.#timer);
        this.welcome = message;
        this.#failures = 0;
        this.#refusal = null;
        return this.#enter("connected");
      case "ping":
        this.#pingDue = Date.now() + message.seconds * 1000;
        return this.#send({ type: "pong" });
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
    this.#refusePairing();
    this.#retryLater();
  }

  /**
   * Hangs up on an older bridge, which would drop the parts of an order that it does not know.
   * @param {Wire.Welcome} welcome
   */
  #refuseOldBridge({ version }) {
    const message = t("state.version.advice", { bridge: version, module: this.#release });
    this.#fail("version", { type: "problem", code: "version", message });
  }

  #refusePairing() {
    const { code = this.state, message = this.advice } = this.#refusal ?? {};
    this.#pairing?.reject(new Problem(code, message));
    this.#pairing = null;
  }

  #retryLater() {
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = window.setTimeout(() => this.#retry(), delay);
  }

  /** Tries to connect again. Firefox mostly probes with a fetch first, which it never delays. */
  async #retry() {
    clearTimeout(this.#timer);
    const timer = this.#timer;
    const probe = delaysSockets && this.state === "down" && this.#failures % PROBES_IN_A_ROW > 0;
    const worthTrying = !probe || (await somethingListens(this.#host.address()).catch(() => false));
    if (timer !== this.#timer) return; // A newer attempt has begun meanwhile.
    if (worthTrying) this.connect();
    else this.#retryLater();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#pingDue = Infinity;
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

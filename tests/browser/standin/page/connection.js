// The socket to the hub, and the module socket that rides on it.
import { fail, strict } from "./strict.js";

const socket = new WebSocket(location.href.replace("http", "ws").replace("/game?", "/socket?"));
const handlers = new Map();
const requests = new Map();
const listeners = new Map();
let lastRequest = 0;
let backlog = [];

/** The world and this user, as they stood when the page connected. */
export const session = await new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.kind === "session") resolve(frame);
    else if (backlog) backlog.push(frame);
    else dispatch(frame);
  };
});

export const send = (frame) => socket.send(JSON.stringify(frame));
const dispatch = (frame) => handlers.get(frame.kind)(frame);

export const handle = (kind, handler) => handlers.set(kind, handler);

/** Deliver what came while the page was loading, and from now on everything at once. */
export function catchUp() {
  const frames = backlog;
  backlog = null;
  frames.forEach(dispatch);
}

export function request(frame) {
  const id = ++lastRequest;
  send({ ...frame, id });
  return new Promise((resolve) => requests.set(id, resolve));
}

handle("reply", (reply) => {
  requests.get(reply.id)(reply);
  requests.delete(reply.id);
});

handle("emit", ({ channel, data, sender }) => {
  for (const listener of listeners.get(channel) ?? []) listener(data, sender);
});

export const moduleSocket = strict("game.socket", {
  on(channel, listener) {
    listeners.set(channel, [...(listeners.get(channel) ?? []), listener]);
  },
  off(channel, listener) {
    const others = listeners.get(channel)?.filter((other) => other !== listener);
    listeners.set(channel, listener ? others : []);
  },
  emit(channel, data, options = {}) {
    if (typeof options !== "object") fail("The third argument of emit is {recipients}");
    send({ kind: "emit", channel, data, recipients: options.recipients });
  },
});

// Helpers for plain data: those of `foundry.utils`, and the stand-in's own.

const ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

const isObject = (value) => typeof value === "object" && value !== null;
const isPlain = (value) => isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

export function randomID(length = 16) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ID_CHARACTERS[byte % ID_CHARACTERS.length]).join("");
}

export const escapeHTML = (value) => String(value).replace(/[&<>"']/g, (char) => ENTITIES[char]);

export function getProperty(object, path) {
  const step = (node, key) => (isObject(node) && key in node ? node[key] : undefined);
  return path ? path.split(".").reduce(step, object) : undefined;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((node, key) => (node[key] ??= {}), object);
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

export function debounce(callback, delay) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(callback, delay, ...args);
  };
}

/** Touching counts; lying along one line does not. */
export function lineSegmentIntersects(a, b, c, d) {
  const side = (p, q, r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  if (!side(a, b, c) && !side(a, b, d)) return false;
  return side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
}

/** Dotted keys become nested objects at every depth, which shreds an object keyed by UUID. */
export function expand(value) {
  if (Array.isArray(value)) return value.map(expand);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expand(inner));
  return expanded;
}

export function merge(base, changes) {
  const merged = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    merged[key] = isPlain(value) && isPlain(base[key]) ? merge(base[key], value) : value;
  }
  return merged;
}

export function deepFreeze(value) {
  if (!isObject(value) || Object.isFrozen(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

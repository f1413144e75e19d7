// This tab's copy of the world, and the round trip that every write makes.
import { handle, request, session } from "./connection.js";
import { Hooks } from "./hooks.js";
import { notifications } from "./notifications.js";
import { fail } from "./strict.js";
import { expand, merge } from "./utils.js";

/** The method by which a document takes a new state; a symbol, so no part of the API. */
export const LOAD = Symbol("load");

/** The method of a document whose update has pre-hooks of its own. */
export const MAY_UPDATE = Symbol("may update");

/** Document classes by name. */
export const classes = new Map();

/** Top-level documents by type, then by id. */
export const world = new Map(
  ["User", "Setting", "Actor", "Scene", "Combat", "ChatMessage"].map((type) => [type, new Map()]),
);

const watchers = [];

/** Let the stand-in's own screen react to each change, before any hook does. */
export const watch = (watcher) => watchers.push(watcher);

/** Bring one document of a collection up to date, keeping its identity. */
export function load(documents, type, source, parent = null) {
  if (!documents.has(source._id)) documents.set(source._id, new (classes.get(type))(parent));
  return documents.get(source._id)[LOAD](source);
}

export function fromUuidSync(uuid) {
  const [type, id, ...path] = (uuid ?? "").split(".");
  let found = world.get(type)?.get(id);
  while (found && path.length) found = found.getEmbeddedDocument(...path.splice(0, 2));
  return found ?? null;
}

const uuidOf = (parent, type, id) => [parent, type, id].filter(Boolean).join(".");

/** Resolves to the documents that changed: a vetoed or empty write gives none. */
export async function write(action, type, parent, entries, options = {}) {
  await null; // Not even a pre-hook runs before the caller has its promise.
  const operation = { ...options };
  const data = entries
    .map(expand)
    .filter((entry) => allowed(action, type, parent, entry, operation));
  if (!data.length) return [];
  if (session.generation >= 14 && JSON.stringify(data).includes('"-=')) {
    fail('Deleting a key with "-=" is deprecated in v14');
  }
  const doomed = action === "delete" && data.map(({ _id }) => existing(parent, type, _id));
  const { result, refusal, fault } = await request({
    kind: "write",
    write: { action, type, parent: parent?.uuid, data, options: operation },
  });
  if (result) return doomed || result.map(fromUuidSync);
  notifications.error(refusal ?? fault);
  if (refusal) fail(refusal);
  throw new Error(fault); // The test's own doing, so not counted against the module.
}

function existing(parent, type, id) {
  return fromUuidSync(uuidOf(parent?.uuid, type, id)) ?? fail(`${type} "${id}" does not exist!`);
}

/** Pre-hooks run in this tab only, and may change the entry and the options. */
function allowed(action, type, parent, entry, options) {
  if (action === "create") {
    const source = JSON.parse(JSON.stringify(merge(session.defaults[type], entry)));
    const unsaved = load(new Map(), type, source, parent);
    const isAllowed = Hooks.call(`preCreate${type}`, unsaved, entry, options, session.userId);
    if (unsaved._source !== source) Object.assign(entry, unsaved.toObject());
    return isAllowed;
  }
  const target = existing(parent, type, entry._id);
  if (action === "update" && MAY_UPDATE in target) return target[MAY_UPDATE](entry, options);
  return action === "update"
    ? Hooks.call(`preUpdate${type}`, target, entry, options, session.userId)
    : Hooks.call(`preDelete${type}`, target, options, session.userId);
}

handle("write", ({ action, type, parent, data, options, user, roots }) => {
  const find = () => data.map(({ _id }) => fromUuidSync(uuidOf(parent, type, _id)));
  const doomed = action === "delete" && find();
  for (const [rootType, id, source] of roots) {
    if (source) load(world.get(rootType), rootType, source);
    else world.get(rootType).delete(id);
  }
  (doomed || find()).forEach((target, i) => {
    for (const watcher of watchers) watcher(action, target, options, user);
    const changed = action === "update" ? [data[i]] : [];
    Hooks.callAll(`${action}${type}`, target, ...changed, options, user);
  });
});

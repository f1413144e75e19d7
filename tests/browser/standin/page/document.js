// What all documents and their collections share.
import { session } from "./connection.js";
import { classes, LOAD, load, write } from "./database.js";
import { fail, Strict } from "./strict.js";
import { deepFreeze, expand, getProperty, merge } from "./utils.js";

const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
const FLAG_SCOPES = ["core", "world", session.system.id, session.manifest.id];

/** The method that gives a player's ownership level for a document. */
export const LEVEL = Symbol("level");

/** A read-only view of a Map, which iterates over values as Foundry's do. */
export class Collection extends Strict {
  #map;

  constructor(map) {
    super();
    this.#map = map;
  }

  get size() {
    return this.#map.size;
  }
  get contents() {
    return [...this];
  }
  [Symbol.iterator]() {
    return this.#map.values();
  }
  get(id) {
    return this.#map.get(id);
  }
  has(id) {
    return this.#map.has(id);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  map(transform) {
    return this.contents.map(transform);
  }
}

export class Document extends Strict {
  /** The field that holds each type of child. */
  static embedded = {};

  #parent;
  #source;
  #children = new Map();

  constructor(parent) {
    super();
    this.#parent = parent;
    for (const [type, field] of Object.entries(this.constructor.embedded)) {
      this.#children.set(type, new Map());
      Object.defineProperty(this, field, { value: new Collection(this.#children.get(type)) });
    }
  }

  [LOAD](source) {
    this.#source = deepFreeze(source); // Changing it in place would change nothing for anyone else.
    for (const [type, documents] of this.#children) {
      const sources = source[this.constructor.embedded[type]] ?? [];
      const kept = sources.map((child) => load(documents, type, child, this));
      for (const [id, child] of documents) if (!kept.includes(child)) documents.delete(id);
    }
    return this;
  }

  [LEVEL](user) {
    return this.parent?.[LEVEL](user) ?? LEVELS.NONE;
  }

  static async create(data, { parent = null, ...options } = {}) {
    return (await write("create", this.documentName, parent, [data], options))[0];
  }

  get _source() {
    return this.#source;
  }
  get parent() {
    return this.#parent;
  }
  get id() {
    return this.#source._id;
  }
  get flags() {
    return this.#source.flags;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  toObject() {
    return structuredClone(this._source);
  }
  toJSON() {
    return this.toObject();
  }

  testUserPermission(user, permission) {
    const needed = LEVELS[permission] ?? fail(`No such ownership level: ${permission}`);
    return user.isGM || this[LEVEL](user) >= needed;
  }

  getFlag(scope, key) {
    return getProperty(this.flags, flagPath(scope, key));
  }

  async setFlag(scope, key, value) {
    return this.update({ flags: { [flagPath(scope, key)]: value } });
  }

  /** Changes this tab's copy alone. In a `preCreate` hook, that copy is what is then created. */
  updateSource(changes) {
    this[LOAD](merge(this.toObject(), expand(changes)));
  }

  async update(changes, options) {
    const entry = { ...changes, _id: this.id };
    return (await write("update", this.documentName, this.parent, [entry], options))[0];
  }

  async delete(options) {
    return (await write("delete", this.documentName, this.parent, [{ _id: this.id }], options))[0];
  }

  getEmbeddedDocument(type, id) {
    return this.#children.get(type)?.get(id);
  }
  createEmbeddedDocuments(...args) {
    return this.#write("create", ...args);
  }
  updateEmbeddedDocuments(...args) {
    return this.#write("update", ...args);
  }

  deleteEmbeddedDocuments(type, ids, options) {
    return this.#write(
      "delete",
      type,
      ids.map((_id) => ({ _id })),
      options,
    );
  }

  async #write(action, type, entries, options) {
    if (!this.#children.has(type)) fail(`${type} is not embedded in ${this.documentName}`);
    return write(action, type, this, entries, options);
  }
}

function flagPath(scope, key) {
  if (!FLAG_SCOPES.includes(scope)) fail(`Flag scope "${scope}" is not valid or not active`);
  return `${scope}.${key}`;
}

/** Register a document class, with the fields that it shows just as they are stored. */
export function define(documentName, Class, fields) {
  classes.set(documentName, Class);
  Object.defineProperty(Class, "documentName", { value: documentName });
  for (const field of fields) {
    Object.defineProperty(Class.prototype, field, {
      get() {
        return this._source[field];
      },
    });
  }
}

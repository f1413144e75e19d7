// A friendly mock answers `undefined` to a misspelt or missing API. These objects throw.
// The trap sits at the end of the prototype chain, so identity and private fields still work.

/** Log as well as throw, so that the test hears of it even if the module catches it. */
export function fail(message) {
  const error = new Error(message);
  console.error(error.stack);
  throw error;
}

// `await` and `JSON.stringify` ask these of everything.
const ASKED_OF_ALL = new Set(["then", "toJSON"]);

function guard(base, nameOf, { extensible = false } = {}) {
  const unknown = (owner, key) => fail(`The stand-in knows no ${nameOf(owner)}.${String(key)}`);
  return new Proxy(base, {
    get(target, key, owner) {
      const known = typeof key === "symbol" || key in target || ASKED_OF_ALL.has(key);
      return known ? Reflect.get(target, key, owner) : unknown(owner, key);
    },
    set: (target, key, value, owner) =>
      extensible ? Reflect.set(target, key, value, owner) : unknown(owner, key),
  });
}

function strictClass(options) {
  class Base {}
  Object.setPrototypeOf(
    Base.prototype,
    guard({}, (owner) => owner.constructor.name, options),
  );
  return Object.setPrototypeOf(
    Base,
    guard(Function.prototype, (owner) => owner.name, options),
  );
}

export const Strict = strictClass();

/** For what the module subclasses: it may add properties, but not read unknown ones. */
export const Extensible = strictClass({ extensible: true });

export const strict = (name, members) =>
  Object.setPrototypeOf(
    members,
    guard({}, () => name),
  );

/** Add members to a strict object, for those that exist only from some stage of start-up. */
export const provide = (object, members) =>
  Object.defineProperties(object, Object.getOwnPropertyDescriptors(members));

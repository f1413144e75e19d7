// Client settings live in localStorage; world settings are documents, which every user can read.
import { watch, world } from "./database.js";
import { define, Document } from "./document.js";
import { fail, strict } from "./strict.js";

const TYPES = [String, Number, Boolean, Object];

const registered = new Map();
const menus = new Map();

class Setting extends Document {
  get value() {
    return JSON.parse(this._source.value);
  }
}
define("Setting", Setting, ["key"]);

const storedAs = (id) => [...world.get("Setting").values()].find((setting) => setting.key === id);

function configOf(namespace, key) {
  const id = `${namespace}.${key}`;
  return registered.get(id) ?? fail(`"${id}" is not a registered game setting`);
}

function read({ id, scope, type, default: initial }) {
  const json = scope === "world" ? storedAs(id)?._source.value : localStorage.getItem(id);
  return json ? type(JSON.parse(json)) : structuredClone(initial);
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,

  register(namespace, key, { scope = "client", ...config }) {
    if (!["client", "world"].includes(scope)) fail(`The stand-in has no ${scope} settings`);
    if (!TYPES.includes(config.type)) fail(`The stand-in does not know the type of ${key}`);
    const id = `${namespace}.${key}`;
    registered.set(id, { ...config, id, namespace, key, scope });
  },

  registerMenu(namespace, key, menu) {
    if (!(menu.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      fail("The type of a settings menu must be a subclass of ApplicationV2");
    }
    menus.set(`${namespace}.${key}`, menu);
  },

  get: (namespace, key) => read(configOf(namespace, key)),

  async set(namespace, key, value) {
    const config = configOf(namespace, key);
    const { id, scope, choices } = config;
    const json = JSON.stringify(value) ?? fail(`${id} cannot be set to ${value}`);
    if (choices && !Object.hasOwn(choices, value)) fail(`${value} is not a choice of ${id}`);
    if (scope === "world") {
      if (!game.ready) fail("A world setting cannot be set before the game is ready");
      await (storedAs(id)?.update({ value: json }) ?? Setting.create({ key: id, value: json }));
    } else if (localStorage.getItem(id) !== json) {
      localStorage.setItem(id, json);
      config.onChange?.(read(config)); // In this tab only, though others share the storage.
    }
    return value;
  },
});

watch((_action, setting) => {
  const config = setting instanceof Setting && registered.get(setting.key);
  try {
    config?.onChange?.(read(config));
  } catch (error) {
    reportError(error);
  }
});

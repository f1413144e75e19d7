// Users, who is online, and the list of them at the bottom left.
import { handle, session } from "./connection.js";
import { world } from "./database.js";
import { Collection, define, Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";
import { strict } from "./strict.js";

const ASSISTANT = 3;
const online = new Set(session.online);

class User extends Document {
  targets = new Set();

  get isGM() {
    return this.role >= ASSISTANT;
  }
  get active() {
    return online.has(this.id);
  }
  get character() {
    return world.get("Actor").get(this._source.character) ?? null;
  }
}
define("User", User, ["name", "role"]);

class Users extends Collection {
  /** The same answer in every tab: a full GM before an assistant, then by id. */
  get activeGM() {
    const gms = this.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

export const users = new Users(world.get("User"));

export function renderPlayers() {
  const row = ({ name, isGM }) => el("li", { className: "player" }, isGM ? `${name} [GM]` : name);
  const rows = users.filter((user) => user.active).map(row);
  const list = document.querySelector("#players");
  // Whatever a module has added goes with the old content.
  list.replaceChildren(el("ol", { id: "players-active" }, ...rows));
  Hooks.callAll("renderPlayers", strict("Players", {}), list, {}, {});
}

handle("presence", ({ user, active }) => {
  if (active) online.add(user);
  else online.delete(user);
  renderPlayers();
  Hooks.callAll("userConnected", users.get(user), active);
});

// Users, who is online, and the list of them at the bottom left.
import { handle, session } from "./connection.js";
import { world } from "./database.js";
import { Collection, define, Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";
import { fail, strict } from "./strict.js";

const ASSISTANT = 3;
const online = new Set(session.online);

/** What each other user last shared: the `scene` that he views, and the ids of his `targets`. */
export const activity = new Map(Object.entries(session.activity));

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
  get isSelf() {
    return this.id === session.userId;
  }
  get viewedScene() {
    return (this.isSelf ? canvas.scene?.id : activity.get(this.id)?.scene) ?? null;
  }

  hasRole(role) {
    return this.role >= (typeof role === "string" ? CONST.USER_ROLES[role] : role);
  }
  hasPermission(name) {
    const least = session.permissions[name] ?? fail(`The stand-in knows no permission ${name}`);
    return (
      game.settings.get("core", "permissions")[name]?.includes(this.role) ?? this.role >= least
    );
  }
  can(action) {
    return action in CONST.USER_ROLES ? this.hasRole(action) : this.hasPermission(action);
  }
}
define("User", User, ["name", "role", "_stats"]);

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
  if (!active) activity.delete(user);
  if (!active) users.get(user)?.targets.clear();
  renderPlayers();
  Hooks.callAll("userConnected", users.get(user), active);
});

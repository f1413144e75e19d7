// The viewed scene: its placeable tokens, what is selected and targeted, and the token HUD.
import { handle, send, session } from "./connection.js";
import { watch } from "./database.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";
import { Container, touch } from "./pixi.js";
import { fail, provide, Strict, strict } from "./strict.js";
import { activity, users } from "./users.js";

const SIDEBAR_WIDTH = 300;
const GLIDE_STEP_MS = 40;

/** Where a token is drawn, as against where it is. */
export const SHOWN = Symbol("shown");

/** How the scene is fitted to the window. It is never 1:1, so mixing the two up shows. */
export const camera = { x: 0, y: 0, scale: 1 };

const placeables = new Map();
const controlled = new Set();

class Token extends Strict {
  document;
  destroyed = false;
  isPreview = false;
  [SHOWN];

  constructor(document) {
    super();
    this.document = document;
    this[SHOWN] = document._source;
  }

  get id() {
    return this.document.id;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get controlled() {
    return controlled.has(this);
  }
  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }
  get center() {
    const { x, y } = this.document.getCenterPoint();
    return { x, y };
  }

  control({ releaseOthers = true } = {}) {
    control(releaseOthers ? [this] : [...new Set([...controlled, this])]);
    return true;
  }
}

const tokenLayer = strict("canvas.tokens", {
  get controlled() {
    return [...controlled];
  },
  get placeables() {
    return [...placeables.values()];
  },
  get: (id) => tokenLayer.placeables.find((token) => token.id === id),
});

/** With the canvas turned off, its layers never come to exist. */
export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  tokens: undefined,
  controls: undefined,
  canvasCoordinatesFromClient: ({ x, y }) => ({
    x: (x - camera.x) / camera.scale,
    y: (y - camera.y) / camera.scale,
  }),
});

let viewedLevel = null;
if (session.generation >= 14) {
  provide(canvas, {
    get level() {
      return viewedLevel;
    },
  });
}

/** On v14 a token is drawn only if the viewed level is its own, or shows its own. */
const isDrawn = ({ _source: { level } }) =>
  !viewedLevel || [viewedLevel.id, ...viewedLevel._source.visibility.levels].includes(level);

export const toClient = ({ x, y }) => ({
  x: x * camera.scale + camera.x,
  y: y * camera.scale + camera.y,
});
export const placeableOf = (document) => placeables.get(document) ?? null;

export function view(scene, level) {
  if (canvas.ready) tearDown();
  if (!scene) return;
  const room = { width: innerWidth - SIDEBAR_WIDTH, height: innerHeight };
  const scale = 0.98 * Math.min(room.width / scene.width, room.height / scene.height);
  const [x, y] = [(room.width - scale * scene.width) / 2, (room.height - scale * scene.height) / 2];
  Object.assign(camera, { x, y, scale });
  Object.assign(canvas, { scene, tokens: tokenLayer });
  canvas.controls ??= new Container();
  if (session.generation >= 14) viewedLevel = scene.levels.get(level) ?? scene.levels.contents[0];
  for (const token of scene.tokens.filter(isDrawn)) placeables.set(token, new Token(token));
  placeables.forEach(refresh);
  canvas.ready = true;
  shareActivity();
  users.filter((user) => !user.isSelf).forEach(showTargets);
  touch();
  Hooks.callAll("canvasReady", canvas);
}

function tearDown() {
  canvas.ready = false;
  Hooks.callAll("canvasTearDown", canvas);
  placeables.forEach(destroy);
  for (const child of canvas.controls.removeChildren()) child.destroy({ children: true });
  canvas.scene = null;
}

/** Make `chosen` the whole of a set, and report each token that joins or leaves it. */
function choose(set, chosen, report) {
  const leaving = [...set].filter((token) => !chosen.includes(token));
  for (const token of [...leaving, ...chosen.filter((token) => !set.has(token))]) {
    if (!set.delete(token)) set.add(token);
    report(token, set.has(token));
    refresh(token);
  }
}

export function control(tokens) {
  if (!tokens.every((token) => token.isOwner)) fail("Only its owner can select a token");
  document.querySelector("#hud").replaceChildren();
  choose(controlled, tokens, (token, on) => Hooks.callAll("controlToken", token, on));
}

export function target(tokens) {
  if (!tokens.every((token) => token.isVisible)) fail("A hidden token cannot be targeted");
  const { user } = game;
  setTargets(user, tokens);
  shareActivity();
}

function setTargets(user, tokens) {
  choose(user.targets, tokens, (token, on) => Hooks.callAll("targetToken", user, token, on));
}

function shareActivity() {
  const targets = [...game.user.targets].map((token) => token.id);
  send({ kind: "activity", scene: canvas.scene?.id, targets });
}

/** Another user's targets are known only to those who view the same scene. */
function showTargets(user) {
  const { scene, targets = [] } = activity.get(user.id) ?? {};
  const shared = canvas.ready && scene === canvas.scene.id ? targets : [];
  setTargets(
    user,
    shared.flatMap((id) => tokenLayer.get(id) ?? []),
  );
}

handle("activity", (frame) => {
  activity.set(frame.user, frame);
  showTargets(users.get(frame.user));
});

export function openHud(token) {
  Hooks.callAll("hoverToken", token, true);
  control(token.controlled ? [...controlled] : [token]);
  const columns = ["col left", "col middle", "col right"].map((className) =>
    el("div", { className }),
  );
  const element = el("form", { id: "token-hud", className: "placeable-hud" }, ...columns);
  const { x, y } = toClient(token.document);
  const { width, height } = token.document.getSize();
  element.style.cssText = `left: ${x}px; top: ${y}px;
    width: ${width * camera.scale}px; height: ${height * camera.scale}px`;
  // A button with no `type` submits, and that must not load a page.
  element.addEventListener("submit", (event) => event.preventDefault());
  document.querySelector("#hud").append(element);
  const hud = strict("TokenHUD", {
    object: token,
    document: token.document,
    actor: token.actor,
    element,
    close: async () => element.remove(),
  });
  Hooks.callAll("renderTokenHUD", hud, element, token.document.toObject(), {});
}

function refresh(token) {
  touch();
  if (!token.destroyed) Hooks.callAll("refreshToken", token, {});
}

function destroy(token) {
  const others = (set) => [...set].filter((other) => other !== token && other.isVisible);
  if (token.controlled) control(others(controlled));
  for (const user of users) setTargets(user, others(user.targets));
  placeables.delete(token.document);
  token.destroyed = true;
}

/** Even without animation, the drawn position catches up only after the update's hooks. */
async function glide(token, { animate = true }) {
  for (const share of animate ? [0.5, 1] : [1]) {
    await new Promise((resolve) => setTimeout(resolve, animate ? GLIDE_STEP_MS : 0));
    const [from, to] = [token[SHOWN], token.document._source];
    token[SHOWN] = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    refresh(token);
  }
}

/** The view goes with a selected token to its new level. */
function follow(token) {
  view(token.parent, token._source.level);
  control([token.object]);
}

watch((action, changed, options) => {
  if (!canvas.ready) return;
  touch();
  if (changed === canvas.scene && action === "delete") {
    view(null);
  } else if (changed.documentName === "Token" && changed.parent === canvas.scene) {
    const drawn = action !== "delete" && isDrawn(changed);
    if (!drawn && action === "update" && changed.object?.controlled) follow(changed);
    if (drawn && !changed.object) placeables.set(changed, new Token(changed));
    if (drawn) glide(changed.object, options);
    else if (changed.object && (action === "delete" || !isDrawn(changed))) destroy(changed.object);
    Hooks.callAll("sightRefresh", strict("CanvasVisibility", {}));
  } else {
    const affected = ({ actor }) => actor && [changed, changed.parent].includes(actor);
    for (const token of tokenLayer.placeables.filter(affected)) setTimeout(refresh, 0, token);
  }
});

// Like PIXI, this hears a click before any listener that a module adds to the same element.
document.querySelector("#board").addEventListener(
  "pointerdown",
  (event) => {
    if (!canvas.ready) return;
    const { x, y } = canvas.canvasCoordinatesFromClient(event);
    const under = tokenLayer.placeables.findLast(
      ({ center, document, isVisible }) =>
        isVisible && Math.hypot(center.x - x, center.y - y) <= document.getSize().width / 2,
    );
    if (event.button === 0 && (!under || under.isOwner)) control(under ? [under] : []);
    if (event.button === 2 && under?.isOwner) openHud(under);
  },
  { capture: true },
);

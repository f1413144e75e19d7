// Framed windows, for subclasses that build their own DOM.
import { session } from "./connection.js";
import { Hooks } from "./hooks.js";
import { el } from "./html.js";
import { i18n } from "./i18n.js";
import { listenForKeys } from "./keybindings.js";
import { Extensible, fail } from "./strict.js";
import { merge } from "./utils.js";

let lastId = 0;
let topmost = 100;

/** The open windows, by id. */
export const instances = new Map();

const pixels = (size) => (typeof size === "number" ? `${size}px` : "");
const place = (wanted, spare) => Math.max(0, Math.min(wanted ?? spare / 2, spare));

/** Each ancestor's DEFAULT_OPTIONS counts, the nearest last. */
function defaultsOf(Class) {
  const inherited = Class === ApplicationV2 ? [] : defaultsOf(Object.getPrototypeOf(Class));
  return [...inherited, Object.hasOwn(Class, "DEFAULT_OPTIONS") ? Class.DEFAULT_OPTIONS : {}];
}

export class ApplicationV2 extends Extensible {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    tag: "div",
    window: { title: "", resizable: false },
    position: { width: "auto", height: "auto" },
  };

  #id;
  #element;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    const layers = [...defaultsOf(new.target), options];
    const classes = layers.flatMap((layer) => layer.classes ?? []);
    this.options = Object.freeze({ ...layers.reduce(merge), classes });
    this.position = { ...this.options.position };
    this.#id = this.options.id.replace("{id}", ++lastId);
    if (this.options.actions || this.options.form) fail("The stand-in has no actions or forms");
  }

  get id() {
    return this.#id;
  }
  get title() {
    return i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#element !== undefined;
  }

  /** Without `force`, a closed window stays closed. */
  render(options = {}) {
    return this.#inTurn(() => this.#render(options === true ? { force: true } : { ...options }));
  }

  close(options = {}) {
    return this.#inTurn(() => {
      if (!this.rendered) return;
      this.#element.remove();
      this.#element = undefined;
      instances.delete(this.id);
      this._onClose(options);
    });
  }

  async detachWindow() {
    if (session.generation < 14) fail("Only v14 can detach a window");
    const popup = open("", this.id, "popup,width=600,height=800");
    const styles = [...document.querySelectorAll("style, link[rel=stylesheet]")];
    popup.document.head.append(...styles.map((style) => style.cloneNode(true)));
    popup.document.body.className = document.body.className;
    listenForKeys(popup);
    Hooks.callAll("openDetachedWindow", this.id, popup);
    popup.document.body.append(this.#element);
    this.setPosition({ left: 0, top: 0 });
    this._onDetach(document, popup.document);
    return this;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topmost;
  }

  /** Centred unless placed, and kept on the screen as it measures now. */
  setPosition(position = {}) {
    const { width, height, top, left } = Object.assign(this.position, position);
    const { style } = this.#element;
    Object.assign(style, { width: pixels(width), height: pixels(height), maxHeight: "" });
    const spareX = innerWidth - this.#element.offsetWidth;
    const spareY = innerHeight - this.#element.offsetHeight;
    const placed = { left: place(left, spareX), top: place(top, spareY) };
    const maxHeight = pixels(innerHeight - placed.top);
    Object.assign(style, { left: pixels(placed.left), top: pixels(placed.top), maxHeight });
    return Object.assign(this.position, placed);
  }

  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    fail(`${this.constructor.name} must implement _renderHTML`);
  }
  _replaceHTML() {
    fail(`${this.constructor.name} must implement _replaceHTML`);
  }
  async _onFirstRender() {}
  async _onRender() {}
  _onClose() {}
  _onDetach() {}

  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  async #render(options) {
    const first = (options.isFirstRender = !this.rendered);
    if (first && !options.force) return;
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    this.#element ??= this.#frame();
    this._replaceHTML(result, this.#element.querySelector(".window-content"), options);

    // The title is read once: a later render changes it only when told to.
    const title = options.window?.title ?? (first ? this.title : null);
    if (title !== null) this.#element.querySelector(".window-title").textContent = title;
    if (first) {
      document.getElementById(this.id)?.remove();
      document.body.append(this.#element);
      instances.set(this.id, this);
    }
    this.setPosition(options.position);
    if (options.force) this.bringToFront();
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
  }

  #frame() {
    const close = el("button", { type: "button", className: "header-control" }, "×");
    close.ariaLabel = "Close Window";
    close.dataset.action = "close";
    const className = ["application", ...this.options.classes].join(" ");
    const frame = el(
      this.options.tag,
      { id: this.id, className },
      el("header", { className: "window-header" }, el("h1", { className: "window-title" }), close),
      el("section", { className: "window-content" }),
    );
    frame.addEventListener("pointerdown", () => this.bringToFront());
    frame.addEventListener("click", ({ target }) => {
      if (target.closest("[data-action]")?.dataset.action === "close") this.close();
    });
    return frame;
  }
}

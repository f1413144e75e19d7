// The little of PIXI 7 that an overlay needs. It only records; painter.js draws.
import { fail, Strict, strict } from "./strict.js";

/** The shapes that a Graphics holds. */
export const SHAPES = Symbol("shapes");

/** Fires "change" when the map needs painting again. */
export const stage = new EventTarget();
export const touch = () => stage.dispatchEvent(new Event("change"));

function alive(object) {
  if (object.destroyed) fail(`This PIXI.${object.constructor.name} has been destroyed`);
  touch();
  return object;
}

class Point extends Strict {
  x = 0;
  y = 0;

  set(x = 0, y = x) {
    touch();
    return Object.assign(this, { x, y });
  }
}

export class Container extends Strict {
  children = [];
  parent = null;
  position = new Point();
  visible = true;
  destroyed = false;
  eventMode = "auto";

  addChild(...children) {
    for (const child of children) {
      alive(child).parent?.removeChild(child);
      child.parent = this;
    }
    alive(this).children.push(...children);
    return children[0];
  }

  removeChild(child) {
    this.children = this.children.filter((other) => other !== child);
    child.parent = null;
    touch();
    return child;
  }

  removeChildren() {
    return this.children.map((child) => this.removeChild(child));
  }

  destroy(options) {
    alive(this).parent?.removeChild(this);
    const orphans = this.removeChildren();
    if (options === true || options?.children) orphans.forEach((child) => child.destroy(options));
    this.destroyed = true;
  }
}

class Graphics extends Container {
  [SHAPES] = [];
  #line = { width: 0 };
  #fill = null;
  #pen = [0, 0];

  /** This forgets the styles too. */
  clear() {
    this[SHAPES] = [];
    return this.lineStyle(0).endFill();
  }

  lineStyle(width = 0, color = 0, alpha = 1) {
    this.#line = { color, alpha, ...(typeof width === "object" ? width : { width }) };
    return alive(this);
  }

  beginFill(color = 0, alpha = 1) {
    this.#fill = { color, alpha };
    return alive(this);
  }

  endFill() {
    this.#fill = null;
    return alive(this);
  }

  moveTo(x, y) {
    this.#pen = [x, y];
    return alive(this);
  }

  lineTo(x, y) {
    if (this.#line.width) this[SHAPES].push({ from: this.#pen, to: [x, y], line: this.#line });
    return this.moveTo(x, y);
  }

  drawCircle(x, y, radius) {
    this[SHAPES].push({ center: [x, y], radius, line: this.#line, fill: this.#fill });
    return alive(this);
  }
}

class Text extends Container {
  anchor = new Point();
  text;
  style;

  constructor(text = "", style = {}) {
    super();
    Object.assign(this, { text: String(text), style });
  }
}

export const PIXI = strict("PIXI", { Container, Graphics, Text });

/** Each visible object under `node`, with where its origin lies in the scene. */
export function* visibleObjects(node, origin = { x: 0, y: 0 }) {
  if (!node?.visible) return;
  const at = { x: origin.x + node.position.x, y: origin.y + node.position.y };
  yield [node, at];
  for (const child of node.children) yield* visibleObjects(child, at);
}

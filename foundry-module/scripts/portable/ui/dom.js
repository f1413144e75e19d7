// Builds DOM from elements and text nodes only, so nobody's text can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...present(children));
  return element;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => el("div", { className }, ...children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => el("span", { className }, ...children);

/**
 * Returns a button. It ignores the second click of a double click, which may have been aimed at the
 * button that was there before.
 * @param {string} label
 * @param {() => unknown} act
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, act, properties = {}) {
  const onclick = (/** @type {MouseEvent} */ { detail: clicks }) => void (clicks < 2 && act());
  const name = properties.ariaLabel ?? label;
  return el("button", { type: "button", name, onclick, ...properties }, label);
}

/** @param {string} ariaLabel @param {() => void} onclick */
export const cross = (ariaLabel, onclick) =>
  button("×", onclick, { ariaLabel, title: ariaLabel, className: "gb-cross gb-gives-up" });

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  el("label", { className: "gb-field" }, span("", label), control);

/**
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 */
export const select = (name, choices, chosen) =>
  el(
    "select",
    { name },
    ...choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );

/**
 * Replaces an element's content. The focus moves to the control of the same name, or else to the
 * first harmless one, and never back to the top of the page.
 * @param {HTMLElement} root
 * @param {Child[]} children
 */
export const redraw = (root, ...children) => rebuild(root, () => children);

/** @param {HTMLElement} root @param {() => Child[]} build It may move or drop the focused control. */
function rebuild(root, build) {
  const focused = root.ownerDocument.activeElement;
  const hadFocus = root.contains(focused) && focused?.matches(":focus-visible");
  root.replaceChildren(...present(build()));
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([
    ...root.querySelectorAll("button, input, select"),
  ]);
  const name = focused?.getAttribute("name");
  const same = controls.find((control) => control.getAttribute("name") === name);
  if (same) same.focus();
  else focusSafely(root);
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws an element unless it was last drawn from equal data. A needless redraw would lose a
 * click that is under way, a selection of text, or whatever has been typed.
 * @param {HTMLElement} root
 * @param {unknown} data All that the content depends on.
 * @param {() => Child[]} build
 * @returns {boolean} Whether it was redrawn.
 */
export function redrawIfChanged(root, data, build) {
  const json = JSON.stringify([data]);
  if (drawnFrom.get(root) === json) return false;
  drawnFrom.set(root, json);
  rebuild(root, build);
  return true;
}

/**
 * Resolves once no button in `root` is pressed. Redrawing a pressed one would lose its click.
 * @param {HTMLElement} root
 */
export async function unpressed(root) {
  while (root.querySelector("button:active")) await new Promise(requestAnimationFrame);
}

/** Focuses the first control that is safe to press, or else `root`. @param {HTMLElement} root */
export function focusSafely(root) {
  /** @type {HTMLElement | null} */
  const safe = root.querySelector(":is(button, input, select):not(.gb-gives-up, [hidden])");
  if (!safe) root.tabIndex = -1;
  (safe ?? root).focus();
}

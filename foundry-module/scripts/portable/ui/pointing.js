// Pointing at a name lights its token.

/**
 * Marks an element as naming these tokens.
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {string[]} uuids
 */
export function naming(element, ...uuids) {
  element.dataset.gbToken = uuids.join(" ");
  return element;
}

/** @param {(uuids: string[]) => void} light Given the tokens now pointed at, which may be none. */
export function watchPointing(light) {
  let lit = "";
  document.addEventListener("pointerover", ({ target }) => {
    const name = target instanceof Element ? target.closest("[data-gb-token]") : null;
    const named = name?.getAttribute("data-gb-token") ?? "";
    if (named !== lit) light(named.split(" ").filter(Boolean));
    lit = named;
  });
}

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

/**
 * @param {(uuids: string[]) => void} light Given the tokens now pointed at, which may be none.
 * @param {Document} [page]
 */
export function watchPointing(light, page = document) {
  let lit = "";
  page.addEventListener("pointerover", ({ target }) => {
    const name = /** @type {Element} */ (target).closest("[data-gb-token]");
    const named = name?.getAttribute("data-gb-token") ?? "";
    if (named !== lit) light(named.split(" ").filter(Boolean));
    lit = named;
  });
}

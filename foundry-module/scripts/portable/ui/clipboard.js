/**
 * Copies a box's text, and leaves it selected so that the user can do it by hand if that fails.
 * @param {HTMLTextAreaElement} box
 * @returns {Promise<boolean>} Whether it is on the clipboard.
 */
export async function copyFrom(box) {
  box.focus();
  box.select();
  box.scrollTop = 0;
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return box.ownerDocument.execCommand("copy"); // A plain-http page has only the old way.
  }
}

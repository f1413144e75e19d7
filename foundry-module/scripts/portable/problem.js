/** A failed request. Its message is fit to show to the user. */
export class Problem extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The codes of a request that no bridge has answered. A connection's states are among them. */
const AWAY = "no_gm offline lost silent connecting down blocked unpaired version".split(" ");

/** @param {unknown} error @returns {boolean} Whether the same request may work later. */
export const isAway = (error) => error instanceof Problem && AWAY.includes(error.code);

/**
 * Returns the message of a Problem. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  throw error;
}

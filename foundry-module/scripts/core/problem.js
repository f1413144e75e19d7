/** Why a request came to nothing. Its message is fit to show to the user. */
export class Problem extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * The message of a Problem. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  throw error;
}

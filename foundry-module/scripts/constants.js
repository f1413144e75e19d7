export const ID = "grapple-bridge";

/** @param {string} name Relative, because Foundry may be served under a route prefix. */
export const iconPath = (name) => `modules/${ID}/icons/${name}.svg`;

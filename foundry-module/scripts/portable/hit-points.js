// The arithmetic of writing a delivery to hit points, wherever a game system keeps them.

/** @typedef {(path: string) => unknown} Reader */

/** @param {unknown} value */
function numberOf(value) {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

/**
 * Returns the changes for a harm or a heal. It reckons in the numbers that the sheet shows, and
 * then subtracts what effects add.
 * @param {Wire.Harm | Wire.Heal} write
 * @param {Reader} read As the sheet shows it.
 * @param {Reader} [readStored] Without effects, and without what the game system derives.
 * @param {Reader} [readAffected] With effects alone. Undefined where none applies.
 * @returns {{changes: Record<string, number>, shown: Record<string, number>, taken: Wire.Taken}}
 *   What to store, and what the sheet should then show.
 */
export function hitPointChanges(write, read, readStored = read, readAffected = () => undefined) {
  const { path, floor, temporary_path: temporaryPath } = write.hit_points;
  const { unrolled_path: unrolledPath, maximum_path: maximumPath } = write.hit_points;
  const assumed = write.type === "harm" ? write.assumed : 0;
  const unrolled = assumed > 0 && unrolledPath && !numberOf(readStored(unrolledPath));
  /** @param {string} at */
  const added = (at) => {
    const affected = unrolled ? null : numberOf(readAffected(at));
    return affected === null ? 0 : affected - (numberOf(readStored(at)) ?? 0);
  };
  const hp = unrolled ? assumed : (numberOf(read(path)) ?? assumed);
  const temporary = temporaryPath ? Math.max(0, numberOf(read(temporaryPath)) ?? 0) : 0;
  const usualMaximum = path.endsWith(".value") && numberOf(read(path.replace(/value$/, "max")));
  const maximum = (maximumPath && numberOf(read(maximumPath))) || usualMaximum;
  /** @param {number} lost @param {number} absorbed @param {Wire.Taken} taken */
  const losing = (lost, absorbed, taken) => {
    const shown = {
      [path]: hp - lost,
      ...(unrolled ? { [unrolledPath]: hp } : {}),
      ...(temporaryPath && absorbed ? { [temporaryPath]: temporary - absorbed } : {}),
    };
    const stored = Object.entries(shown).map(([at, value]) => [at, value - added(at)]);
    return { changes: Object.fromEntries(stored), shown, taken };
  };

  if (write.type === "heal") {
    // The actor may have been cured since, so he ends no further above his maximum than he began.
    const above = Math.max(0, (write.taken.above ?? 0) + added(path));
    const room = maximum ? Math.max(0, maximum + above - hp) : Infinity;
    return losing(-Math.min(write.taken.hp ?? 0, room), -(write.taken.temporary ?? 0), {});
  }
  const absorbed = Math.min(temporary, write.amount);
  const lost = Math.min(write.amount - absorbed, Math.max(0, hp - (floor ?? -Infinity)));
  const above = maximum ? Math.ceil(hp - added(path) - maximum) : 0;
  return losing(lost, absorbed, { hp: Math.round(lost), temporary: Math.round(absorbed), above });
}

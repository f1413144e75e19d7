// The arithmetic of writing a delivery to hit points, wherever a game system keeps them.

/** @param {unknown} value */
function numberOf(value) {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

/**
 * @param {Wire.Harm | Wire.Heal} write
 * @param {(path: string) => unknown} read
 * @param {(path: string) => unknown} [readStored] Without what the game system derives.
 * @returns {{changes: Record<string, number>, taken: Wire.Taken}}
 */
export function hitPointChanges(write, read, readStored = read) {
  const {
    path,
    temporary_path: temporaryPath,
    unrolled_path: unrolledPath,
    floor,
  } = write.hit_points;
  const assumed = write.type === "harm" ? write.assumed : 0;
  const unrolled = assumed > 0 && unrolledPath && !numberOf(readStored(unrolledPath));
  const hp = unrolled ? assumed : (numberOf(read(path)) ?? assumed);
  const temporary = temporaryPath ? Math.max(0, numberOf(read(temporaryPath)) ?? 0) : 0;
  /** @param {number} lost @param {number} temporaryLost */
  const changes = (lost, temporaryLost) => ({
    [path]: hp - lost,
    ...(unrolled ? { [unrolledPath]: hp } : {}),
    ...(temporaryPath && temporaryLost ? { [temporaryPath]: temporary - temporaryLost } : {}),
  });

  if (write.type === "heal") {
    // He may have been cured since, and undo must not take him past his maximum.
    const maximum = path.endsWith(".value") && numberOf(read(path.replace(/value$/, "max")));
    const room = maximum ? Math.max(0, maximum - hp) : Infinity;
    const back = Math.min(write.taken.hp ?? 0, room);
    return { changes: changes(-back, -(write.taken.temporary ?? 0)), taken: {} };
  }
  const absorbed = Math.min(temporary, write.amount);
  const lost = Math.min(write.amount - absorbed, Math.max(0, hp - (floor ?? -Infinity)));
  return {
    changes: changes(lost, absorbed),
    taken: { hp: Math.round(lost), temporary: Math.round(absorbed) },
  };
}

/**
 * Returns a chance as a percentage. Only a certainty is shown as 0% or 100%.
 * @param {{value: number}} chance
 */
export function percent({ value }) {
  const rounded = Math.round(value * 100);
  if (rounded === 0 && value > 0) return "<1%";
  return rounded === 100 && value < 1 ? ">99%" : `${rounded}%`;
}

// Chances as people read them. An estimate always carries its mark.

/** Rounded, but never to 0% or 100% unless that is exact. */
export function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share < 0.0005) return "<0.1%";
  return share >= 0.9995 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** One figure of a row that says whether it is `exact`. */
export function chance(row, name = "equity") {
  if (row.exact) return percent(row[name]);
  return `~${(100 * row[name]).toFixed(1)}%`;
}

/** Rounded outward, so that it claims no more than is known. */
export function interval({ low, high }) {
  const end = (share, round) => `${(round(1000 * share) / 10).toFixed(1)}%`;
  return `${end(low, Math.floor)} to ${end(high, Math.ceil)}`;
}

// The chart's axis: three equal steps of some powers of ten, ending at 100%.

const STEPS = 3;
// Room for the shortest bar to be seen.
const MARGIN = 0.15;

export function logScale(probabilities) {
  const rarest = Math.min(1, ...probabilities.filter(Boolean));
  const step = Math.max(2, Math.ceil((MARGIN - Math.log10(rarest)) / STEPS));
  return {
    place: (probability) => (probability ? 1 + Math.log10(probability) / (step * STEPS) : 0),
    ticks: Array.from({ length: STEPS + 1 }, (_, tick) => oneIn((STEPS - tick) * step)),
  };
}

function oneIn(power) {
  if (power === 0) return "always";
  return `1 in ${power > 14 ? `1e${power}` : (10 ** power).toLocaleString("en-US", { notation: "compact" })}`;
}

// Each player's equity from the deal to the present street. It is laid out in percentages, so
// that its text keeps its size at any width.

import { hint } from "../../lib/controls.js";
import { fill, h, svg } from "../../lib/dom.js";
import { capitalized } from "../../lib/format.js";
import { chance, interval } from "../../lib/chances.js";
import { playerColour, playerName, STREETS } from "./spot.js";

// The height of a label, as a share of the chart's.
const LABEL = 0.088;
const x = (street) => `${(100 * street) / (STREETS.length - 1)}%`;
const y = (height) => `${100 * (1 - height)}%`;

export function streetChart() {
  const element = h("div", { class: "chart answer" }, svg("svg", { "aria-hidden": true }, axes(0, 1)));

  function show(streets) {
    const now = streets.at(-1);
    // At a full table nobody has much, and the upper half would be wasted.
    const top = streets.flat().some((row) => row.equity > 0.4) ? 1 : 0.4;
    const heights = spread(now.map((row) => row.equity / top));
    const series = now.map((_, at) => streets.map((rows) => rows[at]));
    const lines = series.map((rows, at) => line(rows, at, top, heights[at]));
    const words = series.map((rows, at) => `${playerName(at)}: ${rows.map(described).join(", ")}`).join(". ");
    const isEstimated = streets.some(([row]) => !row.exact);
    fill(
      element,
      svg("svg", { role: "img", "aria-label": `Equity by street. ${words}.` }, axes(streets.length, top), lines.toReversed()),
      isEstimated && hint(`Hollow points are estimates, within ${reach(streets)} points at 95%.`),
    );
  }

  return { element, show };
}

function described(row, street) {
  return `${STREETS[street].name} ${chance(row)}${row.exact ? "" : ` (an estimate, ${interval(row)})`}`;
}

function reach(streets) {
  const reaches = streets.flat().map(({ exact, equity, low, high }) => (exact ? 0 : Math.max(equity - low, high - equity)));
  return (Math.ceil(10_000 * Math.max(...reaches)) / 100).toFixed(2);
}

function axes(reached, top) {
  const level = (height) => [
    svg("line", { x2: "100%", y1: y(height), y2: y(height) }),
    svg("text", { x: -10, y: y(height), class: "level" }, `${Math.round(100 * top * height)}%`),
  ];
  const street = ({ name }, at) => svg("text", { x: x(at), y: "100%", dy: 22, class: at === reached - 1 ? "street now" : "street" }, capitalized(name));
  return svg("g", { class: "axes" }, [0, 0.25, 0.5, 0.75, 1].map(level), STREETS.map(street));
}

function line(rows, at, top, height) {
  const step = (row, from) => svg("line", { x1: x(from), y1: y(rows[from].equity / top), x2: x(from + 1), y2: y(row.equity / top) });
  const point = (row, street) =>
    svg("circle", { cx: x(street), cy: y(row.equity / top), r: 4, class: row.exact ? null : "estimate" }, svg("title", {}, `${playerName(at)}, ${described(row, street)}`));
  const label = svg("text", { x: x(rows.length - 1), dx: 11, y: y(height) }, `${at ? `P${at + 1}` : "You"} ${chance(rows.at(-1))}`);
  return svg("g", { class: "series", style: playerColour(at) }, rows.slice(1).map(step), rows.map(point), label);
}

/** Heights near these, in the same order, at which labels do not overlap or leave the chart. */
function spread(shares) {
  const order = [...shares.keys()].sort((a, b) => shares[a] - shares[b] || b - a);
  const heights = [];
  let floor = 0;
  order.forEach((at, place) => {
    heights[at] = Math.min(Math.max(shares[at], floor), 1 - LABEL * (order.length - 1 - place));
    floor = heights[at] + LABEL;
  });
  return heights;
}

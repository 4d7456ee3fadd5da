// Charts of an answer. A bar or a cell is a button; the table has the same figures.

import { percent } from "../../lib/chances.js";
import { h } from "../../lib/dom.js";
import { buttonGrid } from "../../lib/grid.js";

const MOST_COLUMNS = 80;
const MOST_LABELS = 10;
const MOST_CELLS = 14;

function captioned(caption, ...content) {
  return h("figure", {}, h("figcaption", { class: "hint" }, caption), content);
}

/** Each column is { label, probability, name, onclick, pressed, row }. One without `onclick` is a gap. */
export function columnChart(caption, columns) {
  const tallest = Math.max(...columns.map((column) => column.probability));
  const every = [1, 2, 5, 10].find((step) => columns.length / step <= MOST_LABELS);
  const peak = columns.findIndex((column) => column.probability === tallest);
  const bar = ({ label, probability, name, onclick, pressed, row }, at) =>
    h(
      "button",
      { type: "button", title: name, "aria-label": name, "aria-pressed": pressed, "data-row": row, onclick, style: { "--share": probability / (tallest || 1) } },
      h("i", { class: probability ? null : "none" }, (every === 1 || at === peak) && probability > 0 && h("b", {}, percent(probability))),
      h("small", {}, at % every === 0 && label),
    );
  return captioned(caption, buttonGrid(caption, [columns.map(bar)], "column-chart"));
}

/** For one number. Values that never come up leave gaps, unless that would make the chart too wide. */
export function histogram({ rows, labels }, choose) {
  const values = rows.map((row) => Number(row.values[0]));
  if (rows.length > MOST_COLUMNS || rows.length < 2 || rows.at(-1).values[0] === null) return null;
  const span = values.at(-1) - values[0] + 1;
  const isEven = span <= MOST_COLUMNS && values.every(Number.isSafeInteger);
  const column = (row) => {
    const { answers: [label], probability, percent: chance } = rows[row];
    return { label, probability, name: `${label}: ${chance}`, row, onclick: () => choose(row) };
  };
  const place = (value) => (values.includes(value) ? column(values.indexOf(value)) : { label: value, probability: 0, name: `${value}: never` });
  const columns = isEven ? Array.from({ length: span }, (_, at) => place(values[0] + at)) : rows.map((_, row) => column(row));
  return columnChart(`The chance of each value of ${labels[0]}${isEven ? "" : " that can come up"}`, columns);
}

/** For two questions: the first goes down, and the second across. */
export function heatMap({ rows, labels, kinds }, choose) {
  const [down, across] = [0, 1].map((axis) => {
    const ordered = kinds[axis] === "text" ? rows : rows.toSorted((a, b) => a.values[axis] - b.values[axis]);
    return [...new Set(ordered.map((row) => row.answers[axis]))];
  });
  if (Math.max(down.length, across.length) > MOST_CELLS) return null;
  const most = Math.max(...rows.map((row) => row.probability));
  function cell(first, second) {
    const at = rows.findIndex(({ answers }) => answers[0] === first && answers[1] === second);
    if (at < 0) return h("td", {});
    const { probability, percent: chance } = rows[at];
    const name = `${first}, ${second}: ${chance}`;
    const look = { class: probability > most * 0.6 ? "strong" : null, style: { "--share": probability / most } };
    // The table below has a button for each, so these stay out of the Tab order.
    return h("td", {}, h("button", { type: "button", tabindex: -1, title: name, "aria-label": name, "data-row": at, onclick: () => choose(at), ...look }, percent(probability)));
  }
  const head = h("tr", {}, h("td", {}), across.map((text) => h("th", { scope: "col" }, text)));
  const lines = down.map((first) => h("tr", {}, h("th", { scope: "row" }, first), across.map((second) => cell(first, second))));
  return captioned(`Down: ${labels[0]}. Across: ${labels[1]}.`, h("div", { class: "heat-map", style: { "--columns": across.length } }, h("table", {}, head, lines)));
}

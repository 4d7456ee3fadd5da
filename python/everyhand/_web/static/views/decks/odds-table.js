// The table of odds, with its chart running down the middle.

import { fill, h, setStyle } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { logScale } from "./log-scale.js";

export function oddsTable() {
  // Rows are kept from one answer to the next, so that their bars glide.
  const rows = new Map();
  const [caption, body] = [h("caption", { class: "hint" }), h("tbody", {})];
  const axis = h("div", { class: "axis", "aria-hidden": true });
  const header = (name, ...content) => h("th", { scope: "col", class: name }, content);
  const head = h(
    "tr",
    {},
    header("name", "Hand"),
    header("chart", h("span", { class: "unseen" }, "Chart, on a log scale"), axis),
    header("chance", "Chance"),
    header("change", "vs baseline"),
  );

  function show(ours, base, measure, text) {
    const before = new Map(base?.rows.map((row) => [row.category, row[measure]]));
    const figures = [...ours.rows.map((row) => row[measure]), ...before.values()];
    const scale = logScale(figures.map((figure) => figure.probability));
    caption.textContent = text;
    fill(axis, scale.ticks.map((tick) => h("span", {}, h("span", {}, tick))));
    const elements = ours.rows.map(({ category, title, [measure]: figure }) => {
      if (!rows.has(category)) rows.set(category, oddsRow(category, title));
      return rows.get(category).show(figure, before.get(category), scale);
    });
    const isSame = elements.length === body.rows.length && elements.every((row, at) => row === body.rows[at]);
    if (!isSame) fill(body, elements);
  }

  return { element: h("table", { class: "odds-table answer" }, caption, h("thead", {}, head), body), show };
}

function oddsRow(category, title) {
  const name = h("th", { scope: "row", class: "name" });
  const [chance, change] = [h("td", { class: "chance" }), h("td", { class: "change" })];
  const marker = h("i", { class: "marker" });
  const chart = h("td", { class: "chart" }, h("div", { class: "track" }, h("i", { class: "bar" }), marker));
  const element = h("tr", { "data-category": category }, name, chart, chance, change);

  function show(figure, before, scale) {
    const possible = figure.probability > 0;
    element.classList.toggle("never", !possible);
    marker.hidden = !before?.probability;
    setStyle(chart, { "--ours": scale.place(figure.probability), "--base": scale.place(before?.probability) });
    fill(name, h("b", {}, title), h("small", {}, possible ? counted(figure.count, "draw") : "never"));
    fill(chance, h("b", {}, figure.percent), h("small", {}, possible && `1 in ${figure.one_in}`));
    fill(change, before && comparison(figure.probability, before));
    return element;
  }

  return { show };
}

export function comparison(after, { probability: before, percent }) {
  if (after === before) return h("span", { class: "same" }, "same");
  const text = !before ? "new" : !after ? "gone" : `×${factor(after / before)}`;
  return [h("b", { class: after > before ? "up" : "down" }, text), h("small", {}, `from ${percent}`)];
}

/** Three digits, or as many more as it takes to differ from 1. */
function factor(ratio) {
  if (ratio < 1e-3 || ratio >= 1e6) return ratio.toExponential(1);
  const digits = ratio >= 2 ? 3 : Math.max(3, 1 - Math.floor(Math.log10(Math.abs(ratio - 1) || 1)));
  if (digits > 7) return ratio > 1 ? "1.000+" : "0.999+";
  return ratio.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: digits });
}

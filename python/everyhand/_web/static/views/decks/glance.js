// The odds in one line, which stays in sight of the cards where the table is far below them.

import { fill, h } from "../../lib/dom.js";
import { comparison } from "./odds-table.js";

// It first shows the strongest hands that come up at least this often.
const COMMON = 0.001;

export function glance() {
  // The table has the same figures for screen readers.
  const element = h("ul", { class: "glance", "aria-hidden": true, tabindex: -1 });
  let shown = null;

  function show(ours, base, measure) {
    const before = new Map(base?.rows.map((row) => [row.category, row[measure]]));
    const cell = ({ category, title, [measure]: figure }) => {
      const [change] = before.has(category) ? [comparison(figure.probability, before.get(category))].flat() : [];
      return h("li", {}, h("small", {}, title), h("b", {}, figure.percent), change);
    };
    const categories = `${ours.rows.map((row) => row.category)}`;
    const scrolled = element.scrollLeft;
    fill(element, ours.rows.map(cell));
    const first = element.children[ours.rows.findIndex((row) => row.best.probability >= COMMON)];
    element.scrollLeft = categories === shown ? scrolled : (first?.offsetLeft ?? 0);
    shown = categories;
  }

  return { element, show };
}

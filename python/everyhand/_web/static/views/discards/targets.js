// The best chance of every target. Pressing one aims for it.

import { hint } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { meter } from "../../lib/results.js";

export function targetList(onpick) {
  let rows = [];
  let chosen = null;
  const list = h("ul", { class: "targets" });
  const note = hint();

  function entry(row) {
    const isChosen = row.target === chosen.target;
    const attributes = { type: "button", value: row.target, "aria-pressed": isChosen, onclick: () => onpick(row.target) };
    return h(
      "li",
      { class: row.probability ? null : "never" },
      h(
        "button",
        attributes,
        h("b", {}, row.title),
        meter(row.probability),
        h("span", { class: "chance" }, row.verdict ? h("span", { class: "hint" }, row.verdict) : h("b", {}, row.chance), h("small", {}, row.interval)),
      ),
    );
  }

  function show(newRows) {
    const focused = list.contains(document.activeElement) && document.activeElement.value;
    // Alone, a target has the whole budget, so its own answer may be exact where this one is not.
    rows = newRows.map((row) => (row.target === chosen.target ? chosen : row));
    fill(list, rows.map(entry));
    const hasEstimate = rows.some((row) => row.interval);
    note.textContent = `The best chance of each, if you play for it alone. Press one to aim for it.${hasEstimate ? " ~ marks an estimate, with its 95% interval." : ""}`;
    [...list.querySelectorAll("button")].find((button) => button.value === focused)?.focus();
  }

  /** `isCurrent` says whether the list answers the same question as this row. */
  function choose(row, isCurrent) {
    chosen = row;
    if (isCurrent) show(rows);
  }

  return { element: h("div", { class: "answer" }, list, note), show, choose };
}

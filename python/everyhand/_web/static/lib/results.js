// The pieces of an answer, which css/results.css styles.

import { hint } from "./controls.js";
import { h } from "./dom.js";

export function kindTag(isExact) {
  return h("span", { class: isExact ? "tag" : "tag estimate" }, isExact ? "Exact" : "Estimate");
}

/** The figure in large type, if there is one, beside what it means. */
export function headline(figure, title, ...meaning) {
  const words = h("div", {}, h("h3", {}, title), hint(meaning));
  return h("div", { class: "headline" }, figure && h("p", { class: "hero" }, figure), words);
}

/** Small figures in a line, from [name, figure]. */
export function stats(pairs) {
  return h("dl", { class: "stats" }, pairs.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))));
}

export function meter(share) {
  return h("span", { class: "meter", style: { "--share": share } });
}

/** A meter of equity, with a mark at what a call needs, if there is one to make. */
export function gauge(equity, needed) {
  const mark = needed > 0 && h("small", { class: "needed", style: { "--share": needed } }, "needed");
  return h("div", { class: "gauge", "aria-hidden": true }, meter(equity), mark);
}

/** An answer, with the place for the error that may replace it. */
export function outcome(problem, answer) {
  return h("div", { class: "outcome" }, problem.element, answer.element);
}

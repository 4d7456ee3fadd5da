// What each word of the question matched, so that a misreading shows beside the answer.

import { h } from "../../lib/dom.js";

export function matchedWords(lines) {
  const items = lines.map((line) => h("li", {}, line));
  return items.length > 0 && h("ul", { class: "matched hint", "aria-label": "What the words matched" }, items);
}

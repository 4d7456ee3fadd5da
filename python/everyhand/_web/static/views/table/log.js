// The action log: this hand move by move, after the results of the hands before it.

import { cardName, cardRow } from "../../lib/cards.js";
import { panel } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { integer } from "../../lib/format.js";

export function actionLog() {
  const list = h("ol", { class: "lines" });
  const scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Moves" }, list);

  function start({ earlier, log }) {
    fill(list, earlier.toReversed().map(summary));
    add(log);
  }

  function add(lines) {
    for (const { kind, text, cards } of lines) {
      list.append(h("li", { class: kind }, text, cards.length > 0 && cardRow(cards)));
    }
    scroller.scrollTop = 0;
  }

  const spoken = ({ text, cards }) => [text, ...cards.map(cardName)].join(", ");
  return { element: panel({ title: "Action", class: "log" }, scroller), start, add, spoken };
}

function summary({ hand, result, gain }) {
  const change = gain !== 0 && h("b", { class: gain > 0 ? "up" : "down" }, gain > 0 ? "+" : "−", integer(Math.abs(gain)));
  return h("li", { class: "earlier" }, h("span", {}, h("b", {}, `Hand ${integer(hand)}. `), result), change);
}

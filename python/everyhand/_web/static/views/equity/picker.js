// The deck on the felt, to pick cards from.

import { cardGrid } from "../../lib/card-grid.js";
import { h } from "../../lib/dom.js";
import { taken } from "./spot.js";

/** `show(spot, own)` marks the cards of `own`, and disables those that are used elsewhere. */
export function picker(label, onpick) {
  const grid = cardGrid(label, onpick);
  return {
    element: h("div", { class: "felt" }, grid.element),
    focus: () => grid.element.querySelector('[tabindex="0"]').focus(),
    show(spot, own) {
      const gone = taken(spot).filter((card) => !own.includes(card));
      grid.paint((card) => {
        const isGone = gone.includes(card);
        return { pressed: own.includes(card), absent: isGone, disabled: isGone, note: isGone && "in use" };
      });
    },
  };
}

export function toggled(cards, card) {
  return cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card];
}

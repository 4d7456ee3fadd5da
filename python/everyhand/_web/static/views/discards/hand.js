// The hand on the felt, with the cards to throw raised and marked.

import { USUAL_HAND } from "../../deck/session.js";
import { card, cardName, cardSlot } from "../../lib/cards.js";
import { hint } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { buttonGrid } from "../../lib/grid.js";
import { icon } from "../../lib/icons.js";
import { copiesIn, sorted } from "./round.js";

export function handOnFelt(onchange) {
  let held = [];
  let buttons = [];
  const fan = h("div", { class: "fan", tabindex: -1 }, slots());
  const caption = hint();

  function show(hand) {
    const focused = buttons.indexOf(document.activeElement);
    held = sorted(hand);
    buttons = held.map((printed, at) => {
      const onclick = () => onchange(held.toSpliced(at, 1));
      const label = h("span", { class: "throw-label" }, icon("close"), h("span", {}, "Throw"));
      return h("button", { type: "button", class: "held", value: printed, onclick }, card(printed), label);
    });
    fill(fan, held.length ? buttonGrid("Your hand", [buttons]) : slots());
    mark([]);
    if (focused >= 0) (buttons[Math.min(focused, held.length - 1)] ?? fan).focus();
  }

  function mark(thrown) {
    const advice = thrown.length ? "Throw the raised cards. " : "";
    caption.textContent = held.length ? `${advice}Press a card to put it back in the pile.` : "Deal a hand, or pick its cards below.";
    buttons.forEach((button, at) => {
      const isThrown = copiesIn(held.slice(0, at), held[at]) < copiesIn(thrown, held[at]);
      button.classList.toggle("thrown", isThrown);
      button.firstChild.classList.toggle("marked", isThrown);
      button.ariaLabel = `${cardName(held[at])}${isThrown ? ", to throw" : ""}`;
    });
  }

  return { element: h("div", { class: "felt spread" }, fan, caption), show, mark };
}

function slots() {
  return h("div", { class: "slots" }, Array.from({ length: USUAL_HAND }, cardSlot));
}

// The deck laid out on the felt, to be edited card by card.

import { session } from "../../deck/session.js";
import { cardGrid } from "../../lib/card-grid.js";
import { card, SUITS } from "../../lib/cards.js";
import { hint, segmented, stepper } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";

const wild = (face) => `${face}:wild`;

const TOOLS = {
  add: (deck, face) => deck.edit(face, 1),
  remove(deck, face) {
    const copy = [face, wild(face)].find((each) => deck.copiesOf(each));
    if (copy) deck.edit(copy, -1);
  },
  // One more copy turns wild with each press. When all are, they all turn back.
  wild(deck, face) {
    const [plain, wilds] = [deck.copiesOf(face), deck.copiesOf(wild(face))];
    deck.edit(face, plain ? -1 : wilds);
    deck.edit(wild(face), plain || !wilds ? 1 : -wilds);
  },
};
const HINTS = {
  add: "Press a card to add a copy.",
  remove: "Press a card to take one out.",
  wild: "Press a card to give it every suit.",
};
const SHORTCUTS = { "+": "add", "=": "add", "-": "remove", Delete: "remove", Backspace: "remove", w: "wild" };

export function editor(onchange) {
  let tool, grid, shownSuits;
  const options = [["add", "Add", "plus"], ["remove", "Remove", "minus"], ["wild", "Make wild", "sparkle"]];
  const tools = segmented("What pressing a card does", options, pick);
  const advice = hint();
  const size = h("b", { class: "deck-size" });
  const cards = h("div", { onkeydown });
  const specials = [special("joker", "Jokers", "Any card"), special("stone", "Stones", "No rank or suit")];
  const felt = h("div", { class: "felt stack" }, cards, h("div", { class: "specials" }, specials.map((each) => each.element), size));

  function pick(name) {
    tools.set((tool = name));
    advice.textContent = HINTS[name];
  }

  function edit(change) {
    if (!session.deck) return;
    change(session.deck);
    onchange();
  }

  function onkeydown(event) {
    const use = TOOLS[SHORTCUTS[event.key]];
    if (!use || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    edit((deck) => use(deck, event.target.value));
  }

  function special(printed, label, meaning) {
    const setCopies = (copies) => edit((deck) => deck.edit(printed, copies - deck.copiesOf(printed)));
    const copies = stepper(label, { min: 0 }, setCopies);
    const words = h("div", { class: "special-name" }, h("b", {}, label), hint(meaning));
    return {
      element: h("div", { class: "special" }, card(printed), words, copies.element),
      show: (deck) => copies.set(deck.copiesOf(printed)),
    };
  }

  function layOut(suits) {
    if (`${suits}` === shownSuits) return;
    shownSuits = `${suits}`;
    grid = cardGrid("Cards in the deck", (face) => edit((deck) => TOOLS[tool](deck, face)), suits);
    fill(cards, grid.element);
  }

  function show(deck) {
    layOut(deck.suits);
    grid.paint((face) => look(deck.copiesOf(face), deck.copiesOf(wild(face))));
    for (const each of specials) each.show(deck);
    size.textContent = counted(deck.size, "card");
  }

  pick("add");
  layOut(SUITS);
  return { element: h("div", { class: "editor" }, h("div", { class: "tools" }, tools.element, advice), felt), show };
}

function look(plain, wilds) {
  const copies = plain + wilds;
  return {
    absent: !copies,
    wild: wilds > 0,
    badge: plain && wilds ? `${plain}+${wilds}` : copies > 1 ? copies : null,
    note: `${copies} in the deck${wilds ? `, ${wilds} wild` : ""}`,
  };
}

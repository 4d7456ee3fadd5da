// The deck laid out on the felt, to be edited card by card.

import { session } from "../../deck/session.js";
import { cardGrid, faceGrid } from "../../lib/card-grid.js";
import { card, cardName, SUITS } from "../../lib/cards.js";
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
  let tool, grid, named, shownLayout;
  const options = [["add", "Add", "plus"], ["remove", "Remove", "minus"], ["wild", "Make wild", "sparkle"]];
  const tools = segmented("What pressing a card does", options, pick);
  const advice = hint();
  const size = h("b", { class: "deck-size" });
  const cards = h("div", { onkeydown });
  const specials = [special("joker", "Wild jokers", "Any card"), special("stone", "Stones", "Blank cards")];
  const names = h("ul", { class: "named" });
  const felt = h("div", { class: "felt stack" }, cards, names, h("div", { class: "specials" }, specials.map((each) => each.element), size));
  const toolbar = h("div", { class: "tools" }, tools.element, advice);
  const jokers = hint("A wild joker is a playing card. Balatro's Jokers, which score, are in ", h("a", { href: "#/balatro" }, "Balatro"), ".");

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

  function counter(printed, label) {
    const setCopies = (copies) => edit((deck) => deck.edit(printed, copies - deck.copiesOf(printed)));
    const copies = stepper(label, { min: 0 }, setCopies);
    return { element: copies.element, show: (deck) => copies.set(deck.copiesOf(printed)) };
  }

  function special(printed, label, meaning) {
    const { element, show } = counter(printed, label);
    const words = h("div", { class: "special-name" }, h("b", {}, label), hint(meaning));
    return { element: h("div", { class: "special" }, card(printed), words, element), show };
  }

  function namedCard(face) {
    const { element, show } = counter(face.printed, cardName(face));
    return { element: h("li", {}, card(face), hint(face.tags.join(", ")), element), show };
  }

  function layOut(suits, layout) {
    if (JSON.stringify([suits, layout]) === shownLayout) return;
    shownLayout = JSON.stringify([suits, layout]);
    const [label, onpick] = ["Cards in the deck", (face) => edit((deck) => TOOLS[tool](deck, face))];
    grid = !layout.grid ? cardGrid(label, onpick, suits) : layout.grid.length ? faceGrid(label, onpick, layout.grid) : null;
    named = layout.named.map(namedCard);
    fill(cards, grid?.element);
    fill(names, named.map((each) => each.element));
    cards.hidden = toolbar.hidden = !grid;
    names.hidden = !named.length;
  }

  function show(deck) {
    layOut(deck.suits, deck.layout);
    grid?.paint((face) => look(deck.copiesOf(face), deck.copiesOf(wild(face))));
    for (const each of [...specials, ...named]) each.show(deck);
    size.textContent = counted(deck.size, "card");
  }

  pick("add");
  layOut(SUITS, { grid: null, named: [] });
  return { element: h("div", { class: "editor" }, toolbar, felt, jokers), show };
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

// The deck's cards, to take into the hand.

import { rulesInWords } from "../../deck/rule-names.js";
import { cardButton, cardGrid, paintButton } from "../../lib/card-grid.js";
import { RANKS, SUITS } from "../../lib/cards.js";
import { fill, h } from "../../lib/dom.js";
import { capitalized, counted } from "../../lib/format.js";
import { buttonGrid } from "../../lib/grid.js";
import { copiesIn, MAX_HAND } from "./round.js";

export function picker(onchange) {
  let deck, round, layout, grid, extras;
  const summary = h("p", { class: "hint summary" });
  const felt = h("div", { class: "felt picker" });
  const left = (card) => deck.copiesOf(card) - copiesIn(round.spent, card) - copiesIn(round.hand, card);

  // Each press takes one more copy. When no more can be taken, they all go back.
  function pick(card) {
    if (!round) return;
    const canTake = left(card) > 0 && round.hand.length < MAX_HAND;
    onchange(canTake ? [...round.hand, card] : round.hand.filter((each) => each !== card));
  }

  function look(card) {
    const [held, free] = [copiesIn(round.hand, card), left(card)];
    return {
      pressed: held > 0,
      absent: !held && free <= 0,
      disabled: !held && (free <= 0 || round.hand.length >= MAX_HAND),
      wild: card.endsWith(":wild"),
      badge: free > (held ? 0 : 1) ? free : null,
      note: `${Math.max(0, free)} in the pile`,
    };
  }

  function layOut(suits, others) {
    if (`${suits} ${others}` === layout) return;
    layout = `${suits} ${others}`;
    grid = cardGrid("Cards in the deck", pick, suits);
    extras = others.map((card) => cardButton(card, pick));
    const rows = [];
    for (let at = 0; at < extras.length; at += RANKS.length) rows.push(extras.slice(at, at + RANKS.length));
    fill(felt, grid.element, rows.length > 0 && buttonGrid("Wild, joker and stone cards", rows, "card-grid extras"));
  }

  function show(newDeck, newRound) {
    [deck, round] = [newDeck, newRound];
    const wilds = RANKS.flatMap((rank) => deck.suits.map((suit) => `${rank}${suit}:wild`));
    layOut(deck.suits, [...wilds, "joker", "stone"].filter((card) => deck.copiesOf(card)));
    grid.paint(look);
    for (const button of extras) paintButton(button, look(button.value));
    summary.textContent = described(deck, round);
  }

  layOut(SUITS, []);
  return { element: [felt, summary], show };
}

function described(deck, { hand, spent }) {
  const pile = Math.max(0, deck.size - hand.length - spent.length);
  const gone = spent.length ? `, ${spent.length} played or discarded` : "";
  return `${capitalized(deck.name)}${deck.isEdited ? ", edited" : ""}: ${counted(pile, "card")} in the pile${gone}. ${rulesInWords(deck.rules)}.`;
}

// A round is { hand, spent, discards }: two lists of cards, and a number.
// A save's hand that is short also has `refill`, the size that it grows to.
// A save may also bring its `boss`, the card that is `forced`, and whether it is `modded`.

import { RANKS } from "../../lib/cards.js";

export const MAX_HAND = 16;
export const MAX_DISCARDS = 20;

/** High to low, as the game sorts them, with jokers and stones last. */
export function sorted(cards) {
  const place = ([rank]) => (RANKS.includes(rank) ? RANKS.indexOf(rank) : RANKS.length);
  return cards.toSorted((a, b) => place(a) - place(b) || b.localeCompare(a));
}

export function copiesIn(cards, wanted) {
  return cards.filter((card) => card === wanted).length;
}

/** The round without the cards that have since been taken out of the deck. */
export function fitted({ hand, spent, ...rest }, deck) {
  const seen = [];
  const isThere = (card) => seen.push(card) && copiesIn(seen, card) <= deck.copiesOf(card);
  return { hand: hand.filter(isThere), spent: spent.filter(isThere), ...rest };
}

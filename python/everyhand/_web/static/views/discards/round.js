// A round is { hand, spent, discards }: two lists of cards, and a number.

export const MAX_HAND = 16;
export const MAX_DISCARDS = 20;

export function copiesIn(cards, wanted) {
  return cards.filter((card) => card === wanted).length;
}

/** The round less the cards that have since been taken out of the deck. */
export function fitted({ hand, spent, discards }, deck) {
  const seen = [];
  const isThere = (card) => seen.push(card) && copiesIn(seen, card) <= deck.copiesOf(card);
  return { hand: hand.filter(isThere), spent: spent.filter(isThere), discards };
}

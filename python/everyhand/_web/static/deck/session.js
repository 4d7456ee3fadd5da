// What Decks and Discards share: the deck, and what came with it from a file.

export const session = {
  deck: null,
  draw: 5,
  handSize: 8,
  // { hand, spent, discards }, once there is a hand from this deck.
  round: null,
};

export function useDeck(deck) {
  if (deck.source !== session.deck?.source) Object.assign(session, { round: null, handSize: 8 });
  session.deck = deck;
}

export function useFile({ deck, draw, hand_size: handSize, round }) {
  Object.assign(session, { deck, round, draw: draw ?? session.draw, handSize: handSize ?? 8 });
}

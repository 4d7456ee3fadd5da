// The named decks, as a menu lists them.

export const PRESETS = [
  ["standard", "Standard"],
  ["checkered", "Checkered: spades and hearts"],
  ["abandoned", "Abandoned: no face cards"],
  ["erratic", "Erratic: random cards"],
  ["short", "Short: 6 to ace"],
  ["piquet", "Piquet: 7 to ace"],
  ["euchre", "Euchre: 9 to ace"],
  ["pinochle", "Pinochle: 9 to ace, twice"],
];

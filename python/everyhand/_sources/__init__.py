"""Where decks come from: names, lists, deck files and Balatro saves."""

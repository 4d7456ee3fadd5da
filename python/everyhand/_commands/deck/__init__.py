"""`deck`: the cards of a deck, and the edits that improve it."""

"""The cards that help a hand, the odds that they come, and whether a call pays."""

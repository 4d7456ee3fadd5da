"""Decks to benchmark, as lists of cards. They are the same on every run."""

import random

RANKS = "23456789TJQKA"
SUITS = "shdcuvyz"
STANDARD = [rank + suit for rank in RANKS for suit in SUITS[:4]]

STANDARD_WITH_TWO_JOKERS = " ".join([*STANDARD, "joker*2"])
STANDARD_WITH_FOUR_WILDS = " ".join(
    f"{card}:wild" if card in ("2c", "5d", "9h", "Ks") else card for card in STANDARD
)
# Five aces of spades and two kings make the three categories that need duplicates, and the
# deck stays at 52 cards, so that its times compare with the standard deck's as rates do.
REPLACEMENTS = {"2c": "As", "3d": "As", "4h": "As", "5c": "As", "6d": "Ks"}
ALL_CATEGORIES = " ".join(REPLACEMENTS.get(card, card) for card in STANDARD)


def irregular(size: int, wilds: int, stones: int, jokers: int = 0, suits: int = 4) -> str:
    """Independent picks, so that there are gaps and duplicates and no two suits are alike."""
    generator = random.Random(f"{size} {wilds} {stones} {jokers} {suits}")

    def pick(choices: str) -> str:
        # Only random() is promised to repeat on every Python version.
        return choices[int(generator.random() * len(choices))]

    ranked = [pick(RANKS) + pick(SUITS[:suits]) for _ in range(size - stones - jokers)]
    wild = [f"{card}:wild" for card in ranked[:wilds]]
    return " ".join(wild + ranked[wilds:] + ["stone"] * stones + ["joker"] * jokers)


IRREGULAR_52 = irregular(52, wilds=6, stones=2)
IRREGULAR = {
    "52 cards": IRREGULAR_52,
    "52 cards with 2 jokers": irregular(52, wilds=6, stones=2, jokers=2),
    "80 cards": irregular(80, wilds=10, stones=4),
    "80 cards with 2 jokers": irregular(80, wilds=10, stones=4, jokers=2),
    "120 cards": irregular(120, wilds=16, stones=6),
    "120 cards with 4 jokers": irregular(120, wilds=16, stones=6, jokers=4),
}
# As late in a run of Balatro, when a fifth of the cards or more are wild.
LATE_60 = irregular(60, wilds=11, stones=2)
LATE_100 = irregular(100, wilds=25, stones=5)
EIGHT_SUITS = {
    "regular": " ".join(rank + suit for rank in RANKS for suit in SUITS),
    "120 cards": irregular(120, wilds=0, stones=6, suits=8),
}
EIGHT_SUITS_WITH_WILDS = {"120 cards": irregular(120, wilds=16, stones=6, suits=8)}

"""The cards, hands and discards that a round starts with."""

from collections.abc import Iterable
from operator import add, sub
from typing import NamedTuple

from everyhand import _core
from everyhand.balatro._build import Build
from everyhand.balatro._jokers import KNOWN, Joker


class Setup(NamedTuple):
    cards: int
    hands: int
    discards: int

    def with_jokers(self, jokers: Iterable[Joker]) -> "Setup":
        return Setup(*map(add, self, _added_by(jokers)))

    def without_jokers(self, jokers: Iterable[Joker]) -> "Setup":
        return Setup(*map(sub, self, _added_by(jokers)))

    def under(self, build: Build) -> "Setup":
        """What the jokers and the boss make of a setup that has neither."""
        cards, hands, discards = self.with_jokers(build.jokers)
        if build.boss == "manacle":
            cards -= 1
        if build.boss == "needle":
            hands = 1
        if takes_discards(build):
            discards = 0
        return Setup(max(1, cards), max(1, hands) + _hands_from_burglars(build), max(0, discards))


_ADDED = {key: Setup(*row.setup) for key, row in KNOWN.items() if any(row.setup)}


def takes_discards(build: Build) -> bool:
    return build.boss == "water" or build.has("burglar")


def _added_by(jokers: Iterable[Joker]) -> Setup:
    """What the jokers add for as long as they are held. Burglar waits for the round."""
    cards = hands = discards = 0
    for joker in jokers:
        added = _ADDED.get(joker.key)
        if added and joker.key != "burglar" and not joker.debuffed:
            # Turtle Bean's value is the cards that it adds.
            cards += added.cards * int(joker.value) if joker.has_value else added.cards
            hands += added.hands
            discards += added.discards
    return Setup(cards, hands, discards)


def _hands_from_burglars(build: Build) -> int:
    """A Blueprint or Brainstorm that copies a Burglar counts as one."""
    if not build.has("burglar"):
        return 0
    acting = (build.jokers[place] for place in _core.balatro_acting(build) if place is not None)
    burglars = sum(joker.key == "burglar" for joker in acting)
    return burglars * _ADDED["burglar"].hands

"""The cards, hands and discards that a round starts with."""

from collections.abc import Iterable
from typing import NamedTuple

from everyhand.balatro._build import Build
from everyhand.balatro._jokers import KNOWN, Joker


class Setup(NamedTuple):
    cards: int
    hands: int
    discards: int

    def plus(self, jokers: Iterable[Joker], sign: int = 1) -> "Setup":
        """With what the jokers add for as long as they are held. Burglar waits for the round."""
        cards, hands, discards = self
        for joker in jokers:
            if joker.key in KNOWN and joker.key != "burglar" and not joker.debuffed:
                added = KNOWN[joker.key].setup
                cards += sign * added[0] * (int(joker.value) if joker.has_value else 1)
                hands, discards = hands + sign * added[1], discards + sign * added[2]
        return Setup(cards, hands, discards)

    def under(self, build: Build) -> "Setup":
        """What the jokers and the boss make of a setup that has neither."""
        cards, hands, discards = self.plus(build.jokers)
        burglars = _burglars(build.jokers)
        return Setup(
            max(1, cards - (build.boss == "manacle")),
            (1 if build.boss == "needle" else max(1, hands)) + burglars * KNOWN["burglar"].setup[1],
            0 if takes_discards(build) else max(0, discards),
        )


def takes_discards(build: Build) -> bool:
    return build.boss == "water" or build.has("burglar")


def _burglars(jokers: tuple[Joker, ...]) -> int:
    """Copies too."""

    def is_burglar(place: int) -> bool:
        # A chain that is longer than the row is a loop.
        for _ in jokers:
            if place == len(jokers) or jokers[place].debuffed:
                break
            if jokers[place].key not in ("blueprint", "brainstorm"):
                return jokers[place].key == "burglar"
            place = place + 1 if jokers[place].key == "blueprint" else 0
        return False

    return sum(map(is_burglar, range(len(jokers))))

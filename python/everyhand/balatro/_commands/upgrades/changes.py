"""What a planet, a new joker or a sale makes of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from everyhand._base.work import Progress
from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand.balatro._build import Build
from everyhand.balatro._categories import NAMES
from everyhand.balatro._jokers import KNOWN, MOST_JOKERS, Joker, deck_value, stencil_value
from everyhand.balatro._ordering import SampleHands
from everyhand.balatro._position import LARGEST_HAND, Position
from everyhand.balatro._setup import Setup, takes_discards

PLANETS = (
    *("Pluto", "Mercury", "Uranus", "Venus", "Saturn", "Jupiter"),
    *("Earth", "Mars", "Neptune", "Planet X", "Ceres", "Eris"),
)


@dataclass(frozen=True)
class Change:
    """The run as it would start its next round, after a change. `kind` is empty before any."""

    kind: str
    words: str
    build: Build
    cards: Sequence[Card]
    hand_size: int
    slots: int
    base_setup: Setup

    @classmethod
    def none(cls, position: Position, hand_size: int) -> "Change":
        cards, slots = position.deck.cards, position.saved.slots
        return cls("", "", position.build, cards, hand_size, slots, position.base_setup)

    def then(
        self,
        kind: str,
        words: str,
        *,
        jokers: Sequence[Joker] | None = None,
        cards: Sequence[Card] | None = None,
    ) -> "Change":
        """With other jokers or cards, and all that follows from them."""
        jokers = self.build.jokers if jokers is None else jokers
        cards = self.cards if cards is None else cards
        grown = tuple(
            replace(j, value=self._value_after(j, kind, jokers, cards)) if j.grows_with else j
            for j in jokers
        )
        build, hand_size = self._set_up(replace(self.build, jokers=grown))
        return Change(kind, words, build, cards, hand_size, self.slots, self.base_setup)

    def _value_after(
        self, joker: Joker, kind: str, jokers: Sequence[Joker], cards: Sequence[Card]
    ) -> float:
        """A held joker's value moves only by the difference, since it may have been typed."""
        value, old = joker.value, self.build.jokers
        if joker.grows_with == kind:
            return value + KNOWN[joker.key].growth
        is_bought = not any(joker is held for held in old)
        if joker.grows_with == "empty_slot":
            before = value if is_bought else stencil_value(old, self.slots)
            return max(1, value + stencil_value(jokers, self.slots) - before)
        if joker.grows_with == "sell_value":
            if is_bought:
                return _sell_value(old) or value
            return value + (_sell_value(jokers) - _sell_value(old))
        was, now = deck_value(joker, self.cards, 0), deck_value(joker, cards, 0)
        # The game works it out anew from its tally, which rounds differently from a step.
        return value if was == now else round(value - was, 9) + now

    def _set_up(self, build: Build) -> tuple[Build, int]:
        """With the hands, discards and hand size that its other jokers bring."""
        # Only the difference, since options may have set these.
        before, after = self.base_setup.under(self.build), self.base_setup.under(build)
        hands = max(1, build.hands + after.hands - before.hands)
        discards = max(0, build.discards + after.discards - before.discards)
        if takes_discards(build) and not takes_discards(self.build):
            discards = 0
        hand_size = min(max(1, self.hand_size + after.cards - before.cards), LARGEST_HAND)
        return replace(build, hands=hands, discards=discards), hand_size


def _sell_value(jokers: Sequence[Joker]) -> float:
    return sum(joker.sell_value for joker in jokers)


def planets(run: Change) -> Iterator[Change]:
    for place, (planet, name) in enumerate(zip(PLANETS, NAMES, strict=True)):
        levels = list(run.build.levels)
        levels[place] = levels[place].at(levels[place].level + 1)
        change = run.then("planet", f"{planet}: {title(name)} to level {levels[place].level}")
        yield replace(change, build=replace(change.build, levels=tuple(levels)))


def sales(run: Change) -> Iterator[Change]:
    return (sale for _, sale in _sales_by_name(run))


def _sales_by_name(run: Change) -> Iterator[tuple[str, Change]]:
    jokers = run.build.jokers
    for place, joker in enumerate(jokers):
        if joker.is_eternal:
            continue
        name = joker.name
        if sum(other.key == joker.key for other in jokers) > 1:
            name += f" (place {place + 1})"
        yield name, run.then("sell", f"Sell {name}", jokers=jokers[:place] + jokers[place + 1 :])


def purchase(run: Change, joker: Joker, progress: Progress | None) -> Change | None:
    """In its best place, and if the slots are full, for the joker that is least missed, if any."""
    if _has_room(run, joker):
        ways = list(_placings(run, joker, sold=None))
    else:
        ways = [
            way
            for sold, sale in _sales_by_name(run)
            if _has_room(sale, joker)
            for way in _placings(sale, joker, sold)
        ]
    sizes = {way.hand_size for way in ways}
    samples = {size: SampleHands(run.cards, size, progress) for size in sizes}
    return max(ways, key=lambda way: samples[way.hand_size].total(way.build), default=None)


def _has_room(run: Change, joker: Joker) -> bool:
    jokers = [*run.build.jokers, joker]
    filled = sum(each.edition != "negative" for each in jokers)
    return filled <= run.slots and len(jokers) <= MOST_JOKERS


def _placings(run: Change, joker: Joker, sold: str | None) -> Iterator[Change]:
    """The joker in each place, starting from the right, where the game puts it."""
    held = run.build.jokers
    for place in range(len(held), -1, -1):
        words = f"Buy {joker.name}"
        if joker.edition:
            words += f" ({joker.edition})"
        if place < len(held):
            words += f", left of {held[place].name}"
        if sold:
            words += f", and sell {sold}"
        yield run.then("joker", words, jokers=[*held[:place], joker, *held[place:]])

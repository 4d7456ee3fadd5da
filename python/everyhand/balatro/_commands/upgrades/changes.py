"""What a planet, a new joker or a sale makes of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from everyhand._base.work import Progress
from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand.balatro._build import Build
from everyhand.balatro._categories import NAMES
from everyhand.balatro._jokers import MOST_JOKERS, Joker, deck_value, stencil_value
from everyhand.balatro._ordering import Sample
from everyhand.balatro._position import LARGEST_HAND
from everyhand.balatro._setup import Setup, takes_discards

PLANETS = (
    *("Pluto", "Mercury", "Uranus", "Venus", "Saturn", "Jupiter"),
    *("Earth", "Mars", "Neptune", "Planet X", "Ceres", "Eris"),
)
# The joker that grows with each kind of change, and by how much.
_GROWTH = {
    "planet": ("constellation", 0.1),
    "tarot": ("fortune_teller", 1),
    "sell": ("campfire", 0.25),
}


@dataclass(frozen=True)
class Change:
    """The run as it would start its next round."""

    kind: str
    words: str
    build: Build
    cards: Sequence[Card]
    hand_size: int
    slots: int
    bare: Setup

    def then(
        self,
        kind: str,
        words: str,
        *,
        jokers: Sequence[Joker] | None = None,
        cards: Sequence[Card] | None = None,
    ) -> "Change":
        """With other jokers or cards, and all that follows from them."""
        old, new = self.build.jokers, self.build.jokers if jokers is None else jokers
        cards = self.cards if cards is None else cards

        def updated(joker: Joker) -> Joker:
            value = joker.value
            was, now = (deck_value(joker.key, deck, 0) for deck in (self.cards, cards))
            if was != now:
                # The game works it out anew from its tally, which rounds differently from a step.
                value = round(value - was, 9) + now
            grower, growth = _GROWTH.get(kind, ("", 0))
            value += growth * (joker.key == grower)
            is_new = not any(joker is other for other in old)
            if joker.key == "stencil":
                before = joker.value if is_new else stencil_value(old, self.slots)
                value = max(1, value + stencil_value(new, self.slots) - before)
            elif joker.key == "swashbuckler" and not is_new:
                value += sum(j.sell_value for j in new) - sum(j.sell_value for j in old)
            elif joker.key == "swashbuckler":
                value = sum(j.sell_value for j in old) or value
            return replace(joker, value=value)

        build = replace(self.build, jokers=tuple(map(updated, new)))
        # Only the difference, since options may have set these.
        setups = zip(self.bare.under(build), self.bare.under(self.build), strict=True)
        size, hands, discards = (after - before for after, before in setups)
        loses_all = takes_discards(build) and not takes_discards(self.build)
        discards = 0 if loses_all else max(0, build.discards + discards)
        build = replace(build, hands=max(1, build.hands + hands), discards=discards)
        size = min(max(1, self.hand_size + size), LARGEST_HAND)
        return Change(kind, words, build, cards, size, self.slots, self.bare)


def planets(run: Change) -> Iterator[Change]:
    for place, (planet, name) in enumerate(zip(PLANETS, NAMES, strict=True)):
        levels = list(run.build.levels)
        levels[place] = levels[place].at(levels[place].level + 1)
        change = run.then("planet", f"{planet}: {title(name)} to level {levels[place].level}")
        yield replace(change, build=replace(change.build, levels=tuple(levels)))


def sales(run: Change) -> Iterator[Change]:
    jokers = run.build.jokers
    for place, joker in enumerate(jokers):
        if not joker.is_eternal:
            has_twin = sum(other.key == joker.key for other in jokers) > 1
            name = joker.name + f" (place {place + 1})" * has_twin
            yield run.then("sell", f"Sell {name}", jokers=jokers[:place] + jokers[place + 1 :])


def purchase(run: Change, joker: Joker, progress: Progress | None) -> Change | None:
    """In its best place, and if the slots are full, for the joker that is least missed, if any."""

    def has_room(start: Change) -> bool:
        jokers = [*start.build.jokers, joker]
        return (
            sum(j.edition != "negative" for j in jokers) <= run.slots and len(jokers) <= MOST_JOKERS
        )

    def placed(start: Change, place: int) -> Change:
        jokers = start.build.jokers
        where = f", left of {jokers[place].name}" if jokers[place:] else ""
        sale = f", and s{start.words[1:]}" if start is not run else ""
        words = f"Buy {joker.name}{f' ({joker.edition})' * bool(joker.edition)}{where}{sale}"
        return start.then("joker", words, jokers=[*jokers[:place], joker, *jokers[place:]])

    starts = [run] if has_room(run) else filter(has_room, sales(run))
    ways = [placed(start, at) for start in starts for at in range(len(start.build.jokers), -1, -1)]
    samples = {size: Sample(run.cards, size, progress) for size in {way.hand_size for way in ways}}
    return max(ways, key=lambda way: samples[way.hand_size].total(way.build), default=None)

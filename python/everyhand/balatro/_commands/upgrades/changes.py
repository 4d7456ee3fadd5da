"""What a planet, a voucher, a new card or joker, or a sale makes of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import add

from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand.balatro._build import MOST_MOVES, Build, specs
from everyhand.balatro._categories import NAMES, PLANETS
from everyhand.balatro._commands.upgrades.limits import held_for, may_gain_by_selling
from everyhand.balatro._jokers import KNOWN, MOST_JOKERS, Joker, deck_value, stencil_value
from everyhand.balatro._position import LARGEST_HAND, Position
from everyhand.balatro._setup import Setup, takes_discards
from everyhand.balatro._shop import Offer
from everyhand.balatro._steady import HABITS, SteadyRound

# For each card that joins the deck.
_HOLOGRAM_GROWTH = 0.25
# The vouchers that change how a round starts.
VOUCHERS = {
    **dict.fromkeys(("Grabber", "Nacho Tong"), ("a hand more", Setup(0, 1, 0))),
    **dict.fromkeys(("Wasteful", "Recyclomancy"), ("a discard more", Setup(0, 0, 1))),
    **dict.fromkeys(("Paint Brush", "Palette"), ("a card more in hand", Setup(1, 0, 0))),
    "Hieroglyph": ("a hand fewer", Setup(0, -1, 0)),
    "Petroglyph": ("a discard fewer", Setup(0, 0, -1)),
}


@dataclass(frozen=True)
class Change:
    """The run as it would start its next round, after a change. `kind` is empty before any."""

    kind: str
    words: str
    build: Build
    cards: Sequence[Card]
    # One for each card, which it keeps through an edit, so that it keeps its place in a shuffle.
    labels: Sequence[int]
    hand_size: int
    slots: int
    base_setup: Setup
    habit: str = HABITS[0]
    # Whether the other jokers must move too.
    is_reordered: bool = False
    # What a sale brings.
    proceeds: float = 0
    # For the sale of a joker that does no harm, where nothing else profits by the sale.
    cannot_gain: bool = False
    offer: Offer | None = None
    # What its figure misses, and whether it can have one at all.
    unmeasured: str | None = None
    has_figure: bool = True

    @classmethod
    def none(cls, position: Position, hand_size: int) -> "Change":
        cards, slots = position.deck.cards, position.saved.slots
        labels = range(len(cards))
        return cls("", "", position.build, cards, labels, hand_size, slots, position.base_setup)

    @property
    def dealt(self) -> int:
        return min(self.hand_size, len(self.cards))

    @property
    def steady_round(self) -> SteadyRound:
        return SteadyRound(self.build, specs(self.cards), self.labels, self.dealt, self.habit)

    def then(
        self,
        kind: str,
        words: str,
        *,
        jokers: Sequence[Joker] | None = None,
        cards: Sequence[Card | None] | None = None,
    ) -> "Change":
        """With other jokers or cards, and all that follows from them.

        Each of `cards` takes the place of the deck's, or removes it if None. New ones come last.
        """
        jokers = self.build.jokers if jokers is None else jokers
        places = self.cards if cards is None else cards
        unused = max(self.labels) + 1
        labels = [*self.labels, *range(unused, unused + len(places) - len(self.cards))]
        left = {label: card for label, card in zip(labels, places, strict=True) if card}
        deck = list(left.values())
        grown = [replace(j, value=self._value_after(j, kind, jokers, deck)) for j in jokers]
        changed = self.set_up(grown, self.base_setup)
        return replace(changed, kind=kind, words=words, cards=deck, labels=list(left))

    def _value_after(
        self, joker: Joker, kind: str, jokers: Sequence[Joker], cards: Sequence[Card]
    ) -> float:
        """A held joker's value moves only by the difference, since it may have been typed."""
        value, old = joker.value, self.build.jokers
        if joker.grows_with == kind:
            return value + KNOWN[joker.key].growth
        is_bought = not any(joker is held for held in old)
        if joker.key == "hologram":
            return value + _HOLOGRAM_GROWTH * max(0, len(cards) - len(self.cards))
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

    def set_up(self, jokers: Sequence[Joker], base: Setup) -> "Change":
        """With these jokers, and the hands, discards and hand size that they and `base` bring."""
        build = replace(self.build, jokers=tuple(jokers))
        # Only the difference, since options may have set these.
        before, after = self.base_setup.under(self.build), base.under(build)
        hands = min(max(1, build.hands + after.hands - before.hands), MOST_MOVES)
        discards = min(max(0, build.discards + after.discards - before.discards), MOST_MOVES)
        if takes_discards(build) and not takes_discards(self.build):
            discards = 0
        return replace(
            self,
            build=replace(build, hands=hands, discards=discards),
            hand_size=min(max(1, self.hand_size + after.cards - before.cards), LARGEST_HAND),
            base_setup=base,
        )

    def with_money(self, money: float) -> "Change":
        return replace(self, build=replace(self.build, money=money))


def _sell_value(jokers: Sequence[Joker]) -> float:
    return sum(joker.sell_value for joker in jokers)


def _raised(change: Change, places: Sequence[int]) -> Change:
    levels = list(change.build.levels)
    for place in places:
        levels[place] = levels[place].at(levels[place].level + 1)
    return replace(change, build=replace(change.build, levels=tuple(levels)))


def planet(run: Change, name: str, *, is_held: bool = False) -> Change:
    place = PLANETS.index(name)
    words = f"{name}: {title(NAMES[place])} to level {run.build.levels[place].level + 1}"
    change = _raised(run.then("planet", words), [place])
    if not is_held:
        return change
    # Once it is used, the Observatory no longer counts it.
    planets = list(run.build.planets)
    planets[place] = max(0, planets[place] - 1)
    return replace(change, build=replace(change.build, planets=tuple(planets)))


def black_hole(run: Change) -> Change:
    return _raised(run.then("spectral", "Black Hole: every hand up a level"), range(len(NAMES)))


def voucher(run: Change, name: str) -> Change:
    effect, added = VOUCHERS[name]
    base = Setup(*map(add, run.base_setup, added))
    return run.then("voucher", f"{name}: {effect}").set_up(run.build.jokers, base)


def new_card(run: Change, card: Card) -> Change:
    return run.then("card", f"Add {card.full_text}", cards=[*run.cards, card])


def sales(run: Change, measure: str) -> Iterator[tuple[str, Change]]:
    """Each joker that may be sold, by name. The measure must show all that it is held for."""
    jokers = run.build.jokers
    for place, joker in enumerate(jokers):
        if joker.is_eternal or held_for(joker, measure):
            continue
        name = joker.name
        if sum(other.key == joker.key for other in jokers) > 1:
            name += f" (place {place + 1})"
        sale = run.then("sell", f"Sell {name}", jokers=jokers[:place] + jokers[place + 1 :])
        sale = sale.with_money(run.build.money + joker.sell_value)
        cannot_gain = not may_gain_by_selling(joker, sale.build.jokers)
        yield name, replace(sale, proceeds=joker.sell_value, cannot_gain=cannot_gain)


def has_room(run: Change, joker: Joker) -> bool:
    jokers = [*run.build.jokers, joker]
    filled = sum(each.edition != "negative" for each in jokers)
    return filled <= run.slots and len(jokers) <= MOST_JOKERS

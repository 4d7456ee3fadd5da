"""Groups of cards, written out as the alternatives that the engine matches.

`run(3, same=suit)` has an alternative for each suit and lowest rank, which takes one card from each
of three classes. A class is a bit mask of forms.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import comb
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._cards.category import Category
from everyhand._questions.forms import Cells, Forms
from everyhand._questions.words import Words

ACES = ("both", "high", "low", "wrap")

_AS_LISTED = "as listed"
_MOST_PATTERNS = 2_000
_MOST_ALTERNATIVES = 200_000
_SETS = {
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FIVE_OF_A_KIND: (5,),
    Category.FLUSH_HOUSE: (3, 2),
    Category.FLUSH_FIVE: (5,),
}
_SUITED = (Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH, Category.FLUSH_HOUSE, Category.FLUSH_FIVE)


class Alternative(NamedTuple):
    # So many cards from each class.
    takes: tuple[tuple[int, int], ...]
    # For a set, the class of its rank.
    set_rank: int | None = None
    condition: int | None = None


Group = tuple[Alternative, ...]
# Groups that must all be made, with no card serving twice.
Pattern = tuple[Group, ...]


class Patterns(NamedTuple):
    """What `set(3)` or `2 * set(2) or run(4)` stands for: any one of `options`."""

    options: tuple[Pattern, ...]
    # The keys that tie its cards together, which bear on the best order of the forms.
    keys: tuple[Cells, ...] = ()
    # Whether it has `cards()` of any number.
    is_open: bool = False

    @property
    def forms(self) -> int:
        """The class of all the cards that it can use."""
        found = 0
        for group in {id(group): group for option in self.options for group in option}.values():
            for way in group:
                for _, forms in way.takes:
                    found |= forms
        return found

    @property
    def most_cards(self) -> int:
        def largest(group: Group) -> int:
            return max((sum(cards for cards, _ in way.takes) for way in group), default=0)

        return max((sum(map(largest, option)) for option in self.options), default=0)


def any_of(parts: Sequence[Patterns]) -> Patterns:
    return Patterns(
        tuple(option for part in parts for option in part.options),
        tuple(key for part in parts for key in part.keys),
        any(part.is_open for part in parts),
    )


def all_of(parts: Sequence[tuple[int, Patterns]], most_cards: int) -> Patterns:
    """So many of each. Options of a single group merge, so that they need not be multiplied out."""
    whole = any_of([part for _, part in parts])
    if sum(times for times, _ in parts) > most_cards:
        return whole._replace(options=())
    if [times for times, _ in parts] == [1]:
        return whole
    choices, total = [], 1
    for times, part in parts:
        merged = tuple(way for option in part.options if len(option) == 1 for way in option[0])
        options = [option for option in part.options if len(option) != 1]
        if merged:
            options.insert(0, (merged,))
        if (total := total * comb(max(len(options) + times - 1, 0), times)) > _MOST_PATTERNS:
            raise InputError(
                "these groups combine in too many ways; use fewer, or split the question"
            )
        choices.append([sum(some, ()) for some in combinations_with_replacement(options, times)])
    return whole._replace(options=tuple(sum(chosen, ()) for chosen in product(*choices)))


def narrowed(pattern: Pattern, mask: int) -> Pattern:
    """With only the cards of a class."""

    def group(ways: Group) -> Iterator[Alternative]:
        for way in ways:
            takes = tuple((cards, forms & mask) for cards, forms in way.takes)
            if all(forms for _, forms in takes):
                yield way._replace(takes=takes)

    return tuple(tuple(group(ways)) for ways in pattern)


class Groups:
    """Makes the groups of one deck."""

    def __init__(self, forms: Forms, words: Words, most_cards: int) -> None:
        self._forms, self._words, self._most_cards = forms, words, most_cards
        self._job = forms.job
        self._made = 0

    @cached_property
    def _ranks(self) -> dict[object, int]:
        found = self._forms.masks(self._words.rank_labels, self._forms.every)
        return {rank: found.get(rank, 0) for rank in self._job.ranks}

    def cards(self, size: int, mask: int) -> Group:
        return self._checked([Alternative(((size, mask),))])

    def sets(self, size: int, mask: int) -> Group:
        return self._checked([Alternative(((size, mask & r),), r) for r in self._ranks.values()])

    def runs(self, size: int, mask: int, ace: str | None, step: int = 1) -> Group:
        windows = self._windows(size, ace, step) if size <= self._most_cards else []
        takes = (tuple((1, mask & self._ranks[rank]) for rank in ranks) for ranks in windows)
        return self._checked(list(map(Alternative, takes)))

    def _checked(self, ways: list[Alternative]) -> Group:
        """Without the alternatives that no hand can make."""
        self._made += len(ways)
        if self._made > _MOST_ALTERNATIVES:
            raise InputError("the groups can be made in too many ways; use fewer, or simpler keys")
        fits = (way for way in ways if sum(cards for cards, _ in way.takes) <= self._most_cards)
        return tuple(way for way in fits if all(forms for _, forms in way.takes))

    def _ladder(self, ace: str | None) -> tuple[str, ...]:
        """The ranks in order. The ace is the top one, unless the deck lists an ace first."""
        ranks = tuple(self._job.ranks)
        if ace == _AS_LISTED or (ace is None and not self._job.rules.low_ace):
            return ranks
        if ace and ranks[0].lower() in ("a", "ace"):
            ranks = (*ranks[1:], ranks[0])
        return {
            "high": ranks,
            "low": ranks if ranks[0] == "1" else (ranks[-1], *ranks[:-1]),
            "both": (ranks[-1], *ranks),
            "wrap": (*ranks, *ranks[:-1]),
        }[ace or "both"]

    def _windows(self, size: int, ace: str | None, step: int) -> list[tuple[str, ...]]:
        """The ranks of each run, in which a step is from one to `step` ranks."""
        ladder = self._ladder(ace)
        runs: list[tuple[int, ...]] = [(start,) for start in range(len(ladder))]
        for _ in range(size - 1):
            longer = ((*run, run[-1] + jump) for run in runs for jump in range(1, step + 1))
            runs = [run for run in longer if run[-1] < len(ladder)]
        distinct = {frozenset(ladder[at] for at in run): run for run in runs}
        return [
            tuple(ladder[at] for at in run) for key, run in distinct.items() if len(key) == size
        ]

    def category(self, category: Category, mask: int) -> list[Patterns]:
        """Parts of which the cards must have any one. Each sees as little of them as it can."""
        if category == Category.HIGH_CARD:
            return [Patterns(((),))]
        rules, ranks = self._job.rules, self._words.rank_labels
        suits = [suit and self._job.flush_suit(str(suit)) for suit in self._words.suit.cells]
        length, step = 4 if rules.four_fingers else 5, 2 if rules.shortcut else 1
        ace = None
        if category == Category.ROYAL_FLUSH:
            mask &= sum(self._ranks[rank] for rank in self._job.ranks[-5:])
            ace = _AS_LISTED if len(self._job.ranks) > 5 else None
        by_suit = self._forms.masks(suits, mask).values()
        if category == Category.FLUSH:
            return [Patterns(tuple((self.cards(length, suit),) for suit in by_suit), (suits,))]
        if category in _SETS:
            plain = tuple(self.sets(size, mask) for size in _SETS[category])
        else:
            plain = (self.runs(length, mask, ace, step),)
        if category not in _SUITED:
            return [Patterns((plain,), (ranks,))]
        keys = (suits, ranks) if rules.four_fingers else (suits,)
        return [Patterns(tuple(self._suited(plain, suit)), keys) for suit in by_suit]

    def _suited(self, plain: Pattern, suit: int) -> Iterator[Pattern]:
        """The plays with these ranks that are a flush."""
        suited = narrowed(plain, suit)
        yield suited
        if not self._job.rules.four_fingers:
            return
        # One card may be of any suit. Beside a run of four, a fifth card then completes the flush.
        for index, ways in enumerate(plain):
            mixed = self._checked([other for way in ways for other in _one_off_suit(way, suit)])
            fifth = [self.cards(1, suit)] if ways and ways[0].set_rank is None else []
            yield (*suited[:index], mixed, *suited[index + 1 :], *fifth)


def _one_off_suit(way: Alternative, suit: int) -> Iterator[Alternative]:
    for index, (_, free) in enumerate(way.takes):
        rest = (
            (cards - (at == index), forms & suit) for at, (cards, forms) in enumerate(way.takes)
        )
        yield way._replace(takes=(*(take for take in rest if take[0]), (1, free)))

"""What is asked of `outs`, read and checked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from everyhand._base.errors import InputError, located
from everyhand._base.values import choose, is_list
from everyhand._cards.category import Category
from everyhand._cards.notation import Cards
from everyhand.holdem._cards import (
    DECK,
    MOST_PLAYERS,
    check_distinct,
    codes,
    is_one_card,
    read_board,
    read_holding,
    read_plain,
)
from everyhand.holdem._naming import CATEGORIES
from everyhand.holdem._ranges.range import Range, RangeSource

Opponents = RangeSource | Iterable[RangeSource]
Targets = Category | str | Iterable[Category | str]

_MOST_OPPONENTS = MOST_PLAYERS - 1
# The deals of two ranges can be summed card by card at once; those of three cannot.
MOST_RANGES = 2
_TARGETS = {str(category): category for category in CATEGORIES[1:]}
_OR_BETTER = re.compile(r"(?:\+|or[-_ ]?better)\s*$", re.IGNORECASE)


@dataclass(frozen=True)
class OutsSpot:
    """Cards are positions in the deck. Each opponent is also in `known` or in `ranges`."""

    cards: bytes
    board: bytes
    dead: bytes
    opponents: tuple[Range, ...]
    known: tuple[bytes, ...]
    ranges: tuple[Range, ...]
    targets: frozenset[Category]

    @classmethod
    def of(
        cls,
        cards: Cards,
        board: Cards | None,
        dead: Cards | None,
        against: Opponents | None,
        target: Targets | None,
    ) -> "OutsSpot":
        held, shared, gone = read_holding(cards), read_board(board), read_plain(dead)
        opponents = _opponents(against)
        known = {
            f"opponent {number}'s hand": read_holding(next(iter(opponent.weights)))
            for number, opponent in enumerate(opponents, 1)
            if opponent.combos == 1
        }
        check_distinct({"the hand": held, "the board": shared, "the dead cards": gone, **known})
        spot = cls(
            codes(held),
            codes(shared),
            codes(gone),
            opponents,
            tuple(map(codes, known.values())),
            tuple(opponent for opponent in opponents if opponent.combos > 1),
            frozenset() if target is None else _targets(target),
        )
        spot._check_size()
        return spot

    @property
    def seen(self) -> bytes:
        return b"".join([self.cards, self.board, self.dead, *self.known])

    @property
    def unseen(self) -> bytes:
        """Highest rank first, and within a rank in the order of the suits."""
        cards = set(range(len(DECK))) - set(self.seen)
        return bytes(sorted(cards, key=lambda card: (-(card // 4), card)))

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    def _check_size(self) -> None:
        if len(self.ranges) > MOST_RANGES:
            raise InputError(
                f"outs are counted against at most {MOST_RANGES} ranges, not {len(self.ranges)}; "
                "name the others' cards, or use equity"
            )
        if len(self.unseen) < (needed := self.to_come + 2 * len(self.ranges)):
            raise InputError(
                f"the deal needs {needed} more cards, but the deck has {len(self.unseen)} left; "
                "name fewer dead cards"
            )


def _opponents(against: Opponents | None) -> tuple[Range, ...]:
    if against is None:
        return ()
    listed: Iterable[Any] = against if is_list(against) else [against]
    sources = list(islice(listed, _MOST_OPPONENTS + 1))
    if len(sources) > _MOST_OPPONENTS:
        raise InputError(f"against names over {_MOST_OPPONENTS} opponents; a table seats ten")
    if len(sources) == 2 and all(map(is_one_card, sources)):
        sources = [sources]
    return tuple(_opponent(number, source) for number, source in enumerate(sources, 1))


def _opponent(number: int, source: RangeSource) -> Range:
    with located(f"opponent {number}"):
        return source if isinstance(source, Range) else Range(source)


def _targets(target: Targets) -> frozenset[Category]:
    names: list[object] = []
    for item in target if is_list(target) else [target]:
        if isinstance(item, str | Category):
            names += [name for name in re.split("[,;]", str(item)) if name.strip()]
        else:
            names.append(item)
    if not names:
        raise InputError("target names no category; name one, such as flush, or leave it out")
    return frozenset(category for name in names for category in _categories(name))


def _categories(name: object) -> tuple[Category, ...]:
    if isinstance(name, str) and (suffix := _OR_BETTER.search(name)):
        return CATEGORIES[choose("target", name[: suffix.start()].rstrip("-_ "), _TARGETS) :]
    return (choose("target", name, _TARGETS),)

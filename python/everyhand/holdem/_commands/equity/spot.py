"""The players, the board and the dead cards, checked against one another."""

from collections.abc import Sequence
from typing import NamedTuple

from everyhand._base.errors import Fix, InputError, located, quoted
from everyhand._base.values import is_list, whole_number
from everyhand._base.wording import counted
from everyhand._cards.card import Card
from everyhand._cards.notation import Cards
from everyhand.holdem._cards import (
    DECK,
    HOLDINGS,
    MOST_PLAYERS,
    STREETS,
    as_text,
    check_distinct,
    codes,
    read_board,
    read_plain,
)
from everyhand.holdem._ranges.range import Range, RangeSource

Weighted = list[tuple[int, int, float]]


class EquitySpot(NamedTuple):
    players: tuple[Range, ...]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]

    @classmethod
    def of(
        cls, players: Sequence[RangeSource], opponents: int, board: Cards | None, dead: Cards | None
    ) -> "EquitySpot":
        randoms = whole_number("opponents", opponents, 0, MOST_PLAYERS)
        if not 2 <= (seats := len(players) + randoms) <= MOST_PLAYERS:
            problem = f"equity needs 2 to {MOST_PLAYERS} players, not {seats}"
            raise InputError(problem, *_fixes_for(seats, players))
        ranges = []
        for number, player in enumerate(players, 1):
            with located(f"player {number}"):
                ranges.append(player if isinstance(player, Range) else Range(player))
        if randoms:
            ranges += [Range("random")] * randoms
        with located("board"):
            shared = read_board(board)
        with located("dead"):
            spot = cls(tuple(ranges), shared, read_plain(dead))
        spot._check()
        return spot

    def streets(self) -> list["EquitySpot"]:
        """The same players at the deal and on each street so far."""
        sizes = (size for size in STREETS if size <= len(self.board))
        return [self._replace(board=self.board[:size]) for size in sizes]

    def for_engine(self) -> tuple[list[Weighted | None], bytes, bytes]:
        return list(map(_weighted, self.players)), codes(self.board), codes(self.dead)

    def _check(self) -> None:
        hands = {
            f"player {number}'s hand": [DECK[card] for card in next(iter(player._weights))]
            for number, player in enumerate(self.players, 1)
            if player.combos == 1
        }
        places = {**hands, "the board": self.board, "the dead cards": self.dead}
        check_distinct(dict(places))
        needed, left = 2 * len(self.players) + 5, len(DECK) - len(self.dead)
        if left < needed:
            raise InputError(
                f"{len(self.players)} players and a board need {needed} cards, but the dead cards "
                f"leave {counted(left, 'card')}; name fewer"
            )
        known = set(codes(card for cards in places.values() for card in cards))
        for number, player in enumerate(self.players, 1):
            if player.combos > 1 and not any(map(known.isdisjoint, player._weights)):
                blockers = known & {card for holding in player._weights for card in holding}
                raise InputError(
                    f"player {number}: every hand of {quoted(str(player))} needs a card that is "
                    f"elsewhere ({as_text(sorted(blockers))}); widen it"
                )


def _weighted(player: Range) -> Weighted | None:
    """None for a random hand, which the engine deals faster than any list."""
    weights = player._weights
    if len(weights) == len(HOLDINGS) and len(set(weights.values())) == 1:
        return None
    return [(high, low, weight) for (high, low), weight in weights.items()]


def _fixes_for(seats: int, players: Sequence[RangeSource]) -> list[str | Fix]:
    """For too few or too many seats."""
    if seats > MOST_PLAYERS:
        return ["name fewer"]
    if seats == 1 and any(map(is_list, players)):
        return ["a list is one player, so for several write equity(*players)"]
    return ["name another hand or range", Fix("add {}", "opponents")]

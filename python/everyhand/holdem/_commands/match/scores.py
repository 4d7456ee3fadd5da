"""Adds up the results of the tables, in memory that does not grow with the match."""

import math
from collections.abc import Iterator, Sequence
from operator import add

from everyhand._base.intervals import Z, wilson_interval
from everyhand._base.wording import counted
from everyhand.holdem._commands.match.plan import BIG_BLIND, STACK, MatchPlan, Tournament
from everyhand.holdem._commands.match.play import PlayerStats, TableResult
from everyhand.holdem._commands.match.rows import MatchRow, Point
from everyhand.holdem._commands.match.table import MatchTable

WARNING = "warning: "
_MOST_POINTS = 1_000


class Winnings:
    """The running winnings of a match of any length, in a bounded number of points."""

    def __init__(self, seats: int) -> None:
        self.hands = 0
        self.totals = (0,) * seats
        self._kept: list[Point] = [(0, self.totals)]
        self._steps = 0
        self._stride = 1

    def step(self, hands: int, gains: Sequence[int]) -> None:
        self.hands += hands
        self.totals = tuple(map(add, self.totals, gains))
        self._steps += 1
        if self._steps % self._stride == 0:
            self._kept.append((self.hands, self.totals))
            if len(self._kept) > _MOST_POINTS:
                del self._kept[1::2]
                self._stride *= 2

    def points(self) -> tuple[Point, ...]:
        last = [(self.hands, self.totals)] if self._steps % self._stride else []
        return (*self._kept, *last)


class Score:
    """What both kinds of match keep. Results must come in the order of their tables."""

    _method: str

    def __init__(self, plan: MatchPlan) -> None:
        self._plan = plan
        self._curve = Winnings(plan.seats)
        self._stats = [PlayerStats() for _ in plan.entrants]
        self._tables = 0
        self.hands = 0

    def add(self, result: TableResult) -> None:
        self._tables += 1
        self.hands += len(result.gains)
        for total, more in zip(self._stats, result.stats, strict=True):
            total.add(more)
        self._add_gains(result.gains)

    def share_done(self) -> float:
        return min(self.hands / self._plan.hands, 1.0)

    def table(self) -> MatchTable:
        rows = map(self._row, range(self._plan.seats))
        table = MatchTable(rows, method=self._method, notes=self._warnings())
        table._curve = self._curve.points()
        return table

    def _warnings(self) -> Iterator[str]:
        for entrant, stats in enumerate(self._stats):
            if stats.faults:
                yield (
                    f"{WARNING}{self._plan.entrants[entrant].name} (seat {entrant + 1}) had "
                    f"{counted(stats.faults, 'fault')}; a bot folds when its turn fails. "
                    f"The first: {stats.first_fault}"
                )

    def _row(self, entrant: int) -> MatchRow:
        stats = self._stats[entrant]
        chips = (self._curve.totals[entrant], *self._bounds(entrant))
        rate, low, high = (100 * amount / (BIG_BLIND * self.hands) for amount in chips)
        wagers = stats.bets + stats.calls
        return MatchRow(
            entrant + 1,
            self._plan.entrants[entrant].name,
            rate,
            False,
            low,
            high,
            stats.entered / stats.dealt,
            stats.raised / stats.dealt,
            stats.bets / wagers if wagers else None,
            self.hands,
            stats.faults,
            *self._standing(entrant),
        )

    def _add_gains(self, gains: Sequence[Sequence[int]]) -> None:
        raise NotImplementedError

    def _bounds(self, entrant: int) -> tuple[float, float]:
        """The interval of the chips won in the whole match."""
        raise NotImplementedError

    def _standing(self, entrant: int) -> tuple[int | None, float | None, float | None]:
        return None, None, None


class DuplicateScore(Score):
    """One deal, summed over its rotations, is one sample."""

    _method = "duplicate"

    def __init__(self, plan: MatchPlan) -> None:
        super().__init__(plan)
        self._rotations: list[Sequence[Sequence[int]]] = []
        self._squares = [0] * plan.seats

    def share_done(self) -> float:
        return self.hands / (self._plan.deals * self._plan.seats)

    def _add_gains(self, gains: Sequence[Sequence[int]]) -> None:
        self._rotations.append(gains)
        if len(self._rotations) < self._plan.seats:
            return
        for deal in zip(*self._rotations, strict=True):
            sums = list(map(sum, zip(*deal, strict=True)))
            self._curve.step(len(deal), sums)
            self._squares = [old + new**2 for old, new in zip(self._squares, sums, strict=True)]
        self._rotations.clear()

    def _bounds(self, entrant: int) -> tuple[float, float]:
        deals, total = self._plan.deals, self._curve.totals[entrant]
        margin = deals * _margin_of_mean(deals, total, self._squares[entrant], STACK)
        stake = self.hands * STACK
        return max(total - margin, -stake), min(total + margin, stake * (self._plan.seats - 1))


class TournamentScore(Score):
    """A game is won whole or lost whole, so the chips follow from the share of wins."""

    _method = "tournament"

    def __init__(self, plan: MatchPlan, rules: Tournament) -> None:
        super().__init__(plan)
        self._rules = rules
        self._wins = [0] * plan.seats
        self._places = [0.0] * plan.seats

    def share_done(self) -> float:
        return self._tables / self._rules.games if self._rules.games else super().share_done()

    def _add_gains(self, gains: Sequence[Sequence[int]]) -> None:
        for hand in gains:
            self._curve.step(1, hand)
        for entrant, place in enumerate(places(gains)):
            self._places[entrant] += place
            if place == 1:
                self._wins[entrant] += 1

    def _bounds(self, entrant: int) -> tuple[float, float]:
        prizes = self._tables * self._rules.chips * self._plan.seats
        share, total = self._wins[entrant] / self._tables, self._curve.totals[entrant]
        low, high = wilson_interval(share, self._tables)
        return total + (low - share) * prizes, total + (high - share) * prizes

    def _standing(self, entrant: int) -> tuple[int | None, float | None, float | None]:
        games = self._tables
        return games, self._wins[entrant] / games, self._places[entrant] / games


def places(gains: Sequence[Sequence[int]]) -> list[float]:
    """Of two that go out in one hand, the one that lost more is ahead. Equals share places."""
    exits = []
    for own in zip(*gains, strict=True):
        last = max(hand for hand, chips in enumerate(own) if chips)
        exits.append((own[last] > 0, last, -own[last]))
    return [sum(other > own for other in exits) + (exits.count(own) + 1) / 2 for own in exits]


def student_t(freedom: int) -> float:
    """The 97.5th percentile. Exact to two degrees of freedom, and within 0.2% beyond."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    if freedom == 2:
        return 0.95 * math.sqrt(2 / (1 - 0.95**2))
    # The Cornish-Fisher expansion about the normal percentile.
    z = Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def _margin_of_mean(size: int, total: int, squares: int, swing: int) -> float:
    """Half the interval, as if the sample also had two values that are `swing` from its mean.

    All-ins are so rare that a short match may see none, which makes the interval too narrow.
    """
    if size < 2:
        return math.inf
    spread = (size * squares - total**2) / size + 2 * swing**2
    return student_t(size - 1) * math.sqrt(spread / (size - 1) / size)

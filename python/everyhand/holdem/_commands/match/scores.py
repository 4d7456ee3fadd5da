"""Adds up the sheets of a match, in memory that does not grow with it."""

from collections.abc import Iterator, Sequence

from everyhand._base.intervals import wilson_interval
from everyhand._base.wording import counted
from everyhand.holdem._commands.match.conduct import Conduct
from everyhand.holdem._commands.match.curve import Curve
from everyhand.holdem._commands.match.dealer import Sheet
from everyhand.holdem._commands.match.intervals import margin_of_mean
from everyhand.holdem._commands.match.plan import BIG_BLIND, STACK, Plan, Tournament
from everyhand.holdem._commands.match.table import MatchRow, MatchTable


class Score:
    """What both kinds of match keep. Sheets must come in the order of their tables."""

    _method: str

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._curve = Curve(plan.seats)
        self._conduct = [Conduct() for _ in plan.entrants]
        self._tables = 0
        self.hands = 0

    def add(self, sheet: Sheet) -> None:
        self._tables += 1
        self.hands += len(sheet.gains)
        for total, more in zip(self._conduct, sheet.conduct, strict=True):
            total.add(more)
        self._add_gains(sheet.gains)

    def share_done(self) -> float:
        return min(self.hands / self._plan.hands, 1.0)

    def table(self) -> MatchTable:
        table = MatchTable(map(self._row, range(self._plan.seats)), method=self._method)
        table._curve = self._curve.points()
        return table

    def warnings(self) -> Iterator[str]:
        for entrant, conduct in enumerate(self._conduct):
            if conduct.faults:
                yield (
                    f"{self._plan.entrants[entrant].name} (seat {entrant + 1}) had "
                    f"{counted(conduct.faults, 'fault')}; a bot folds when its turn fails. "
                    f"The first: {conduct.first_fault}"
                )

    def _row(self, entrant: int) -> MatchRow:
        conduct = self._conduct[entrant]
        chips = (self._curve.totals[entrant], *self._bounds(entrant))
        rate, low, high = (100 * amount / (BIG_BLIND * self.hands) for amount in chips)
        wagers = conduct.bets + conduct.calls
        return MatchRow(
            entrant + 1,
            self._plan.entrants[entrant].name,
            rate,
            False,
            low,
            high,
            conduct.entered / conduct.dealt,
            conduct.raised / conduct.dealt,
            conduct.bets / wagers if wagers else None,
            self.hands,
            conduct.faults,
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

    def __init__(self, plan: Plan) -> None:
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
        margin = deals * margin_of_mean(deals, total, self._squares[entrant], STACK)
        stake = self.hands * STACK
        return max(total - margin, -stake), min(total + margin, stake * (self._plan.seats - 1))


class TournamentScore(Score):
    """A game is won whole or lost whole, so the chips follow from the share of wins."""

    _method = "tournament"

    def __init__(self, plan: Plan, rules: Tournament) -> None:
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
            self._wins[entrant] += place == 1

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

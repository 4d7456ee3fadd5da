"""A match as people read it."""

from collections.abc import Iterable, Iterator, Sequence

from everyhand._base.wording import counted, marked
from everyhand._tables.view import View
from everyhand.holdem._commands.match.rows import MatchRow

_STYLE = (
    "VPIP and PFR are the shares of hands that a bot played and raised before the flop. "
    "Aggr is how often it bet or raised, rather than called, after the flop."
)
_DUPLICATE = "bb/100 is an estimate of the big blinds won in 100 hands."
_TOURNAMENT = (
    "Place is the mean finishing place. "
    "bb/100 is an estimate of the chips won in 100 hands, in starting big blinds."
)


def views(rows: Iterable[MatchRow]) -> Iterator[View]:
    return map(_view, matches(rows))


def matches(rows: Iterable[MatchRow]) -> list[list[MatchRow]]:
    """A table from several files has several, and each starts at seat 1."""
    found: list[list[MatchRow]] = []
    for row in rows:
        if row.seat == 1 or not found:
            found.append([])
        found[-1].append(row)
    return found


def title(rows: Sequence[MatchRow]) -> str:
    first = rows[0]
    hands = counted(first.hands, "hand")
    if first.games:
        return f"{counted(first.games, 'tournament')} to the last chip, {hands}"
    deals = counted(first.hands // len(rows), "deal")
    return f"{hands}: {deals}, played from each of {len(rows)} seats"


def signed(rate: float, places: int = 1) -> str:
    return f"{rate:+,.{places}f}" if round(rate, places) else f"{0:.{places}f}"


def _view(rows: Sequence[MatchRow]) -> View:
    # Tenths say nothing beside an interval of hundreds.
    places = int(min(row.high - row.low for row in rows) < 100)
    columns = {"Seat": [str(row.seat) for row in rows], "Bot": [row.bot for row in rows]}
    if rows[0].games:
        columns["Wins"] = [_share(row.wins) for row in rows]
        columns["Place"] = [f"{row.place or 0:.{int(row.games != 1)}f}" for row in rows]
    columns |= {
        "bb/100": [marked(signed(row.bb_per_100, places), exact=False) for row in rows],
        "95% interval": [f"{signed(r.low, places)} to {signed(r.high, places)}" for r in rows],
        "VPIP": [_share(row.vpip) for row in rows],
        "PFR": [_share(row.pfr) for row in rows],
        "Aggr": [_share(row.aggression) for row in rows],
    }
    if any(row.faults for row in rows):
        columns["Faults"] = [f"{row.faults:,}" for row in rows]
    remarks = [_TOURNAMENT if rows[0].games else _DUPLICATE, _STYLE]
    cells = list(zip(*columns.values(), strict=True))
    return View(title(rows), list(columns), cells, remarks, left=(1,))


def _share(share: float | None) -> str:
    """Whole percents, but no 0% or 100% that is not exact."""
    if share is None:
        return "-"
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"

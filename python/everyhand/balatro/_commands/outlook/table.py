"""The table of `balatro outlook`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, chance_text, interval_text, left_out_remarks

# An ante is probably lost if the chance of all its blinds is below this.
_PROBABLY = 0.5


@dataclass(frozen=True, slots=True)
class OutlookRow:
    """One blind. `blind` is None for a boss that the game has yet to draw."""

    place: Int32
    ante: Int32
    kind: str
    blind: str | None
    target: float
    probability: float
    exact: bool
    low: float | None
    high: float | None
    games: int | None
    tag: str | None
    under_way: bool
    deck: str
    build: str
    left_out: str | None


class OutlookTable(RankedTable[OutlookRow]):
    """A row for each coming blind, in the order of play. `table[0]` is the next."""

    _kind = "outlook"
    _row_type = OutlookRow

    def _views(self) -> Iterator[View]:
        return map(_view, runs(self, lambda row: row.place == 1))


def _chance_to_clear(ante: Sequence[OutlookRow]) -> float:
    return prod(row.probability for row in ante)


def is_probably_lost(ante: Sequence[OutlookRow]) -> bool:
    return _chance_to_clear(ante) < _PROBABLY


def verdict(rows: Sequence[OutlookRow]) -> str:
    last = [row for row in rows if row.ante == rows[-1].ante]
    if not is_probably_lost(last):
        return f"every ante up to {last[0].ante} is probably won"
    shown = chance_text(_chance_to_clear(last), exact=all(row.exact for row in last))
    return f"ante {last[0].ante} is probably lost ({shown} to clear it)"


def blind_text(row: OutlookRow) -> str:
    name = row.blind or "Unknown boss"
    return f"{name}, now" if row.under_way else name


def target_text(row: OutlookRow) -> str:
    return f"{amount(row.target)} more" if row.under_way else amount(row.target)


def interval_of(row: OutlookRow) -> str | None:
    return None if row.left_out else interval_text(row.low, row.high)


def assumptions(rows: Sequence[OutlookRow]) -> list[str]:
    remarks = ["The build stays as it is now: nothing is bought, and no joker grows or decays."]
    if any(row.blind is None for row in rows):
        remarks.append("An unknown boss is taken to have the usual target, and no effect.")
    for left_out in dict.fromkeys(row.left_out for row in rows):
        remarks += left_out_remarks(left_out)
    return remarks


def _view(rows: Sequence[OutlookRow]) -> View:
    columns = {
        "Ante": [str(row.ante) for row in rows],
        "Blind": list(map(blind_text, rows)),
        "Target": list(map(target_text, rows)),
        "Chance": [chance_text(row.probability, exact=row.exact) for row in rows],
        "95% interval": [interval_of(row) or "" for row in rows],
        "Skip for": [row.tag or "" for row in rows],
    }
    columns = {header: cells for header, cells in columns.items() if any(cells)}
    left = [at for at, header in enumerate(columns) if header in ("Blind", "Skip for")]
    cells = [list(line) for line in zip(*columns.values(), strict=True)]
    remarks = [f"With {rows[-1].build}."] if rows[-1].build else []
    heading = f"{rows[0].deck}: {verdict(rows)}"
    return View(heading, list(columns), cells, [*remarks, *assumptions(rows)], left=left, labels=2)

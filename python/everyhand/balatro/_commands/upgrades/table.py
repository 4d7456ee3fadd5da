"""The table of `balatro upgrades`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from everyhand._base.wording import percent
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, left_out_remarks, rough_percent


@dataclass(frozen=True, slots=True)
class UpgradeRow:
    """One change. `low` and `high` are the 95% interval of an estimated `after`."""

    place: Int32
    kind: str
    change: str
    before: float
    after: float
    ratio: float | None
    exact: bool
    low: float | None
    high: float | None
    measure: str
    target: float | None
    deck: str
    build: str
    left_out: str | None


class UpgradeTable(RankedTable[UpgradeRow]):
    """A row for each change, best first. `table[0]` is the best."""

    _kind = "upgrades"
    _row_type = UpgradeRow

    def _views(self) -> Iterator[View]:
        return map(_view, runs(self, lambda row: row.place == 1))


def _view(rows: Sequence[UpgradeRow]) -> View:
    first, is_exact = rows[0], all(row.exact for row in rows)
    is_chance = first.measure == "chance"

    def shown(value: float) -> str:
        return (
            (percent if is_exact else rough_percent)(value)
            if is_chance
            else amount(value, int(value < 1_000))
        )

    def gain(row: UpgradeRow) -> str:
        if is_chance:
            return f"{100 * (row.after - row.before):+.1f}"
        return "" if row.ratio is None else f"{row.ratio - 1:+.1%}"

    measure = f"the chance of {amount(first.target or 0)}" if is_chance else "the mean best score"
    heading = f"{first.deck}: {measure} is {'about ' * (not is_exact)}{shown(first.before)}"
    headers = [
        "",
        "Change",
        "After" if is_exact else "Estimate",
        "Points" if is_chance else "Gain",
    ]
    cells = [[str(row.place), row.change, shown(row.after), gain(row)] for row in rows]
    remarks = [f"With {first.build}."] * bool(first.build)
    reaches = [row.high - row.after for row in rows if row.high is not None and row.high < inf]
    if reaches and not first.left_out:
        reach = sorted(reaches)[len(reaches) // 2]
        error = f"{100 * reach:.1f} points" if is_chance else shown(reach)
        remarks.append(f"An estimate is typically within {error}. All meet the same shuffles.")
        if close := sum(first.low is not None and (row.high or 0) >= first.low for row in rows[1:]):
            remarks.append(f"The first {close + 1} are too close to tell apart on this budget.")
    remarks += left_out_remarks(first.left_out)
    return View(heading, headers, cells, remarks, left=(1,), labels=2)

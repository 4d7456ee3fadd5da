"""The table of `balatro upgrades`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, isfinite

from everyhand._base.wording import marked
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, chance_text, left_out_remarks, mean_text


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
        if is_chance:
            return chance_text(value, exact=is_exact)
        return marked(mean_text(value), exact=is_exact)

    measure = f"the chance of {amount(first.target or 0)}" if is_chance else "the mean best score"
    headers = ["", "Change", "After" if is_exact else "Estimate", "Points" if is_chance else "Gain"]
    cells = [[str(row.place), row.change, shown(row.after), gain_text(row)] for row in rows]
    remarks = [f"With {first.build}."] if first.build else []
    remarks += left_out_remarks(first.left_out) or _accuracy_remarks(rows)
    heading = f"{first.deck}: {measure} is {shown(first.before)}"
    return View(heading, headers, cells, remarks, left=(1,), labels=2)


def gain_text(row: UpgradeRow) -> str:
    """Percentage points of a chance, or the share by which a mean grows."""
    if row.measure == "chance":
        return f"{100 * (row.after - row.before):+.1f}"
    if row.ratio is None or not isfinite(row.ratio):
        return ""
    return f"{row.ratio - 1:+,.1%}"


def _accuracy_remarks(rows: Sequence[UpgradeRow]) -> list[str]:
    best, *others = rows
    margins = [row.high - row.after for row in rows if row.high is not None and row.high < inf]
    if not margins:
        return []
    margin = sorted(margins)[len(margins) // 2]
    error = f"{100 * margin:.1f} points" if best.measure == "chance" else mean_text(margin)
    remarks = [f"An estimate is typically within {error}. All meet the same shuffles."]
    if best.low is not None and (close := [row for row in others if (row.high or 0) >= best.low]):
        remarks.append(f"The first {len(close) + 1} are too close to tell apart on this budget.")
    return remarks

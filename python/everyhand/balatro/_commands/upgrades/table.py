"""The table of `balatro upgrades`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf, isfinite
from typing import Any

from everyhand._base.wording import marked
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, chance_text, left_out_remarks, mean_text

MEASURES = {name: name for name in ("round", "mean", "chance")}
# The title for each `source`, in the order of the rows.
SECTIONS = {
    "pack": "In the open pack",
    "shop": "In the shop",
    "named": "Named to buy",
    "held": "Consumables that you hold",
    None: "Sales, and what is not on offer",
}
_LEAST_SHOWN = 0.0005
_SCORES = {"round": "a round's mean score", "mean": "the mean best score"}


@dataclass(frozen=True, slots=True)
class UpgradeRow:
    """One change. `after` is None if it has no figure, and `unmeasured` then says why."""

    place: Int32
    kind: str
    change: str
    before: float
    after: float | None
    ratio: float | None
    exact: bool
    low: float | None
    high: float | None
    measure: str
    target: float | None
    deck: str
    build: str
    left_out: str | None
    source: str | None
    price: float | None
    affordable: bool | None
    interest_lost: float | None
    unmeasured: str | None
    ratio_low: float | None
    ratio_high: float | None
    new_order: str | None
    before_exact: bool


def _add_offers(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
    of_offers = ("source", "price", "affordable", "interest_lost")
    of_figures = ("unmeasured", "ratio_low", "ratio_high", "new_order")
    unknown = dict.fromkeys((*of_offers, *of_figures), [None] * len(columns["place"]))
    return columns | unknown | {"before_exact": columns["exact"]}


class UpgradeTable(RankedTable[UpgradeRow]):
    """A row for each change: what is on offer, best first, and then the rest, best first."""

    _kind = "upgrades"
    _row_type = UpgradeRow
    _upgrades = (_add_offers,)

    def _views(self) -> Iterator[View]:
        for rows in runs(self, lambda row: row.place == 1):
            views = [_section(list(own)) for _, own in groupby(rows, lambda row: row.source)]
            if rows[0].source is None:
                views[0] = replace(views[0], title=_heading(rows[0]))
            else:
                yield View(_heading(rows[0]), [], [])
            views[-1] = replace(views[-1], remarks=[*views[-1].remarks, *_remarks(rows)])
            yield from views


def _shown(row: UpgradeRow, value: float, *, exact: bool) -> str:
    if row.measure == "chance":
        return chance_text(value, exact=exact)
    return marked(mean_text(value), exact=exact)


def _heading(row: UpgradeRow) -> str:
    measure = _SCORES.get(row.measure) or f"the chance of {amount(row.target or 0)}"
    return f"{row.deck}: {measure} is {_shown(row, row.before, exact=row.before_exact)}"


def _section(rows: Sequence[UpgradeRow]) -> View:
    columns = {
        "": [str(row.place) for row in rows],
        "Change": [row.change for row in rows],
        "Price": list(map(price_text, rows)),
        "Interest": list(map(interest_text, rows)),
        "After": [
            "" if row.after is None else _shown(row, row.after, exact=row.exact) for row in rows
        ],
        "Points" if rows[0].measure == "chance" else "Gain": list(map(gain_text, rows)),
        "Within": list(map(_margin_text, rows)),
    }
    if rows[0].measure == "round":
        # The gain says as much, and scores can be long.
        del columns["After"]
    columns = {header: cells for header, cells in columns.items() if any(cells)}
    cells = [list(line) for line in zip(*columns.values(), strict=True)]
    remarks = [f"{row.place}: {remark}" for row in rows for remark in row_remarks(row)]
    title = SECTIONS.get(rows[0].source, "")
    return View(title, list(columns), cells, remarks, left=(1,), labels=2)


def price_text(row: UpgradeRow) -> str:
    return "" if row.price is None or row.source != "shop" else f"${amount(row.price)}"


def interest_text(row: UpgradeRow) -> str:
    """What the next round pays less, or more after a sale."""
    if not row.interest_lost:
        return ""
    return f"{'-' if row.interest_lost > 0 else '+'}${amount(abs(row.interest_lost))}"


def is_visible(before: float, after: float, measure: str) -> bool:
    """Whether the gain or loss does not round to zero."""
    return abs(after - before) >= _LEAST_SHOWN * (1 if measure == "chance" else before)


def gain_text(row: UpgradeRow) -> str:
    """Percentage points of a chance, or the share by which a mean grows."""
    if row.after is None:
        return "not measured" if row.unmeasured else ""
    if row.after == row.before:
        return "none"
    if not is_visible(row.before, row.after, row.measure):
        return "almost none"
    if row.measure == "chance":
        return f"{100 * (row.after - row.before):+.1f}"
    if row.ratio is None or not isfinite(row.ratio):
        return ""
    return f"{row.ratio - 1:+,.1%}"


def _margin_text(row: UpgradeRow) -> str:
    if row.ratio is None or row.ratio_high is None or row.after == row.before:
        return ""
    return f"{max(row.ratio_high - row.ratio, 2 * _LEAST_SHOWN):,.1%}"


def row_remarks(row: UpgradeRow) -> list[str]:
    remarks = ["You cannot afford it."] if row.affordable is False else []
    if row.unmeasured:
        lead = "Not measured:" if row.after is None else "The figure misses"
        remarks.append(f"{lead} {row.unmeasured}.")
    if row.new_order:
        remarks.append(f"Put the jokers in this order: {row.new_order}.")
    return remarks


def _remarks(rows: Sequence[UpgradeRow]) -> list[str]:
    first = rows[0]
    remarks = [f"With {first.build}."] if first.build else []
    return remarks + (left_out_remarks(first.left_out) or _accuracy_remarks(rows))


def _accuracy_remarks(rows: Sequence[UpgradeRow]) -> list[str]:
    if rows[0].measure == "round":
        return ["Gains are estimates from the same shuffles, within the margin shown (95%)."]
    margins = [
        row.high - row.after
        for row in rows
        if row.after is not None and row.high is not None and row.high < inf
    ]
    if not margins:
        return []
    best, *others = (row for row in rows if row.source == rows[0].source)
    margin = sorted(margins)[len(margins) // 2]
    error = f"{100 * margin:.1f} points" if best.measure == "chance" else mean_text(margin)
    remarks = [f"An estimate is typically within {error}. All meet the same shuffles."]
    if best.low is not None and (close := [row for row in others if (row.high or 0) >= best.low]):
        remarks.append(f"The first {len(close) + 1} are too close to tell apart on this budget.")
    return remarks

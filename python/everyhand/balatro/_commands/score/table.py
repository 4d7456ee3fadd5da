"""The table of `balatro score`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everyhand._base.wording import percent
from everyhand._cards.category import title
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, faces, left_out_remarks


@dataclass(frozen=True, slots=True)
class PlayRow:
    """One play, with its cards and jokers from left to right. With luck, the figures are means."""

    place: Int32
    play: str
    held: str
    jokers: str
    category: str
    chips: float
    mult: float
    score: float
    least: float
    most: float
    exact: bool
    target: float | None
    probability: float | None
    steps: str | None
    outcomes: str | None
    left_out: str | None


class PlayTable(RankedTable[PlayRow]):
    """A row for each play, best first. `table[0]` is the best."""

    _kind = "plays"
    _row_type = PlayRow

    def _views(self) -> Iterator[View]:
        for rows in runs(self, lambda row: row.place == 1):
            yield _ranking(rows)
            if rows[0].steps:
                yield _steps(rows[0])


def _ranking(rows: Sequence[PlayRow]) -> View:
    best, has_luck = rows[0], any(row.least < row.most for row in rows)
    mean = " on average" * (best.least < best.most) + " (an estimate)" * (not best.exact)
    heading = f"{title(best.category)} for {amount(best.score)}{mean}: {best.play}"
    columns = {
        "": [str(row.place) for row in rows],
        "Play": [faces(row.play) for row in rows],
        "Hand": [title(row.category) for row in rows],
        "Chips": [amount(row.chips) for row in rows],
        "Mult": [amount(row.mult, 2) for row in rows],
        "Mean" if has_luck else "Score": ["~" * (not r.exact) + amount(r.score) for r in rows],
    }
    if has_luck:
        columns["Least"] = [amount(row.least) for row in rows]
        columns["Most"] = [amount(row.most) for row in rows]
    if best.target is not None:
        columns[f"Reaches {amount(best.target)}"] = list(map(_reaching, rows))
    remarks = [f"Held, left to right: {best.held}"] * bool(best.held)
    remarks += [f"Jokers, left to right: {best.jokers}"] * bool(best.jokers)
    remarks += left_out_remarks(best.left_out)
    cells = list(zip(*columns.values(), strict=True))
    return View(heading, list(columns), cells, remarks, left=(1, 2), labels=2)


def _reaching(row: PlayRow) -> str:
    chance = row.probability or 0
    return percent(chance) if row.exact else f"~{chance:.1%}"


def _steps(row: PlayRow) -> View:
    cells = [
        [step["source"], step["effect"], amount(step["chips"]), amount(step["mult"], 2)]
        for step in json.loads(row.steps or "[]")
    ]
    total = f"{cells[-1][2]} x {cells[-1][3]} = {amount(row.least)}"
    remark = f"{total}, if every roll goes badly." if row.least < row.most else total
    return View("Step by step", ["From", "Effect", "Chips", "Mult"], cells, [remark], left=(0, 1))

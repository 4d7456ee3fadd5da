"""The table of `balatro score`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everyhand._base.wording import marked
from everyhand._cards.category import title
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, chance_text, faces, left_out_remarks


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
    columns = {
        "": [str(row.place) for row in rows],
        "Play": [faces(row.play) for row in rows],
        "Hand": [title(row.category) for row in rows],
        "Chips": [amount(row.chips) for row in rows],
        "Mult": [amount(row.mult, 2) for row in rows],
        "Mean" if has_luck else "Score": [marked(amount(r.score), exact=r.exact) for r in rows],
    }
    if has_luck:
        columns["Least"] = [amount(row.least) for row in rows]
        columns["Most"] = [amount(row.most) for row in rows]
    if best.target is not None:
        columns[f"Reaches {amount(best.target)}"] = [
            chance_text(row.probability or 0, exact=row.exact) for row in rows
        ]
    cells = list(zip(*columns.values(), strict=True))
    return View(_heading(best), list(columns), cells, _remarks(best), left=(1, 2), labels=2)


def _heading(best: PlayRow) -> str:
    score = amount(best.score)
    if best.least < best.most:
        score += " on average"
    if not best.exact:
        score += " (an estimate)"
    return f"{title(best.category)} for {score}: {best.play}"


def _remarks(best: PlayRow) -> list[str]:
    remarks = []
    if best.held:
        remarks.append(f"Held, left to right: {best.held}")
    if best.jokers:
        remarks.append(f"Jokers, left to right: {best.jokers}")
    return remarks + left_out_remarks(best.left_out)


def _steps(row: PlayRow) -> View:
    cells = [
        [step["source"], step["effect"], amount(step["chips"]), amount(step["mult"], 2)]
        for step in json.loads(row.steps or "[]")
    ]
    total = f"{cells[-1][2]} x {cells[-1][3]} = {amount(row.least)}"
    remark = f"{total}, if every roll goes badly." if row.least < row.most else total
    return View("Step by step", ["From", "Effect", "Chips", "Mult"], cells, [remark], left=(0, 1))

"""The table of `balatro blind`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everyhand._base.wording import counted, marked
from everyhand._cards.category import title
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import (
    amount,
    chance_text,
    faces,
    interval_text,
    left_out_remarks,
)

_NEARLY_SURE = 0.95


@dataclass(frozen=True, slots=True)
class MoveRow:
    """One move. Before the deal there is one row, whose `action` is None."""

    choice: Int32
    action: str | None
    cards: str
    probability: float
    exact: bool
    low: float | None
    high: float | None
    games: int | None
    tied: bool
    face_down: Int32
    held: str
    category: str | None
    score: float | None
    target: float
    hands: Int32
    discards: Int32
    deck: str
    build: str
    left_out: str | None


class MoveTable(RankedTable[MoveRow]):
    """A row for each move, best first. `table[0]` is the advice."""

    _kind = "moves"
    _row_type = MoveRow

    def _views(self) -> Iterator[View]:
        for rows in runs(self, lambda row: row.choice == 1):
            yield _advice(rows[0])
            if rows[1:]:
                yield _alternatives(rows)


def _move(row: MoveRow, cards: str) -> str:
    parts = [cards] if cards else []
    if row.face_down:
        parts.append(counted(row.face_down, "face-down card"))
    return f"{(row.action or '').title()} {' and '.join(parts)}"


def _advice(row: MoveRow) -> View:
    target = f"{amount(row.target)} more" if row.action else amount(row.target)
    left = f"{counted(row.hands, 'hand')} and {counted(row.discards, 'discard')}"
    lines = [f"Chance of {target} in {left}: {_chance_and_accuracy(row)}."]
    if row.score is not None:
        lines.append(_score_sentence(row, row.score))
    if row.action is None and row.build:
        lines.append(f"With {row.build}.")
    if row.games and not row.left_out and row.probability < _NEARLY_SURE:
        lines.append(
            "This is a floor: asking before every move wins more often than these games do."
        )
    return View(_heading(row), [], [], [*lines, *left_out_remarks(row.left_out)])


def _heading(row: MoveRow) -> str:
    if row.action is None:
        return f"{row.deck}: before the deal"
    move = _move(row, row.cards)
    return f"{move}, keeping {faces(row.held)}" if row.held else move


def _chance_and_accuracy(row: MoveRow) -> str:
    chance = chance_text(row.probability, exact=row.exact)
    if row.exact:
        return f"exactly {chance}"
    games = "" if row.games is None else f" from {row.games:,} games"
    if row.left_out:
        return f"{chance} (estimated{games}, leaving out what is named below)"
    return f"{chance} (estimated{games}, 95% interval {interval_text(row.low, row.high)})"


def _score_sentence(row: MoveRow, score: float) -> str:
    if row.action == "play":
        return f"This {title(row.category or 'play')} is expected to score {amount(score)}."
    hand = "next" if row.action else "first"
    return f"The best play of the {hand} hand averages about {amount(score, 0)}."


def _alternatives(rows: Sequence[MoveRow]) -> View:
    headers = ["", "Move", "Chance" if rows[0].exact else "Estimate", "Score"]
    cells = [
        [
            str(row.choice),
            _move(row, faces(row.cards)),
            chance_text(row.probability, exact=row.exact),
            _score_cell(row),
        ]
        for row in rows
    ]
    if any(row.tied for row in rows):
        tie = "as good" if rows[0].games is None else "too close to tell"
        headers.append("")
        for line, row in zip(cells, rows, strict=True):
            line.append(tie if row.tied else "")
    return View("The best moves", headers, cells, left=(1, 4), labels=2)


def _score_cell(row: MoveRow) -> str:
    """A play's own score, or after a discard the next hand's mean."""
    if row.score is None:
        return ""
    if row.action == "play":
        return amount(row.score)
    return marked(amount(row.score, 0), exact=False)

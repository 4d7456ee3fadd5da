"""The table of `balatro blind`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from everyhand._base.wording import counted, marked
from everyhand._cards.category import title
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._commands.blind.worth import dollars_text
from everyhand.balatro._consumables import use_in_words
from everyhand.balatro._wording import (
    amount,
    chance_text,
    faces,
    interval_text,
    left_out_remarks,
)


@dataclass(frozen=True, slots=True)
class MoveRow:
    """One move. Before the deal, the row that uses no consumable has None for its `action`."""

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
    worth: float | None
    worth_exact: bool | None
    hands_left: float | None
    gains: str | None
    consumable: str | None


def _add_worth_and_consumable(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
    unknown = [None] * len(columns["choice"])
    added = ("worth", "worth_exact", "hands_left", "gains", "consumable")
    return columns | dict.fromkeys(added, unknown)


class MoveTable(RankedTable[MoveRow]):
    """A row for each move, best first. `table[0]` is the advice."""

    _kind = "moves"
    _row_type = MoveRow
    _upgrades = (_add_worth_and_consumable,)

    def _views(self) -> Iterator[View]:
        for rows in runs(self, lambda row: row.choice == 1):
            yield _advice(rows[0])
            if rows[1:]:
                yield _alternatives(rows)


def _move(row: MoveRow, cards: str) -> str:
    if row.action is None:
        return "Use nothing"
    if row.consumable:
        return use_in_words(row.consumable, cards.split())
    parts = [cards] if cards else []
    if row.face_down:
        parts.append(counted(row.face_down, "face-down card"))
    return f"{row.action.title()} {' and '.join(parts)}"


def _advice(row: MoveRow) -> View:
    target = f"{amount(row.target)} more" if row.action else amount(row.target)
    left = f"{counted(row.hands, 'hand')} and {counted(row.discards, 'discard')}"
    lines = [f"Chance of {target} in {left}: {_chance_and_accuracy(row)}."]
    if row.score is not None:
        lines.append(_score_sentence(row, row.score))
    if row.action is None and row.build:
        lines.append(f"With {row.build}.")
    return View(_heading(row), [], [], [*lines, *_winnings(row), *left_out_remarks(row.left_out)])


def leaves_something(row: MoveRow) -> bool:
    """Whether a win leaves anything that does not round to nothing."""
    return _leaves_hands(row) or _has_gains(row)


def _leaves_hands(row: MoveRow) -> bool:
    return round(row.hands_left or 0, 1) > 0


def _has_gains(row: MoveRow) -> bool:
    return row.gains not in (None, dollars_text(0, exact=bool(row.worth_exact)))


def _winnings(row: MoveRow) -> list[str]:
    if not _leaves_hands(row):
        return [f"A win brings {row.gains}."] if _has_gains(row) else []
    left = row.hands_left or 0
    hands = counted(round(left), "hand") if row.worth_exact else f"~{left:.1f} hands"
    return [f"A win leaves {hands}: {row.gains}." if _has_gains(row) else f"A win leaves {hands}."]


def _heading(row: MoveRow) -> str:
    if row.action is None:
        return f"{row.deck}: before the deal"
    move = _move(row, row.cards)
    return f"{move}, keeping {faces(row.held)}" if row.held and not row.consumable else move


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
    columns = {
        "": [str(row.choice) for row in rows],
        "Move": [_move(row, faces(row.cards)) for row in rows],
        "Chance": [chance_text(row.probability, exact=row.exact) for row in rows],
        "Score": list(map(_score_cell, rows)),
    }
    if any(round(row.worth or 0, 1) for row in rows):
        columns["Worth"] = list(map(_worth_cell, rows))
    left = [1]
    if any(remarks := list(map(_remark, rows))):
        left.append(len(columns))
        columns["Gains" if any(map(_has_more_than_money, rows)) else " "] = remarks
    cells = [list(line) for line in zip(*columns.values(), strict=True)]
    return View("The best moves", list(map(str.strip, columns)), cells, left=left, labels=2)


def _worth_cell(row: MoveRow) -> str:
    return "" if row.worth is None else dollars_text(row.worth, exact=bool(row.worth_exact))


def _has_more_than_money(row: MoveRow) -> bool:
    """Where a win leaves only money, the worth has said it all."""
    return bool(row.gains) and row.gains != _worth_cell(row)


def _remark(row: MoveRow) -> str:
    remarks = [str(row.gains)] if _has_more_than_money(row) else []
    if row.tied:
        is_exact = row.games is None and row.worth_exact is not False
        remarks.append("as good" if is_exact else "too close to tell")
    return "; ".join(remarks)


def _score_cell(row: MoveRow) -> str:
    """A play's own score, or after a discard the next hand's mean."""
    if row.score is None:
        return ""
    if row.action == "play":
        return amount(row.score)
    return marked(amount(row.score, 0), exact=False)

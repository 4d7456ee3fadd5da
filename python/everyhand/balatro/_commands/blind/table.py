"""The table of `balatro blind`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everyhand._base.wording import counted, percent
from everyhand._cards.category import title
from everyhand._tables.columns import Int32
from everyhand._tables.table import RankedTable, runs
from everyhand._tables.view import View
from everyhand.balatro._wording import amount, faces, left_out_remarks, rough_percent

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
    parts = filter(None, [cards, counted(row.face_down, "face-down card") * bool(row.face_down)])
    return f"{(row.action or '').title()} {' and '.join(parts)}"


def _chance(row: MoveRow) -> str:
    return percent(row.probability) if row.exact else rough_percent(row.probability)


def _advice(row: MoveRow) -> View:
    left = f"{counted(row.hands, 'hand')} and {counted(row.discards, 'discard')}"
    chance = f"exactly {_chance(row)}"
    if row.left_out and not row.exact:
        games = "" if row.games is None else f" from {row.games:,} games"
        chance = f"{_chance(row)} (estimated{games}, leaving out what is named below)"
    elif row.low is not None and row.high is not None:
        ends = dict.fromkeys(map(rough_percent, (row.low, row.high)))
        interval = f", 95% interval {' to '.join(ends)}" * (len(ends) > 1)
        chance = f"{_chance(row)} (estimated from {row.games:,} games{interval})"
    lines = [f"Chance of {amount(row.target)}{' more' * bool(row.action)} in {left}: {chance}."]
    if row.action is None:
        heading = f"{row.deck}: before the deal"
    else:
        heading = _move(row, row.cards) + f", keeping {faces(row.held)}" * bool(row.held)
    if row.score is not None and row.action == "play":
        lines.append(
            f"This {title(row.category or 'play')} is expected to score {amount(row.score)}."
        )
    elif row.score is not None:
        hand = "next" if row.action else "first"
        lines.append(f"The best play of the {hand} hand averages about {amount(row.score, 0)}.")
    lines += [f"With {row.build}."] * (row.action is None and bool(row.build))
    if row.games and not row.left_out and row.probability < _NEARLY_SURE:
        lines.append(
            "This is a floor: asking before every move wins more often than these games do."
        )
    return View(heading, [], [], [*lines, *left_out_remarks(row.left_out)])


def _alternatives(rows: Sequence[MoveRow]) -> View:
    is_exact = rows[0].exact
    tie = "as good" if rows[0].games is None else "too close to tell"
    cells = [
        [
            str(row.choice),
            _move(row, faces(row.cards)),
            _chance(row),
            ""
            if row.score is None
            else amount(row.score)
            if row.action == "play"
            else f"~{amount(row.score, 0)}",
            tie * row.tied,
        ]
        for row in rows
    ]
    headers = ["", "Move", "Chance" if is_exact else "Estimate", "Score", ""]
    columns = len(headers) - (not any(row.tied for row in rows))
    return View(
        "The best moves", headers[:columns], [row[:columns] for row in cells], left=(1, 4), labels=2
    )

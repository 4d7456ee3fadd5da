"""A strategy chart as a grid of cells, and as people read it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._commands.odds.rows import Answer
from everyhand._commands.odds.view import answer_text, labels
from everyhand._commands.solve.ordering import natural
from everyhand._commands.solve.rows import ChartRow, labels_of
from everyhand._commands.solve.view import chance, figure, strategy_lines, subject
from everyhand._tables.view import GAP, View

Key = tuple[Answer, ...]

MIXED = "* Best most often, but not for every hand in the cell."
_ALWAYS = 1 - 1e-9
_WIDEST_GRID = 40
# About so many letters fit beside the labels, in a terminal of the usual width.
_LETTERS_ACROSS = 66


class Grid(NamedTuple):
    """The last question runs across, and the others down. A lone question runs down."""

    down: list[Key]
    across: list[Key]
    # By the answers of a cell: the row of the option that is best most often.
    best: dict[Key, ChartRow]
    # The labels of the questions that run down, and of any that runs across.
    down_names: list[str]
    across_name: str
    # Those that are best somewhere.
    options: list[str]

    @classmethod
    def of(cls, rows: Sequence[ChartRow]) -> "Grid":
        best = {
            key: max(cell, key=lambda row: row.best_share) for key, cell in _cells(rows).items()
        }
        names = labels(rows[0])[0]
        cut = max(1, len(names) - 1)
        down, across = _sorted({key[:cut] for key in best}), _sorted({key[cut:] for key in best})
        taken = {row.option for row in best.values()}
        options = list(dict.fromkeys(row.option for row in rows if row.option in taken))
        return cls(down, across, best, names[:cut], "".join(names[cut:]), options)

    def check_size(self, most_lines: int, most_columns: int) -> None:
        if len(self.down) > most_lines or len(self.across) > most_columns:
            raise InputError(
                f"a chart of {len(self.down):,} by {len(self.across):,} cells is too large to "
                "draw; split it by questions with fewer answers"
            )

    def marks(self, room: int) -> dict[str, str]:
        """Each option in full if they all fit, or else by as few letters as tell it apart."""
        marks = {option: option for option in self.options}
        if (longest := max(map(len, marks))) <= room:
            return marks
        for length in range(longest, 0, -1):
            starts = {option: option[:length].capitalize() for option in self.options}
            shared = Counter(starts.values())
            # The start of a number would read as another number.
            marks |= {o: s for o, s in starts.items() if shared[s] == 1 and s[:1].isalpha()}
        return marks


def _cells(rows: Sequence[ChartRow]) -> dict[Key, list[ChartRow]]:
    cells: dict[Key, list[ChartRow]] = {}
    for row in rows:
        cells.setdefault(labels_of(row), []).append(row)
    return cells


def _sorted(keys: set[Key]) -> list[Key]:
    return sorted(keys, key=lambda key: list(map(natural, key)))


def is_mixed(row: ChartRow) -> bool:
    return row.best_share < _ALWAYS


def chart_title(row: ChartRow) -> str:
    return f"{subject(row)}: the best {row.choice_name}"


def chart_view(rows: Sequence[ChartRow]) -> View:
    first, grid = rows[0], Grid.of(rows)
    remarks = [*labels(first)[1], *strategy_lines(first)]
    if not grid.across_name or len(grid.across) > _WIDEST_GRID:
        return _listed(rows, remarks)

    marks = grid.marks(_LETTERS_ACROSS // len(grid.across) - GAP - 1)

    def text(row: ChartRow | None) -> str:
        if row is None:
            return ""
        return marks[row.option] + ("*" if is_mixed(row) else "")

    if short := [f"{mark}: {option}" for option, mark in marks.items() if mark != option]:
        remarks.insert(0, ", ".join(short))
    if any(map(is_mixed, grid.best.values())):
        remarks.append(MIXED)
    lines = [
        [*map(answer_text, down), *(text(grid.best.get(down + across)) for across in grid.across)]
        for down in grid.down
    ]
    headers = [*grid.down_names, *(answer_text(answer) for [answer] in grid.across)]
    title = f"{chart_title(first)}, with {grid.across_name} across"
    return View(
        title, headers, lines, remarks, left=range(len(headers)), labels=len(grid.down_names)
    )


def _listed(rows: Sequence[ChartRow], remarks: list[str]) -> View:
    """A line for each cell, with the mean of each option."""
    names, options = labels(rows[0])[0], list(dict.fromkeys(row.option for row in rows))
    lines = []
    for key, cell in _cells(rows).items():
        best = max(cell, key=lambda row: row.best_share)
        means = {row.option: figure(row.mean) for row in cell}
        how_often = [best.option, chance(best.best_share), figure(best.arises)]
        lines.append([*map(answer_text, key), *how_often, *(means.get(o, "") for o in options)])
    return View(
        chart_title(rows[0]),
        [*names, "Best", "Best in", "Times a game", *(f"Mean of {o}" for o in options)],
        lines,
        remarks,
        left=range(len(names) + 1),
        labels=max(1, len(names)),
    )

"""A table as people read it: a title, rounded figures and remarks."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

GAP = 2
# The header over the categories, by the `measure` column.
MEASURES = {"best": "Best hand", "contains": "Contains"}


@dataclass(frozen=True)
class View:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    remarks: Sequence[str] = ()
    # Rows with nothing in them, to be shown faintly.
    faint: Collection[int] = ()
    # Columns of words, set to the left.
    left: Collection[int] = (0,)
    # How many of the first columns name a row.
    labels: int = 1

    def widths(self) -> list[int]:
        return [max(map(len, column)) for column in zip(self.headers, *self.rows, strict=True)]

    def panels(self, width: int) -> Iterator[list[int]]:
        """Groups of columns that fit `width`, each led by the labels, so that no figure is cut."""
        widths, panel = self.widths(), list(range(self.labels))
        for column in range(self.labels, len(widths)):
            needed = sum(widths[index] + GAP for index in panel) + widths[column]
            if panel[self.labels :] and needed > width:
                yield panel
                panel = panel[: self.labels]
            panel.append(column)
        yield panel

    def line(self, cells: Sequence[str], columns: Sequence[int], widths: Sequence[int]) -> str:
        aligned = (f"{cells[i]:{'<' if i in self.left else '>'}{widths[i]}}" for i in columns)
        return (" " * GAP).join(aligned).rstrip()

    def text(self) -> str:
        widths = self.widths()
        lines = (
            self.line(cells, range(len(widths)), widths) for cells in (self.headers, *self.rows)
        )
        return "\n".join(filter(None, [self.title, *lines, *self.remarks]))

    def html(self) -> str:
        from html import escape

        def row(tag: str, cells: Sequence[str]) -> str:
            sides = ("left" if index in self.left else "right" for index in range(len(cells)))
            return "".join(
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for side, cell in zip(sides, cells, strict=True)
            )

        body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in self.rows)
        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead><tr>{row('th', self.headers)}</tr></thead><tbody>{body}</tbody></table>"
            + "".join(f"<p>{escape(remark)}</p>" for remark in self.remarks)
        )


def percent(part: float, whole: float = 1) -> str:
    """Rounded, but never to a 0% or a 100% that is not exact."""
    if part == 0 or part == whole:
        return "100%" if part else "0%"
    value = 100 * part / whole
    if value >= 99.99995:
        return ">99.9999%"
    if value < 1e-6:
        return f"{value:.1e}%"
    return f"{value:.{max(4, 1 - math.floor(math.log10(value)))}f}%"


def one_in(part: float, whole: float = 1) -> str:
    if part == 0:
        return "-"
    odds = whole / part
    return f"{odds:.2f}" if odds < 99.995 else f"{odds:,.0f}" if odds < 1e10 else f"{odds:.2e}"


def times(ratio: float | None, after: float) -> str:
    """A change as a factor, never rounded to 1. `ratio` is None where the odds were zero."""
    if ratio is None:
        return "new" if after else ""
    if ratio in (0, 1):
        return "same" if ratio else "gone"
    if not 0.001 <= ratio < 1e6:
        return f"x{ratio:.1e}"
    if ratio >= 100:
        return f"x{ratio:,.0f}"
    places = max(2 - math.floor(math.log10(ratio)), -math.floor(math.log10(abs(ratio - 1))))
    return f"x{ratio:.{places}f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def harmless(text: str) -> str:
    """Users' text without the control codes that a terminal would obey."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)

"""Says what the words of the questions matched, so that a misreading shows beside its answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import counted, either
from everyhand._questions.forms import Forms
from everyhand._questions.values import BLANK, Column


class WordMatches:
    """A line for each word, in the order in which they were met."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._size = len(forms.job.pile) + len(forms.job.placed)
        self.lines: dict[str, str] = {}
        self.shows_pooling = True

    @contextmanager
    def aside(self) -> Iterator[dict[str, str]]:
        """Gives the lines of the words that are read meanwhile, which are not shown."""
        shown, self.lines = self.lines, {}
        try:
            yield self.lines
        finally:
            self.lines = shown

    @property
    def notes(self) -> list[Note]:
        return [Note(line, NoteKind.MATCH) for line in self.lines.values()]

    def cards_passing(self, test: Column) -> int:
        """As printed, and in any part of the deal."""
        passing = (kind for kind in self._forms.kinds if any(test.cells[f] for f in kind.forms))
        return sum(len(kind.positions) for kind in passing)

    def add_test(self, text: str, test: Column, source: str = "") -> None:
        line = f"{self.cards_passing(test):,} of {counted(self._size, 'card')}"
        if test.mentions and max(test.mentions) > 1:
            kinds = self._forms.kinds
            mentions = sum(test.mentions[kind.forms[0]] * len(kind.positions) for kind in kinds)
            line += f" with {mentions:,} mentions"
        self._add(text, f"{line}, by {source}" if source else line)

    def add_attribute(self, text: str, column: Column) -> None:
        """A built-in attribute that every card has goes without saying."""
        cells = [column.cells[kind.forms[0]] for kind in self._forms.kinds for _ in kind.positions]
        present = [cell for cell in cells if cell is not None and cell is not BLANK]
        is_usual = column.text is None and column.attribute in ("rank", "suit", "colour", "name")
        if is_usual and len(present) == len(cells):
            return
        if column.type == "number" and present:
            values = f"from {_number(min(present))} to {_number(max(present))}"
        else:
            values = counted(len(set(column.text.values if column.text else present)), "value")
        self._add(text, f"{values}, on {len(present):,} of {counted(self._size, 'card')}")

    def add_measure(self, text: str, mask: int) -> None:
        """`mask` has the forms that the measure looks at."""
        names = [name for name, forms in self._forms.parts.items() if mask & forms]
        if len(names) > 1 and self.shows_pooling:
            self._add(text, f"pools {either(names, 'and')}")

    def _add(self, text: str, line: str) -> None:
        self.lines.setdefault(text.lower(), f"{text}: {line}")


def _number(number: float) -> str:
    return f"{float(number):,.10g}"

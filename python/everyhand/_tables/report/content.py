"""Puts a report together from a table's views, its picture and its columns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from everyhand import _core
from everyhand._base.errors import Error, require
from everyhand._base.notes import NoteKind, kind_of, matched_words
from everyhand._base.wording import harmless
from everyhand._cards.deck import Deck
from everyhand._tables.report import inputs
from everyhand._tables.report.blocks import (
    Block,
    Code,
    Facts,
    Paragraph,
    Plot,
    Report,
    Section,
    with_texts,
)
from everyhand._tables.report.commands import command_line, without_folders
from everyhand._tables.view import Brief, View

if TYPE_CHECKING:
    from everyhand._tables.table import Table

_MOST_VIEWS = 200
_HEADINGS = {
    "count": "Hand frequencies",
    "count_estimate": "Hand frequencies",
    "estimate": "Odds",
    "matches": "Matching draws",
    "game": "Par sheet",
    "holds": "What to hold",
    "chart": "Strategy chart",
    "options": "Best choice",
    "discard": "Discard odds",
    "edits": "Changes to the deck",
    "equity": "Hold'em equity",
    "hand": "Hold'em hand",
    "outs": "Hold'em outs",
    "match": "Hold'em match",
    "starting_hands": "Hold'em starting hands",
    "plays": "Balatro plays",
    "scores": "Balatro scores",
    "moves": "Balatro blind",
    "upgrades": "Balatro upgrades",
    "outlook": "Balatro outlook",
}
# These hold no odds, so they are neither exact nor estimated.
_LISTS = ("deck", "sweep", "matches")
# The views, or the section on what was asked, say these; or they are about another file.
_UNSAID = (NoteKind.READING, NoteKind.MATCH, NoteKind.IN_VIEW, NoteKind.NULL_COUNTS)


def report_of(table: "Table[Any]", arguments: Sequence[str] | None, deck: Deck | None) -> Report:
    """`arguments` are those of the command, and `deck` is for a table that lists no cards."""
    views, jobs = _first_views(table), inputs.jobs_of(table)
    own = table._brief() if len(jobs) == 1 else table._brief_of_several()
    brief = own or _plain_brief(views, len(jobs))
    private = without_folders(arguments or ())
    if arguments is None:
        arguments = brief.arguments
    said = {remark for view in (*views, *brief.appendices) for remark in view.remarks}
    notes = (note for note in table.notes if kind_of(note) not in _UNSAID)
    remarks = [Paragraph(note) for note in notes if note not in said]
    matched = matched_words(table.notes)
    sections = [
        Section("Results", [*views, *remarks]),
        Section("Chart", _chart(table, private)),
        *(Section(view.title, [replace(view, title="")]) for view in brief.appendices),
        Section("What was asked", list(inputs.question_blocks(jobs, matched))),
        Section("Cards", [] if table._kind == "deck" else list(inputs.deck_blocks(jobs, deck))),
        Section("Rules", list(inputs.rule_blocks(jobs))),
        Section("How it was worked out", list(_method(table, views, arguments))),
    ]
    heading = brief.heading or _HEADINGS.get(table._kind, table._kind.capitalize())
    subject = jobs[0].deck if table._kind == "deck" and len(jobs) == 1 else inputs.subject(jobs)
    report = Report(
        title=f"{heading}: {subject}" if subject else heading,
        answer=brief.answer,
        byline=" · ".join(filter(None, [_accuracy(table), f"everyhand {_core.VERSION}"])),
        figures=brief.figures,
        sections=[section for section in sections if section.blocks],
    )
    return with_texts(report, lambda text: _printable(private(text)))


def _printable(text: str) -> str:
    return "\n".join(map(harmless, text.expandtabs(4).replace("\r\n", "\n").split("\n")))


def _first_views(table: "Table[Any]") -> list[View]:
    views = iter(table._views())
    first = list(islice(views, _MOST_VIEWS))
    if next(views, None):
        remark = f"A report shows {_MOST_VIEWS} tables. A saved table has all {len(table):,} rows."
        first.append(View("", [], [], [remark]))
    return first


def _plain_brief(views: Sequence[View], jobs: int) -> Brief:
    """Most views give the answer in their title, and in their remarks if they have no columns."""
    if not views:
        return Brief("The table has no rows.")
    if jobs > 1:
        return Brief(f"These are the results for {jobs:,} different decks, rules or questions.")
    first = views[0]
    remarks = [] if first.headers else first.remarks[:1]
    return Brief(" ".join([f"{first.title.removesuffix('.')}.", *remarks]))


def _chart(table: "Table[Any]", private: Callable[[str], str]) -> list[Block]:
    plot = getattr(table, "plot", None)
    if plot is None or not table:
        return []
    try:
        require("matplotlib", "plot")
        picture = plot()
    except Error as error:
        return [Paragraph(f"The chart is left out: {error.worded()}.")]
    from matplotlib.text import Text

    for label in picture.findobj(Text):
        label.set_text(private(label.get_text()))
    return [Plot(picture)]


def _accuracy(table: "Table[Any]") -> str:
    if table._kind in _LISTS or not table:
        return ""
    rows = {inputs.cell(row, "exact") for row in table}
    if False not in rows:
        return "Exact"
    return "Partly estimated" if True in rows else "Estimated"


def _accuracy_in_full(table: "Table[Any]", views: Sequence[View]) -> str:
    marked = "Figures marked ~ are estimates."
    if any(inputs.cell(row, "exact") is False for row in table):
        return f"{_accuracy(table)}. {marked} Any interval is a 95% interval."
    exact = "Exact. Every case is taken into account, and figures are rounded only to be shown."
    cells = (cell for view in views for line in view.rows for cell in line)
    return f"{exact} {marked}" if any(cell.startswith("~") for cell in cells) else exact


def _method(
    table: "Table[Any]", views: Sequence[View], arguments: Sequence[str] | None
) -> Iterator[Block]:
    facts = {
        "Accuracy": _accuracy(table) and _accuracy_in_full(table, views),
        "Method": table.method,
        "Seed": _only_value(table, "seed"),
        "Fingerprint": _only_value(table, "job"),
        "Software": f"everyhand {_core.VERSION}",
    }
    yield Facts("", [(name, value) for name, value in facts.items() if value])
    if arguments:
        yield Paragraph("This command repeats it, in a folder that has any files that it names:")
        yield Code(command_line(arguments))


def _only_value(table: "Table[Any]", column: str) -> str:
    values = {inputs.cell(row, column) for row in table}
    return str(values.pop()) if len(values) == 1 and None not in values else ""

"""Where a command's table goes: to the screen, a Parquet file, a picture and a report."""

import sys
import warnings
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from everyhand._base.errors import Fix, InputError
from everyhand._base.files import FilePath, as_path, check_writable
from everyhand._base.notes import NoteKind, kind_of
from everyhand._base.targets import check_outside_datasets
from everyhand._base.values import choose
from everyhand._tables.table import Table, write_picture
from everyhand._tables.targets import check_table_target, checked_picture
from everyhand._tables.text import WRITERS, Columns
from everyhand._terminal.options import OUTPUT, option, option_group
from everyhand._terminal.screen import print_views, say

if TYPE_CHECKING:
    from everyhand._cards.deck import Deck


@option_group
class OverwriteOption:
    overwrite: Annotated[
        bool, option(OUTPUT, "Replace a file even if that loses something.", "--overwrite")
    ] = False


@option_group
class OutputOptions(OverwriteOption):
    format: Annotated[
        str, option(OUTPUT, "table (default), json, csv or markdown.", "--format", metavar="NAME")
    ] = "table"
    report_file: Annotated[
        str | None,
        option(OUTPUT, "Write a report to hand over: .html or .md.", "--report", metavar="FILE"),
    ] = None

    def __post_init__(self) -> None:
        names = {name: name for name in ("table", *WRITERS)}
        self.format = choose("format", self.format, names)
        if self.report_file is not None:
            # The chart needs it, and a quick import of pyarrow would leave it out.
            import numpy  # noqa: F401

            from everyhand._tables.report.files import checked_report

            checked_report(self.report_file, overwrite=self.overwrite)

    def write_report(self, table: Table[Any], deck: "Deck | None" = None) -> list[str]:
        """Returns a note, if there was a report to write."""
        if self.report_file is None:
            return []
        from everyhand._tables.report.files import write_report

        write_report(table, self.report_file, sys.argv[1:], deck, overwrite=self.overwrite)
        return [f"Wrote {self.report_file}"]

    def print(self, table: Table[Any]) -> None:
        if self.format == "table":
            print_views(table._titled_views())
        else:
            self.print_columns(table._columns())
        sys.stdout.flush()

    def print_columns(self, columns: Columns) -> None:
        # Programs read these, so the encoding must not depend on the terminal.
        sys.stdout.flush()
        sys.stdout.buffer.write(WRITERS[self.format](columns).encode(errors="replace"))

    def deliver(
        self,
        table: Table[Any],
        write: Callable[[], list[str]] = list,
        *,
        skip: Collection[str] = (),
        deck: "Deck | None" = None,
    ) -> None:
        """Writes the files, then prints the table, its notes, and the files.

        `skip` has the notes that the user has seen already. Notes on how a file was read are
        left to `everyhand deck`. A report shows `deck` if the rows do not list their cards.
        """
        # A full disk must not cost the printed table, nor a closed pipe the files.
        try:
            written = write() + self._write(table) + self.write_report(table, deck)
        finally:
            self.print(table)
        unsaid = {NoteKind.READING}
        if self.format == "table":
            unsaid |= {NoteKind.MATCH, NoteKind.IN_VIEW}
        if not written:
            unsaid.add(NoteKind.NULL_COUNTS)
        remarks = (note for note in table.notes if kind_of(note) not in unsaid)
        for note in [*(note for note in remarks if note not in skip), *written]:
            say(note)

    def _write(self, table: Table[Any]) -> list[str]:
        return []


@option_group
class PlotOption(OverwriteOption):
    plot: Annotated[
        str | None, option(OUTPUT, "Draw the table in a .png or .svg file.", metavar="FILE")
    ] = None

    def check(self) -> None:
        """Fails before the work, as `draw` would after it."""
        if self.plot is not None:
            checked_picture(self.plot, overwrite=self.overwrite)

    def check_drawable(self, table: Table[Any]) -> None:
        if self.plot is not None and not hasattr(table, "plot"):
            raise InputError(
                f"a table of kind {table._kind} has no picture", Fix("leave out {}", "plot")
            )

    def draw(self, table: Any) -> list[str]:
        """Returns a note, if there was a picture to write."""
        if self.plot is None:
            return []
        with warnings.catch_warnings():
            # Matplotlib warns of every letter in a deck's name that its font lacks.
            warnings.simplefilter("ignore", UserWarning)
            write_picture(table.plot(), checked_picture(self.plot, overwrite=self.overwrite))
        return [f"Wrote {self.plot}"]


@option_group
class SaveOptions(OutputOptions):
    out: Annotated[
        str | None, option(OUTPUT, "Save the table as a Parquet file.", metavar="FILE")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.out is not None:
            check_outside_datasets(checked_target("--out", self.out, ".parquet"))

    def check_for(self, kind: type[Table[Any]]) -> None:
        """Fails before the work, as saving a table of this kind would after it."""
        if self.out is not None:
            check_saving(as_path(self.out), kind, overwrite=self.overwrite)

    def _write(self, table: Table[Any]) -> list[str]:
        return save(table, self.out, overwrite=self.overwrite)


@option_group
class SaveAndPlotOptions(PlotOption, SaveOptions):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.check()

    def _write(self, table: Table[Any]) -> list[str]:
        return super()._write(table) + self.draw(table)


def check_saving(path: Path, kind: type[Table[Any]], *, overwrite: bool) -> None:
    if path.exists():
        import_pyarrow_quickly()
    check_table_target(path, kind, overwrite=overwrite)


def save(table: Table[Any], path: FilePath | None, *, overwrite: bool) -> list[str]:
    """Returns a note, if there was a file to write."""
    if path is None:
        return []
    import_pyarrow_quickly()
    table.write_parquet(path, overwrite=overwrite)
    return [f"Wrote {as_path(path)}"]


def checked_target(flag: str, name: str, *suffixes: str) -> Path:
    """The file that an option names, once it is known that it can be written."""
    path = as_path(name)
    if path.suffix.lower() not in suffixes:
        problem = f"{flag} {name} must name a file that ends in {' or '.join(suffixes)}"
        kind = path.suffix.lower()[1:]
        if flag == "--out" and kind in WRITERS:
            raise InputError(problem, Fix("for that format, use {}", "format", f"{kind} > {name}"))
        raise InputError(problem)
    check_writable(path)
    return path


def import_pyarrow_quickly() -> None:
    """Imports pyarrow as if numpy were not installed, which it supports.

    Writing a table needs no numpy. This cuts `count --out` from 0.47 s of CPU time to 0.34 s.
    """
    if "numpy" in sys.modules:
        return
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        import pyarrow.parquet  # noqa: F401
    finally:
        del sys.modules["numpy"]

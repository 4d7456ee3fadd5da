"""`everyhand show`."""

from typing import Annotated

import typer

from everyhand._cli.options import OUTPUT, option
from everyhand._cli.output import FormatOption, PlotOption, checked_target
from everyhand._cli.terminal import say


def show(
    paths: Annotated[
        list[str],
        typer.Argument(help="Saved tables, or folders of them.", metavar="PATH..."),
    ],
    *,
    contains: Annotated[
        bool, option(None, "Compare what draws contain, not their best hand.", "--contains")
    ] = False,
    summary: Annotated[
        bool | None, option(None, "Give mean, least and most (default past eight decks).")
    ] = None,
    output: FormatOption,
    out: Annotated[
        str | None, option(OUTPUT, "Save this table as a Parquet file.", metavar="FILE")
    ] = None,
    picture: PlotOption,
) -> None:
    """Set saved counts side by side, or sum up a sweep."""
    from everyhand import _show
    from everyhand._compare.sources import check_apart

    target = None if out is None else checked_target("--out", out, ".parquet")
    if target:
        check_apart(target, paths)
    picture.check()
    table = _show.show(*paths, contains=contains, summary=summary)
    picture.check_drawable(table)
    notes = []
    try:
        if target:
            table.write_parquet(target)
            notes.append(f"Wrote {target}")
        notes += picture.draw(table)
    finally:
        output.print(table)
    for note in notes:
        say(note)

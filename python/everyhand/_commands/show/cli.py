"""`everyhand show`."""

from typing import Annotated

import typer

from everyhand._base.files import as_path
from everyhand._terminal.options import option
from everyhand._terminal.output import SaveAndPlotOptions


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
    output: SaveAndPlotOptions,
) -> None:
    """Print saved tables, set them side by side, or sum up a sweep."""
    # Imported here, so that --help need not load pyarrow.
    from everyhand._commands.show import api
    from everyhand._commands.show.sources import check_apart

    if output.out is not None:
        check_apart(as_path(output.out), paths)
    table = api.show(*paths, contains=contains, summary=summary)
    output.check_drawable(table)
    output.check_for(type(table))
    output.deliver(table)

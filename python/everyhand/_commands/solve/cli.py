"""`everyhand solve`."""

from dataclasses import asdict, dataclass
from typing import Annotated

import typer

from everyhand._commands.solve.loading import SCRIPTS, load_game
from everyhand._sources.keywords import options_of
from everyhand._tables.view import View
from everyhand._terminal.handing_over import BundledOptions
from everyhand._terminal.options import (
    DECK,
    WORK,
    DeckEdits,
    Force,
    Seed,
    VaryOptions,
    WorkOptions,
    option,
)
from everyhand._terminal.output import OutputOptions, SaveAndPlotOptions
from everyhand._terminal.screen import print_views, progress_bar


@dataclass(frozen=True)
class _Asked:
    by: Annotated[
        list[str] | None,
        option(None, "Split by a variable or a question; repeatable.", metavar="NAME=QUESTION"),
    ] = None
    strategy: Annotated[
        list[str] | None,
        option(None, "Make a choice by a rule; repeatable.", metavar="NAME=RULE"),
    ] = None
    known: Annotated[
        list[str] | None,
        option(None, "Rank your options, with these cards seen; repeatable.", metavar="PART=CARDS"),
    ] = None
    made: Annotated[
        list[str] | None,
        option(None, "With --known, each earlier choice in order; repeatable.", metavar="OPTION"),
    ] = None
    chart: Annotated[
        str | None, option(None, "Give a strategy chart of this choice, with --by.", metavar="NAME")
    ] = None
    given: Annotated[
        str | None, option(None, "Count only the games that end so.", metavar="QUESTION")
    ] = None
    define: Annotated[
        list[str] | None,
        option(None, "Replace or add a definition; repeatable.", metavar="NAME=TEXT"),
    ] = None
    pay: Annotated[
        list[str] | None, option(None, "Change a pay: flush=5; repeatable.", metavar="NAME=PAY")
    ] = None
    deck: Annotated[
        str | None,
        option(
            DECK, "In place of the script's: a name, a file or cards.", "--deck", metavar="DECK"
        ),
    ] = None


def solve(
    source: Annotated[
        str | None,
        typer.Argument(
            help="A script file or a bundled script. Leave it out to list the bundled ones.",
            metavar="SCRIPT",
            show_default=False,
        ),
    ] = None,
    *,
    asked: _Asked,
    varying: VaryOptions,
    bundled: BundledOptions,
    deck_edits: DeckEdits,
    output: SaveAndPlotOptions,
    estimate: Annotated[
        bool, option(WORK, "Play random games if the exact work is too large.", "--estimate")
    ] = False,
    verify: Annotated[
        bool, option(WORK, "Check the mean against random games.", "--verify")
    ] = False,
    seed: Seed = 0,
    force: Force = False,
    work: WorkOptions,
) -> None:
    """Solve a game with choices: its best play, and the odds of each result."""
    if source is None or bundled.is_asked:
        is_solving = (asked, varying, deck_edits) != (_Asked(), VaryOptions(), DeckEdits())
        is_solving |= estimate or verify
        bundled.hand_over(SCRIPTS, source, output, _list, has_other_options=is_solving)
        return
    # Imported here, so that --help is no slower for it.
    from everyhand._commands.solve import api
    from everyhand._commands.solve.table import ChartTable, OptionTable, ResultTable

    if asked.known or asked.made:
        output.check_for(OptionTable)
    else:
        output.check_for(ResultTable if asked.chart is None else ChartTable)
    with progress_bar("Solving") as progress:
        table = api.solve(
            source,
            estimate=estimate,
            verify=verify,
            effects=output.report_file is not None,
            seed=seed,
            force=force,
            progress=progress,
            **asdict(asked) | varying.keywords() | deck_edits.keywords() | asdict(work),
        )
    own_deck = None
    if output.report_file is not None and varying != VaryOptions():
        # The rows list only the varied decks.
        own_deck = load_game(source, asked.deck, options_of(deck_edits.keywords(), solve)).deck
    output.deliver(table, deck=own_deck)


def _list(output: OutputOptions) -> None:
    """Each file starts with a comment, whose first line describes it."""
    files = SCRIPTS.files()
    lines = [path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in files.values()]
    if output.format != "table":
        output.print_columns({"name": list(files), "description": lines})
        return
    rows = list(zip(files, lines, strict=True))
    hint = "everyhand solve NAME solves one. Add --print to read it, or --copy FILE to edit it."
    print_views([View("Bundled scripts", ["Name", "Description"], rows, [hint], left=(0, 1))])

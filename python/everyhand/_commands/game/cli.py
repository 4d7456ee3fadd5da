"""`everyhand game`."""

from dataclasses import asdict
from typing import Annotated

import typer

from everyhand._base.errors import InputError
from everyhand._commands.game.catalogue import GAMES, located_game
from everyhand._tables.view import View
from everyhand._terminal.handing_over import BundledOptions
from everyhand._terminal.options import DeckEdits, Force, WorkOptions, option
from everyhand._terminal.output import OutputOptions, SaveAndPlotOptions
from everyhand._terminal.screen import print_views, progress_bar


def game(
    source: Annotated[
        str | None,
        typer.Argument(
            help="A bundled game, a game file or any deck. Leave it out to list the bundled ones.",
            metavar="GAME",
            show_default=False,
        ),
    ] = None,
    *,
    hand: Annotated[
        list[str] | None, option(None, "Rank the holds of this hand.", metavar="CARDS")
    ] = None,
    pay: Annotated[
        list[str] | None,
        option(
            None,
            "Change a pay, flush=5, or try several, flush=5-8; repeatable.",
            metavar="NAME=PAY",
        ),
    ] = None,
    solve: Annotated[
        str | None, option(None, "Find this category's pay for --payback.", metavar="CATEGORY")
    ] = None,
    payback: Annotated[
        str | None, option(None, "The payback to solve for (default 100%).", metavar="SHARE")
    ] = None,
    draw: Annotated[
        int | None, option(None, "Cards dealt (default: the game's, or 5).", metavar="N")
    ] = None,
    redraw: Annotated[bool | None, option(None, "Any cards may be replaced once.")] = None,
    bundled: BundledOptions,
    deck: Annotated[str | None, typer.Option("--deck", hidden=True)] = None,
    deck_edits: DeckEdits,
    output: SaveAndPlotOptions,
    force: Force = False,
    work: WorkOptions,
) -> None:
    """Price a pay table: its payback and house edge, and the best holds."""
    if deck is not None and source is not None:
        raise InputError(
            "a game brings its own deck; edit it with --add, --remove or --copies, "
            "or --copy the game and change the file"
        )
    if deck is not None:
        raise InputError(f"the game or deck is the argument; write everyhand game {deck}")
    if source is None or bundled.is_asked:
        asked = hand, pay, solve, payback, draw, redraw
        is_pricing = deck_edits != DeckEdits() or any(value is not None for value in asked)
        bundled.hand_over(GAMES, source, output, _list, has_other_options=is_pricing)
        return
    if hand and output.plot is not None:
        raise InputError("holds have no picture; leave out --plot")
    # Imported here, so that --help is no slower for it.
    from everyhand._commands.game import api
    from everyhand._commands.game.table import GameTable, HoldTable

    output.check_for(HoldTable if hand else GameTable)
    loaded = deck_edits.applied_to(located_game(source))
    with progress_bar("Pricing") as progress:
        table = api.game(
            loaded,
            hand,
            pay=pay,
            solve=solve,
            payback=payback,
            draw=draw,
            redraw=redraw,
            effects=output.report_file is not None,
            force=force,
            progress=progress,
            **asdict(work),
        )
    output.deliver(table, skip=loaded.notes)


def _list(output: OutputOptions) -> None:
    import tomllib

    games = {name: tomllib.loads(path.read_text("utf-8")) for name, path in GAMES.files().items()}
    titles = [game["name"] for game in games.values()]
    redraws = [game.get("redraw", False) for game in games.values()]
    if output.format != "table":
        output.print_columns({"name": list(games), "game": titles, "redraw": redraws})
        return
    rows = list(zip(games, titles, ("yes" if has else "no" for has in redraws), strict=True))
    hint = "everyhand game NAME prices one. Add --print to read it, or --copy FILE to edit it."
    print_views([View("Bundled games", ["Name", "Game", "Redraw"], rows, [hint], left=(0, 1, 2))])

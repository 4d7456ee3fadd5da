"""`everyhand discard`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from everyhand._base.notes import is_remark
from everyhand._base.work import Run
from everyhand._commands.discard.api import advise
from everyhand._commands.discard.options import DiscardOptions
from everyhand._commands.discard.position import DiscardPosition, check_typed
from everyhand._commands.discard.request import Request
from everyhand._commands.discard.rows import DiscardRow
from everyhand._commands.discard.table import DiscardTable
from everyhand._commands.discard.view import views
from everyhand._sources.keywords import load_source
from everyhand._sources.loaded import Loaded
from everyhand._tables.view import View
from everyhand._terminal.options import (
    Categories,
    DeckOptions,
    Define,
    Hand,
    Seed,
    Watch,
    WorkOptions,
    budget_option,
    option,
)
from everyhand._terminal.output import SaveOptions
from everyhand._terminal.screen import checked_progress, say


def discard(
    *,
    hand: Hand = None,
    discards: Annotated[
        str | None,
        option(None, "Discards left: 2, or 0-3 (default: a save's, or 1).", metavar="N"),
    ] = None,
    target: Annotated[
        list[str] | None,
        option(
            None,
            "flush, flush+ (or better), or a yes-or-no question; repeatable (default: all).",
            metavar="TARGET",
        ),
    ] = None,
    top: Annotated[int, option(None, "Choices for each target (default 3).", metavar="N")] = 3,
    hand_size: Annotated[
        int | None,
        option(
            None, "What the hand refills to, or the deal (default: a save's, or 8).", metavar="N"
        ),
    ] = None,
    define: Define = None,
    category: Categories = None,
    watch: Watch = False,
    deck_options: DeckOptions,
    output: SaveOptions,
    budget: Annotated[float, budget_option(10)] = 10,
    seed: Seed = 0,
    work: WorkOptions,
) -> None:
    """Say what to throw away in Balatro, and the odds with best play."""
    output.check_for(DiscardTable)
    asked = DiscardOptions.of(target, discards, top, budget, seed)
    run = Run.of(work.threads, work.max_memory)

    def load(options: DeckOptions) -> Loaded:
        return load_source(options.load(), {"define": define, "categories": category}, discard)

    def answer(check_current: Callable[[], None] = lambda: None) -> None:
        request = Request.of(DiscardPosition.of(load(deck_options), hand, hand_size), asked)
        remarks = [note for note in request.notes if is_remark(note)]
        for note in remarks:
            say(note)
        so_far: list[View] = []

        def show_rows(rows: list[DiscardRow]) -> None:
            so_far[:] = views(row for row in rows if row.choice == 1)

        with checked_progress("Searching", check_current, above=so_far) as progress:
            early = show_rows if sys.stderr.isatty() else None
            table = advise(request, run._replace(progress=progress), early)
        output.deliver(table, skip=[*request.position.job.deck.notes, *remarks])

    if watch:
        from everyhand._terminal.watch import watch_save

        # No save will ever fix a mistyped option, so those fail now.
        standard = load(replace(deck_options, deck="standard", remove=None))
        Request.of(DiscardPosition.of(standard, None, None), asked)
        check_typed(hand, hand_size)
        watch_save(deck_options.deck, answer, is_table=output.format == "table")
    else:
        answer()

"""`everyhand deck`."""

from pathlib import Path
from typing import Annotated, Any

from everyhand._base.work import Run
from everyhand._cards.deck import Deck
from everyhand._commands.deck import api
from everyhand._commands.deck.edit_table import EditTable
from everyhand._commands.deck.table import DeckTable
from everyhand._sources.writing import WRITERS, checked_text
from everyhand._tables.table import Table
from everyhand._terminal.options import (
    OUTPUT,
    Categories,
    Deal,
    DeckOptions,
    Define,
    Given,
    WorkOptions,
    option,
)
from everyhand._terminal.output import (
    OutputOptions,
    check_saving,
    checked_target,
    save,
)
from everyhand._terminal.screen import progress_bar


def deck(
    *,
    improve: Annotated[
        str | None,
        option(
            None,
            "Rank every edit of one card by the odds of a hand (flush), that hand or better "
            "(flush+), or a yes-or-no question.",
            metavar="TARGET",
        ),
    ] = None,
    tarot: Annotated[
        list[str] | None,
        option(
            None,
            "Rank the uses of a Tarot instead: hanged-man, strength, death, world, sun, star, "
            "moon or all; repeatable.",
            metavar="NAME",
        ),
    ] = None,
    hand: Annotated[
        list[str] | None,
        option(None, "Edit only these cards, or with 'save' a save's hand.", metavar="CARDS"),
    ] = None,
    draw: Annotated[
        str | None, option(None, "Size of that draw (default 5, or the deck's own).", metavar="N")
    ] = None,
    top: Annotated[int | None, option(None, "Places to list (default 5).", metavar="N")] = None,
    deal: Deal = None,
    given: Given = None,
    define: Define = None,
    category: Categories = None,
    deck_options: DeckOptions,
    output: OutputOptions,
    out: Annotated[
        str | None,
        option(
            OUTPUT,
            "Save a deck file (.txt, .csv, .tsv, .toml) or the table (.parquet).",
            metavar="FILE",
        ),
    ] = None,
    work: WorkOptions,
) -> None:
    """Show a deck by rank and suit, save it, or find the cards to change."""
    loaded = deck_options.applied_to(deck_options.deck, says_how_read=improve is None)
    table: Table[Any]
    if improve is None:
        api.refuse_without_improve(
            draw=draw,
            top=top,
            deal=deal,
            given=given,
            define=define,
            category=category,
            tarot=tarot,
            hand=hand,
        )
        # Not needed here, but a bad value is never passed over.
        Run.of(work.threads, work.max_memory)
        target = None if out is None else _checked(out, loaded, overwrite=output.overwrite)
        table = api.deck(loaded)
    else:
        target = None if out is None else checked_target("--out", out, ".parquet")
        if target:
            check_saving(target, EditTable, overwrite=output.overwrite)
        with progress_bar("Trying edits") as progress:
            table = api.deck(
                loaded,
                debuffs=deck_options.debuffs,
                improve=improve,
                tarot=tarot,
                hand=hand,
                draw=draw,
                top=top,
                deal=deal,
                given=given,
                define=define,
                categories=category,
                threads=work.threads,
                max_memory=work.max_memory,
                progress=progress,
            )

    def write() -> list[str]:
        if target is None or target.suffix.lower() == ".parquet":
            return save(table, target, overwrite=output.overwrite)
        note = loaded.save(target, overwrite=output.overwrite)
        return [f"Wrote {target}", *filter(None, [note])]

    output.deliver(table, write, skip=loaded.notes, deck=loaded)


def _checked(out: str, loaded: Deck, *, overwrite: bool) -> Path:
    target = checked_target("--out", out, *WRITERS, ".parquet")
    if target.suffix.lower() == ".parquet":
        check_saving(target, DeckTable, overwrite=overwrite)
    else:
        checked_text(loaded, target, overwrite=overwrite)
    return target

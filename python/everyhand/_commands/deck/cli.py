"""`everyhand deck`."""

from pathlib import Path
from typing import Annotated, Any

from everyhand._base.errors import InputError
from everyhand._base.work import Run
from everyhand._commands.deck import api
from everyhand._sources.writing import WRITERS, check_target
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
from everyhand._terminal.output import FormatOption, checked_target, save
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
    output: FormatOption,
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
    loaded = deck_options.load()
    table: Table[Any]
    if improve is None:
        if draw is not None or top is not None:
            raise InputError("--draw and --top only apply to --improve; add --improve flush")
        asked = {"--deal": deal, "--given": given, "--define": define, "--category": category}
        asked |= {"--tarot": tarot, "--hand": hand}
        if flag := next((flag for flag, value in asked.items() if value is not None), None):
            raise InputError(f"{flag} only applies to --improve; add --improve and a target")
        # Not needed here, but a bad value is never passed over.
        Run.of(work.threads, work.max_memory)
        target = None if out is None else _checked(out)
        table = api.deck(loaded)
    else:
        target = None if out is None else checked_target("--out", out, ".parquet")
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
            return save(table, target)
        note = loaded.save(target)
        return [f"Wrote {target}", *filter(None, [note])]

    output.report(table, write, skip=loaded.notes)


def _checked(out: str) -> Path:
    target = checked_target("--out", out, *WRITERS, ".parquet")
    check_target(target)
    return target

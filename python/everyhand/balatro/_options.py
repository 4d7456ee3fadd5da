"""The options that the `balatro` commands share, and how each answers once or follows a save."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated, Any

from everyhand._base.notes import NoteKind, kind_of
from everyhand._sources.keywords import load_deck
from everyhand._tables.table import Table
from everyhand._terminal.options import (
    DeckEdits,
    DeckOptions,
    Seed,
    WorkOptions,
    chips_option,
    option,
    option_group,
)
from everyhand._terminal.output import SaveOptions
from everyhand._terminal.screen import checked_progress, say

RUN = "Run (a save supplies all of these)"

ReorderJokers = Annotated[bool, option(None, "Also choose the jokers' order.", "--reorder-jokers")]
HandSize = Annotated[
    int | None, option(None, "Cards in a full hand (default: a save's, or 8).", metavar="N")
]
Stake = Annotated[
    str | None, option(None, "1 to 8, or its colour (default: a save's, or 1).", metavar="STAKE")
]
_Each = list[str] | None


@option_group
class TargetOptions:
    chips: Annotated[
        float | None,
        chips_option(None, "The score still to make (default: a save's).", metavar="N"),
    ] = None
    ante: Annotated[
        int | None, option(None, "In place of --chips, the ante of --blind.", metavar="N")
    ] = None
    stake: Stake = None


@option_group
class SearchOptions(WorkOptions):
    seed: Seed = 0


@option_group
class RunOptions:
    joker: Annotated[
        _Each, option(RUN, "NAME[=VALUE][:EDITION], left to right; repeatable.", metavar="JOKER")
    ] = None
    level: Annotated[_Each, option(RUN, "flush=8; repeatable.", metavar="CATEGORY=N")] = None
    blind: Annotated[str | None, option(RUN, "A boss, small or big.", metavar="NAME")] = None
    hands: Annotated[int | None, option(RUN, "Hands left (default 4).", metavar="N")] = None
    discards: Annotated[int | None, option(RUN, "Discards left (default 3).", metavar="N")] = None
    money: Annotated[int | None, option(RUN, "Dollars (default 0).", metavar="N")] = None
    times_played: Annotated[_Each, option(RUN, "In the whole run.", metavar="CATEGORY=N")] = None
    played_this_round: Annotated[
        _Each, option(RUN, "The round's first goes first.", metavar="CATEGORY=N")
    ] = None
    planet: Annotated[
        _Each, option(RUN, "Planet cards held with the Observatory.", metavar="CATEGORY=N")
    ] = None
    most_played: Annotated[str | None, option(RUN, "For The Ox.", metavar="CATEGORY")] = None
    plasma: Annotated[bool | None, option(RUN, "The Plasma Deck's scoring.")] = None


def answer(
    ask: Callable[..., Table[Any]],
    kind: type[Table[Any]],
    run: RunOptions,
    decks: DeckOptions,
    output: SaveOptions,
    *,
    doing: str,
    watch: bool,
) -> None:
    """`ask` is the command's function, with its own options bound."""
    output.check_for(kind)

    def once(check_current: Callable[[], None] = lambda: None) -> None:
        deck = load_deck(decks.deck, decks.keywords(), DeckEdits)
        # The answer names the debuffs, if they hold in the round that it is about.
        said = [n for n in deck.notes if kind_of(n) not in (NoteKind.READING, NoteKind.DEBUFFS)]
        for note in said:
            say(note)
        with checked_progress(doing, check_current) as progress:
            table = ask(deck, progress=progress, **asdict(run))
        output.deliver(table, skip=said, deck=deck)

    if watch:
        from everyhand._terminal.watch import watch_save

        _check_without_save(run, decks)
        watch_save(decks.deck, once, is_table=output.format == "table")
    once()


def _check_without_save(run: RunOptions, decks: DeckOptions) -> None:
    """No save will ever fix a mistyped option, so those fail now."""
    from everyhand.balatro._joker_notation import check_jokers
    from everyhand.balatro._position import Position

    check_jokers(run.joker or [])
    standard = replace(decks, deck="standard", remove=None).load()
    Position.of(standard, asdict(replace(run, joker=None)), answer)

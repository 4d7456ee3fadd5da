"""`everyhand deck`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from everyhand._cli.options import OUTPUT, DeckOptions, option
from everyhand._cli.output import FormatOption, checked_target
from everyhand._cli.terminal import say
from everyhand._rules import overridden


def deck(
    *,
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
) -> None:
    """Show a deck by rank and suit, and save it as a deck file."""
    # Imported here, so that the other commands start no slower for it.
    from everyhand import _deck

    loaded, rules = deck_options.load()
    target = None if out is None else _checked(out)
    table = _deck.deck(loaded, rules=rules)
    note = None
    if target and target.suffix.lower() == ".parquet":
        table.write_parquet(target)
    elif target:
        note = replace(loaded, rules=overridden(loaded.rules, rules)).save(target)
    output.print(table)
    if target:
        say(f"Wrote {target}")
    if note:
        say(note)


def _checked(out: str) -> Path:
    from everyhand._decks.files.writing import WRITERS, check_target

    target = checked_target("--out", out, *WRITERS, ".parquet")
    check_target(target)
    return target

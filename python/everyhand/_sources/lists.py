"""Reads `.txt` deck files."""

from pathlib import Path

from everyhand._base.errors import located
from everyhand._cards.card import Card, check_size
from everyhand._cards.deck import Deck
from everyhand._cards.notation import read_cards
from everyhand._sources.sheets.reading import read_sheet
from everyhand._sources.sheets.rows import has_header
from everyhand._sources.text import at_line


def read_list(text: str, path: Path) -> Deck:
    # Excel's "Unicode Text" is a sheet, though its name ends in .txt.
    if has_header(text):
        return read_sheet(text, path)
    cards: list[Card] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if listed := line.partition("#")[0].strip():
            with located(at_line(path, number)):
                cards += read_cards(listed)
                check_size(len(cards))
    return Deck(tuple(cards), name=path.stem)

"""Reads `.txt` deck files."""

from pathlib import Path

from everyhand._cards import Card, check_size
from everyhand._decks.deck import Deck
from everyhand._decks.files.rows import has_header
from everyhand._decks.files.sheets import read_sheet
from everyhand._decks.files.text import at_line
from everyhand._errors import located
from everyhand._notation import read_cards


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

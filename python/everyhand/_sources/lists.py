"""Reads `.txt` deck files."""

import re
from pathlib import Path

from everyhand._base.errors import InputError, located
from everyhand._cards.card import QUOTED, Card, check_size
from everyhand._cards.deck import Deck
from everyhand._cards.notation import read_cards, tidy
from everyhand._cards.rules import Rules
from everyhand._cards.scheme import USUAL, Scheme
from everyhand._sources.named import Shape
from everyhand._sources.rule_text import read_rules
from everyhand._sources.sheets.printed import terminal_rows
from everyhand._sources.sheets.reading import read_sheet
from everyhand._sources.sheets.rows import has_header, read_rows
from everyhand._sources.text import at_line
from everyhand._sources.trading import read_names

_BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}?|[^#])*+")
_RULES = re.compile(r"rules ?[=:] ?(.+)", re.IGNORECASE)


def read_list(text: str, path: Path, shape: Shape) -> Deck:
    """The text may be a table, a list of names or a list of cards."""
    if rows := terminal_rows(text):
        return read_sheet(rows, path, shape)
    # Excel's "Unicode Text" is a sheet, though its name ends in .txt.
    if has_header(text):
        return read_sheet(read_rows(text, path), path, shape)
    if names := read_names(text, lambda line: located(at_line(path, line))):
        return shape.refused_by(Deck(names.cards, name=path.stem, notes=names.notes(path.name)))
    return shape.refused_by(_read_cards(text, path))


def _read_cards(text: str, path: Path) -> Deck:
    cards: list[Card] = []
    scheme, rules = USUAL, Rules()
    for number, line in enumerate(text.split("\n"), start=1):
        if not (listed := tidy(_BEFORE_COMMENT.findall(line)[0])):
            continue
        with located(at_line(path, number)):
            if setting := _RULES.fullmatch(listed):
                rules = read_rules(setting[1])
                continue
            if listed.startswith("{"):
                heading, brace, listed = listed.partition("}")
                if cards and Scheme.parse(heading + brace) != scheme:
                    raise InputError("ranks and suits are listed before any card; move them up")
                scheme = Scheme.parse(heading + brace)
            cards += read_cards(listed, scheme=scheme)
            check_size(len(cards))
    return Deck(tuple(cards), name=path.stem, rules=rules, notes=scheme.notes)

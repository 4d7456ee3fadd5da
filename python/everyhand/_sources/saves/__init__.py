"""Balatro's saves: finds the one in use, and reads its deck and the round in progress."""

from dataclasses import replace
from pathlib import Path

from everyhand._base.errors import located
from everyhand._cards.deck import Deck, Round
from everyhand._sources.saves.locations import last_save, origin_notes
from everyhand._sources.saves.lua import parse
from everyhand._sources.saves.run import WANTED, Save, save_of
from everyhand._sources.saves.unpack import file_content, lua_text

__all__ = ["Round", "Save", "last_save", "load_save", "parse_save", "read_save"]


def load_save(path: Path) -> Save:
    with located(path):
        content = file_content(path)
    save = parse_save(content, path)
    return replace(save, deck=replace(save.deck, notes=(*origin_notes(path), *save.deck.notes)))


def parse_save(content: bytes, name: Path) -> Save:
    with located(name):
        return save_of(parse(lua_text(content), WANTED), name)


def read_save(path: Path) -> Deck:
    return load_save(path).deck

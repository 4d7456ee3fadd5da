"""Balatro's saves: finds the one in use, and reads its deck and the round in progress."""

from dataclasses import replace
from pathlib import Path

from everyhand._base.errors import located
from everyhand._sources.loaded import Loaded
from everyhand._sources.saves.locations import last_save, origin_notes
from everyhand._sources.saves.lua import parse
from everyhand._sources.saves.run import WANTED, save_of
from everyhand._sources.saves.unpack import file_content, lua_text

__all__ = ["last_save", "load_save", "parse_save"]


def load_save(path: Path) -> Loaded:
    with located(path):
        content = file_content(path)
    loaded = parse_save(content, path)
    return loaded.with_deck(replace(loaded.deck, notes=(*origin_notes(path), *loaded.deck.notes)))


def parse_save(content: bytes, name: Path) -> Loaded:
    with located(name):
        return save_of(parse(lua_text(content), WANTED), name)

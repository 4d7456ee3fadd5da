"""The games that come with the package."""

import tomllib
from pathlib import Path

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._cards.deck import DeckSource
from everyhand._cards.pays import Pays, pays_of_categories
from everyhand._sources.loading import load
from everyhand._sources.named import Shape
from everyhand._sources.toml import read_toml


def bundled() -> dict[str, Path]:
    paths = (Path(__file__).parent / "bundled").glob("*.toml")
    return dict(sorted((path.stem, path) for path in paths))


def bundled_pays(title: str) -> Pays | None:
    """The pays of the bundled game that has this title."""
    for path in bundled().values():
        text = path.read_text("utf-8")
        if f'\nname = "{title}"\n' in text.partition("[[category]]")[0]:
            return pays_of_categories(tomllib.loads(text)["category"], ())
    return None


def located_game(source: DeckSource) -> DeckSource:
    """A bundled game's deck. Any other source is left for `Deck.load`."""
    if not isinstance(source, str):
        return source
    games = bundled()
    if path := {plain_name(name): path for name, path in games.items()}.get(plain_name(source)):
        # Our own files are UTF-8, and detecting that would outlast most games.
        return read_toml(path.read_text("utf-8"), path, Shape(), load).as_deck()
    if "." not in source and (guess := near_miss(source, games)):
        raise InputError(f"unknown game {quoted(source)}; did you mean {guess}?")
    return source

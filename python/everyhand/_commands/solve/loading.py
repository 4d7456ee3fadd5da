"""Loads a script, and puts another deck or other definitions in place of its own."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from everyhand._base.errors import Field, Fix, InputError, quoted
from everyhand._base.values import plain_name
from everyhand._cards.deck import Deck, DeckSource
from everyhand._cards.naming import read_definitions
from everyhand._cards.rules import overridden
from everyhand._sources.catalogue import Catalogue
from everyhand._sources.loaded import Loaded
from everyhand._sources.loading import load
from everyhand._sources.named import Shape
from everyhand._sources.options import load_with_options, numbers_as_text, overriding_keys

# A bundled script's name, a file, a dict of a file's keys, or a deck that was loaded from one.
ScriptSource = str | PathLike[str] | Mapping[str, Any] | Deck

SCRIPTS = Catalogue(Path(__file__).parent / "bundled", "script")


def load_game(source: ScriptSource, deck: DeckSource | None, keys: Mapping[str, Any]) -> Loaded:
    """The script on its own cards or on `deck`, with the deck and rule options in `keys`."""

    def load_cards(_: DeckSource, shape: Shape) -> Loaded:
        if deck is None:
            return load_script(source, shape)
        return on_deck(load_script(source, Shape()), load(deck, shape))

    if deck is None and "copies" in keys:
        refuse_copies_of_shoe(source)
    return load_with_options(keys, load_cards, folder=Path())


def refuse_copies_of_shoe(source: object) -> None:
    """`copies` multiplies a deck. Who has not read a bundled file takes it for the shoe's size."""
    files = {plain_name(name): path for name, path in SCRIPTS.files().items()}
    path = files.get(plain_name(source)) if isinstance(source, str) else None
    if path and (decks := tomllib.loads(path.read_text("utf-8")).get("copies")):
        raise InputError(
            f"{path.stem} has a shoe of {decks} decks, which copies would multiply",
            Fix("to set the number of decks, add {}", "deck", "standard"),
            field=Field("copies"),
        )


def load_script(source: ScriptSource, shape: Shape, folder: Path = Path()) -> Loaded:
    """What is loaded has a script. Relative paths start at `folder`."""
    if isinstance(source, Mapping):
        keys = {str(key): value for key, value in source.items() if value is not None}
        loaded = load_with_options(keys | overriding_keys(shape), load, folder=folder)
    elif isinstance(source, str) and (bundled := SCRIPTS.load(source, shape)):
        loaded = bundled
    elif isinstance(source, PathLike | Deck) or (isinstance(source, str) and "." in source):
        loaded = load(source, shape, folder)
    else:
        raise InputError(
            f"unknown script {quoted(source)}; name a .toml file, or one of "
            f"{', '.join(SCRIPTS.files())}"
        )
    if loaded.script is None:
        name = "the dict" if isinstance(source, Mapping) else loaded.deck.name
        if "script" in dict(read_definitions(loaded.deck.rules.define or ())):
            raise InputError(f"{name} has its script among the definitions; move it above [define]")
        raise InputError(f'{name} has no script; add the key script = """...""" with its steps')
    return loaded


def on_deck(game: Loaded, other: Loaded) -> Loaded:
    """The game with other cards.

    The deck's rule set and switches apply where the game sets none, and its definitions replace
    the game's. What else it asks is for other commands.
    """
    cards = other.deck
    defaults = replace(cards.rules, define=None, categories=None, given=None, deal=None)
    rules = overridden(defaults, game.deck.rules)
    deck = replace(cards, name=f"{game.deck.name}, {cards.name} deck", rules=rules)
    moved = replace(game, deck=deck, save=other.save, card_data=other.card_data)
    return redefined(moved, cards.rules.define or ())


def redefined(game: Loaded, changes: Any) -> Loaded:
    """A definition replaces its namesake. Each comes after those that it uses."""
    own = _by_name(game.deck.rules.define or ())
    changed = _by_name(numbers_as_text(changes))
    merged = own | changed
    ordered: list[tuple[str, str]] = []
    reached = set()

    def place(key: str) -> None:
        if key in reached:
            return
        reached.add(key)
        for word in re.findall(r"\w+", merged[key][1].lower()):
            # In the file, a word never means a definition that comes after it.
            if word in merged and (key in changed or word not in own):
                place(word)
        ordered.append(merged[key])

    for key in merged:
        place(key)
    rules = replace(game.deck.rules, define=ordered or None)
    return game.with_deck(replace(game.deck, rules=rules))


def undefined_in(game: Loaded, names: Iterable[str]) -> list[str]:
    own = _by_name(game.deck.rules.define or ())
    return [name for name in names if name.lower() not in own]


def _by_name(definitions: Any) -> dict[str, tuple[str, str]]:
    return {name.lower(): (name, text) for name, text in read_definitions(definitions)}

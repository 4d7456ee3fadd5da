"""Turns the view's fields into a game, and a game into fields or a file."""

from everyhand import Deck, InputError
from everyhand._base.errors import Field, in_field, quoted
from everyhand._base.work import Progress
from everyhand._cards.naming import read_definitions
from everyhand._commands.solve.asking import Game
from everyhand._commands.solve.loading import on_deck, redefined
from everyhand._sources.loaded import Loaded
from everyhand._sources.loading import load
from everyhand._sources.named import NAMES
from everyhand._sources.options import load_with_options
from everyhand._web.decks import DECK_KEYS, any_deck_of, contents, is_standard
from everyhand._web.downloads import deck_file
from everyhand._web.protocol import Fields, Reply

# `list` holds the fields of another deck, whose cards take the place of the script's own.
KEYS = (*DECK_KEYS, "script", "sees", "pay", "list")


def game_of(fields: Fields) -> Loaded:
    """No field can name a file. Definitions may come in any order."""
    game = Loaded(_own_deck(fields))
    if not str(fields.get("script", "")).strip():
        problem = "the script is empty; write its steps, such as deal(hand=7)"
        raise InputError(problem, field=Field("script"))
    for key in ("script", "sees", "pay"):
        if key in fields:
            with in_field(Field(key)):
                game = load_with_options({"deck": game.as_deck(), key: fields[key]}, load)
    definitions = game.deck.rules.define or ()
    if "list" in fields:
        game = on_deck(game, Loaded(_list(fields["list"])))
    return redefined(game, definitions)


def _own_deck(fields: Fields) -> Deck:
    """One field takes both a deck's name and a list of cards."""
    cards = fields.get("cards")
    if isinstance(cards, str) and cards.strip().lower() in NAMES:
        others = {key: value for key, value in fields.items() if key != "cards"}
        return any_deck_of(others | {"deck": cards.strip()})
    if cards is not None:
        # Tried alone first, so that a mistake in them is shown under their own field.
        with in_field(Field("cards")):
            any_deck_of({"cards": cards})
    return any_deck_of(fields)


def _list(fields: object) -> Deck:
    if not isinstance(fields, dict):
        raise InputError(f"list is an object of a deck's options, not {quoted(fields)}")
    return any_deck_of(fields)


def checked(fields: Fields, _progress: Progress) -> object:
    """Finds what mistakes it can without solving, and says what may be asked of the script."""
    game = Game.of(game_of(fields))
    solver = game.solver()
    return {
        "choices": solver.choices,
        "has_decisions": solver.has_open_choice,
        "seen": game.script.sees or (),
    }


def script_file(fields: Fields, _progress: Progress) -> Reply:
    game = game_of(fields)
    # Compiled first, so that no file is handed out which `everyhand solve` cannot read.
    Game.of(game).solver()
    return deck_file(game.as_deck(), ".toml")


def uploaded(data: bytes, name: str) -> object:
    """The fields of a script file. None for a deck file without a script."""
    game = Loaded.of(Deck.parse(data, name))
    if game.script is None:
        return None
    written = game.deck.rules.define or ()
    reordered = redefined(game, written).deck.rules.define or ()
    if read_definitions(reordered) != read_definitions(written):
        # In a file that word means something else, so the page would solve another game.
        raise InputError(
            f"a definition in {name} uses a word that is defined below it; "
            "move that one up, or rename it"
        )
    return fields_of(game)


def fields_of(game: Loaded) -> Fields:
    """Undoes `game_of`. The standard deck is left unsaid."""
    assert game.script
    read = contents(game)
    fields: Fields = read["fields"]
    if is_standard(fields):
        del fields["cards"]
    return fields | {
        "script": game.script.text.rstrip(),
        "sees": ", ".join(game.script.sees or ()),
        "pay": read["asked"]["pay"],
    }

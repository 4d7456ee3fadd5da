"""Prices a pay table, and writes it as a game file."""

from everyhand import Deck, GameTable, InputError, game
from everyhand._base.notes import matched_words
from everyhand._base.wording import percent
from everyhand._base.work import Progress
from everyhand._cards.category import title
from everyhand._commands.game.catalogue import GAMES, located_game
from everyhand._commands.game.view import amount, share
from everyhand._sources.loaded import Loaded
from everyhand._sources.loading import load
from everyhand._sources.options import load_with_options
from everyhand._web.counts import figure
from everyhand._web.decks import any_deck_of, contents, draw_of, is_standard
from everyhand._web.downloads import deck_file, table_file
from everyhand._web.protocol import Fields, Reply
from everyhand._web.wording import notes_for_page


def _game_of(fields: Fields) -> Deck:
    """The deck with all that a game file would give it."""
    deck = any_deck_of(fields)
    if not deck.rules.categories:
        raise InputError("the game has no categories; add one, with its pay")
    options = {
        "pay": fields.get("pay", ()),
        "redraw": fields.get("redraw", False),
        "draw": draw_of(fields),
        "name": fields.get("title", deck.name),
    }
    return load_with_options({"deck": deck, **options}, load).as_deck()


def _table(deck: Deck, progress: Progress) -> GameTable:
    table = game(deck, progress=progress)
    assert isinstance(table, GameTable)
    return table


def priced(fields: Fields, progress: Progress) -> object:
    table = _table(_game_of(fields), progress)
    first = next(iter(table))
    rows = [
        {
            "title": title(row.category),
            "pays": amount(row.pays),
            **figure(row.count, row.total),
            "contribution": share(row.contribution),
            "part": row.contribution / row.payback if row.payback else 0,
        }
        for row in table
    ]
    return {
        "payback": share(first.payback),
        "edge": share(abs(first.house_edge)),
        "favours_player": first.house_edge < 0,
        "hit_rate": percent(first.hit_rate),
        "deviation": f"{first.deviation:,.4f}",
        "redraw": first.redraw,
        "draw": first.draw,
        "rows": rows,
        "matched": matched_words(table.notes),
        "notes": notes_for_page(table.notes),
    }


def game_file(fields: Fields, progress: Progress) -> Reply:
    deck = _game_of(fields)
    # Priced first, so that no file is handed out which `everyhand game` would refuse.
    _table(deck, progress)
    return deck_file(deck, ".toml")


def report(fields: Fields, progress: Progress) -> Reply:
    return table_file(_table(_game_of(fields), progress), "html")


def catalogue(_fields: Fields, _progress: Progress) -> object:
    """Each bundled game, as if its file had been dropped on the page."""
    games = []
    for name in GAMES.files():
        deck = Deck.load(located_game(name))
        read = contents(Loaded.of(deck))
        if is_standard(read["fields"]):
            read["fields"] |= {"cards": None, "name": None}
        games.append({"game": name, "title": deck.name, **read})
    return games

"""A file's other parts travel with its deck, and come back out of the last release's pickles."""

import copy
import pickle
from dataclasses import fields, replace
from pathlib import Path

import pytest

import everyhand
from everyhand import Deck
from everyhand._base.notes import NoteKind, kind_of
from everyhand._sources.loaded import Loaded
from tests.sources.saves.saves import card, joker, run, text_of

# Release 2 pickled the decks of `old_decks` into this file.
OLD_PICKLES = Path(__file__).parent / "pickles" / "release-2-decks.pickle"
GAME = b'draw = 5\nredraw = true\nquestion = ["aces=count(A)"]\n[pay]\nflush = 6\n'

JOURNEYS = {
    "add": lambda deck: deck.add("Ks"),
    "remove": lambda deck: deck.remove("2s"),
    "load": lambda deck: Deck.load(deck, copies=2, four_fingers=True),
    "replace": lambda deck: replace(deck, name="mine"),
    "copy": copy.deepcopy,
    "pickle": lambda deck: pickle.loads(pickle.dumps(deck.add("Ks"))),
}


def save():
    pile = [card("Kh:wild", debuff=True), card("2s", "m_odd"), card("9s")]
    table = run(pile, hand="3s 5s Kh 7d", jokers=[joker("shortcut", debuff=True)])
    table["GAME"]["round_resets"]["discards"] = 2
    return Deck.parse(text_of(table), "save.jkr")


def game():
    return Deck.parse(GAME, "game.toml")


def old_decks():
    return {"save": save(), "lifted": Deck.load(save(), debuffs=False), "game": game()}


@pytest.mark.parametrize("make", [save, game])
@pytest.mark.parametrize("journey", JOURNEYS)
def test_the_other_parts_stay_with_the_deck(make, journey):
    before, after = Loaded.of(make()), JOURNEYS[journey](make())
    assert before != Loaded(before.deck)
    assert Loaded.of(after) == before.with_deck(after)
    assert Loaded.of(after).deck.name == after.name


@pytest.mark.parametrize("make", [save, game])
def test_it_equals_a_deck_of_the_same_cards_and_defaults(make):
    deck = make()
    plain = Deck(deck.cards, rules=deck.rules, draw=deck.draw, hand_size=deck.hand_size)
    assert isinstance(deck, Deck)
    assert deck == plain == deck != plain.add("Ks")
    assert len({deck, plain}) == 1
    assert type(Loaded.of(deck).deck) is Deck


def test_an_edited_game_is_saved_whole(tmp_path):
    edited = game().remove("2s")
    assert edited.save(tmp_path / "game.toml") is None
    assert Loaded.of(Deck.load(tmp_path / "game.toml")) == Loaded.of(edited)


def test_a_sweep_takes_a_loaded_deck_with_its_questions():
    rows = everyhand.sweep({"deck": game(), "draw": 1})
    assert sorted(row.count for row in rows) == [4, 48]


@pytest.mark.parametrize("name", ["save", "lifted", "game"])
def test_an_old_pickle_is_the_deck_that_its_file_gives_today(name):
    old, new = pickle.loads(OLD_PICKLES.read_bytes())[name], old_decks()[name]
    assert Loaded.of(old) == Loaded.of(new)
    # A stored note keeps the punctuation of its release.
    notes = [[note.replace(";", ".") for note in deck.notes] for deck in (old, new)]
    assert (old.name, notes[0]) == (new.name, notes[1])
    assert set(vars(old)) == {field.name for field in fields(new)}


def test_the_note_on_debuffs_is_replaced_in_an_old_pickle_too():
    old = pickle.loads(OLD_PICKLES.read_bytes())["save"]
    assert list(map(kind_of, old.notes)).count(NoteKind.DEBUFFS) == 1
    assert Deck.load(old, debuffs=False).notes == old_decks()["lifted"].notes

"""Named decks, and how a source is told to be a name, a file or cards."""

import os
import pickle
from pathlib import Path

import pytest

from everyhand import Deck, InputError, Rules


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "ranks", "suits"),
    [
        ("Standard", "23456789TJQKA", "shdc"),
        ("checkered", "23456789TJQKA", "sshh"),
        ("Two Suit", "23456789TJQKA", "sshh"),
        ("abandoned", "23456789TA", "shdc"),
        ("short", "6789TJQKA", "shdc"),
        ("piquet", "789TJQKA", "shdc"),
        ("EUCHRE", "9TJQKA", "shdc"),
        ("pinochle", "9TJQKA", "shdc" * 2),
    ],
)
def test_named_decks(name, ranks, suits):
    deck = Deck.load(name)
    assert deck.cards == Deck([rank + suit for rank in ranks for suit in suits]).cards
    assert deck.rules == Rules("short-deck" if name == "short" else None)
    assert pickle.loads(pickle.dumps(deck)) == deck


def test_a_seed_gives_the_same_erratic_deck_for_good():
    assert str(Deck.load("erratic", seed=7)) == (
        "2d 2c*2 3s 3h*2 3d 3c 4s*2 4h 4d*2 4c*2 5s 5h*2 6s*2 6c*2 7d 7c 8h*2 8c*2 9h Th*3 "
        "Td*4 Tc*2 Qs*2 Qh Qd Ks*2 Kh Kd*3 As*2 Ad Ac"
    )
    assert Deck.load("erratic") == Deck.load("erratic", seed=0) != Deck.load("erratic", seed=1)


def test_shaping_and_editing():
    assert str(Deck.load(ranks="A-3", suits=1, copies=2)) == "2s*2 3s*2 As*2"
    assert str(Deck.load(ranks="K", suits=5).remove("Ks").add("stone")) == "Kh Kd Kc Ku stone"
    with pytest.raises(InputError, match="only the standard deck"):
        Deck.load("euchre", suits=5)
    with pytest.raises(InputError, match="did you mean Kh:wild"):
        Deck.load("Kh:wild").remove("Kh")


def test_a_name_comes_before_a_file_and_a_file_before_cards():
    for name in ("euchre", "As"):
        Path(name).write_text("Kh")
    assert len(Deck.load("euchre")) == 24
    for source in (Path("euchre"), "As"):
        with pytest.raises(InputError, match=r"must end in \.txt"):
            Deck.load(source)


def test_a_folder_does_not_hide_cards():
    Path("joker").mkdir()
    assert str(Deck.load("joker")) == "joker"


def test_cards_may_be_too_long_for_a_path():
    assert len(Deck.load("Queen of Diamonds, " * 900)) == 900


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("chekered", "did you mean checkered"),
        ("lastsav", "did you mean last-save"),
        ("tarot", "the decks are standard"),
        ("spring", r"did you mean spring\.csv"),
        ("sprnig.csv", r"no file sprnig\.csv; did you mean spring\.csv"),
        ("spring.txt", r"did you mean spring\.csv"),
        ("away/other.toml", "no file away.other.toml; check"),
        (Path("As"), "no file As"),
        ("decks", "decks is a folder"),
        ("As Qq", "'Qq' is not a card"),
        ("", "no cards"),
        ("As Qq\0", "'Qq' is not a card"),
        pytest.param("a" * 5000 + ".txt", r"aaa\.\.\.", id="endless name"),
    ],
)
def test_a_source_that_is_nothing(source, message):
    Path("spring.csv").write_text("As")
    Path("decks").mkdir()
    with pytest.raises(InputError, match=message):
        Deck.load(source)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("name", ["pipe.txt", "pipe.jkr"])
def test_a_pipe_is_not_waited_for(cli, name):
    os.mkfifo(cli.folder / name)
    assert "pipe or a device" in cli.error("deck", "--deck", name)

"""The switch that takes a boss's debuffs off."""

import pytest

import everyhand
from everyhand import Deck, InputError, Rules
from tests.sources.saves.saves import STANDARD, card, joker, run, write_save


def boss_round(path, *, debuff=True):
    pile = [card("Kh:wild", debuff=debuff), card("2c", debuff=debuff), *map(card, ["2s", "9s"])]
    hand = [card("Ad:wild", debuff=debuff), *map(card, ["3s", "5s", "Kh", "7d"])]
    jokers = [joker("shortcut", debuff=debuff), joker("smeared", perishable=True, perish_tally=0)]
    return write_save(path, run(pile, hand=hand, jokers=jokers, limits={"card_limit": 5}))


@pytest.fixture
def save(tmp_path):
    return boss_round(tmp_path / "run.jkr")


@pytest.fixture
def calm(tmp_path):
    return boss_round(tmp_path / "calm" / "run.jkr", debuff=False)


@pytest.mark.parametrize("call", [everyhand.count, everyhand.deck, everyhand.discard, Deck.load])
def test_without_debuffs_it_is_as_if_there_were_no_boss(save, calm, call):
    assert call(save, debuffs=False) == call(Deck.load(save), debuffs=False) == call(calm)
    assert call(save, debuffs=True) == call(save) != call(calm)


def test_the_note_names_the_cards_and_the_switch(save):
    assert Deck.load(save).notes[1:] == (
        "Smeared has perished.",
        "Debuffed: Shortcut, Kh:wild, Ad:wild, 2c. "
        "A debuffed Wild Card has only its printed suit; --no-debuffs takes the debuffs off.",
    )
    assert Deck.load(save, debuffs=False).notes[1:] == ("Smeared has perished.",)


def test_a_long_note_still_names_every_wild_card(tmp_path):
    pile = [card(name, debuff=True) for name in [*STANDARD.split(), "Ac:wild"]]
    note = Deck.load(write_save(tmp_path / "run.jkr", run(pile, hand="As"))).notes[-1]
    assert note.startswith("Debuffed: Ac:wild, 2s, ")
    assert "and 40 more" in note


def test_a_rule_that_was_set_stays(save):
    assert Deck.load(save, debuffs=False, shortcut=False).rules == Rules(shortcut=False)
    assert Deck.load(Deck.load(save, shortcut=False), debuffs=False).rules == Rules(shortcut=False)


def test_files_take_the_key_and_options_override_it(cli, save, calm):
    (file := cli.folder / "deck.toml").write_text('deck = "run.jkr"\ndebuffs = false\n')
    assert Deck.load(file) == Deck.load(calm)
    assert Deck.load(file, debuffs=True) == Deck.load(save)
    jobs = {everyhand.count(path)["pair"].job for path in (save, calm)}
    assert {
        row.job for row in everyhand.sweep({"deck": file, "vary": {"debuffs": [True, False]}})
    } == jobs
    flags = ("--debuffs", "--no-debuffs")
    assert {
        cli.rows("count", "--deck", file, flag, "--no-write")[0]["job"] for flag in flags
    } == jobs
    file.write_text('\ndebuffs = "no"\n')
    with pytest.raises(InputError, match="line 2: debuffs is true or false"):
        Deck.load(file)


@pytest.mark.parametrize("name", ["out.txt", "out.toml", "out.csv", "out.tsv"])
def test_a_saved_deck_keeps_its_debuffed_wild_cards(cli, save, calm, name):
    cli("deck", "--deck", save, "--out", name)
    assert Deck.load(cli.folder / name).cards == Deck.load(save).cards
    assert "Kh:wild, Ad:wild" in Deck.load(cli.folder / name).notes[-1]
    assert Deck.load(cli.folder / name, debuffs=False).cards == Deck.load(calm).cards


def test_edits_are_ranked_for_the_deck_that_outlasts_the_boss(cli, save, calm):
    def edits(path, *flags):
        return cli.rows("deck", "--deck", path, "--improve", "flush", *flags)

    assert edits(save) == edits(calm) != edits(save, "--debuffs")
    assert "--debuffs keeps them" in everyhand.deck(save, improve="flush").notes[-1]

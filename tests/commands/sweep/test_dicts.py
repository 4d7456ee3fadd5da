"""A sweep that is given as a dict."""

import itertools
import re

import numpy as np
import pytest

import everyhand
from everyhand import Category, Deck, InputError, Rules

FILE = 'deck = "erratic"\norder = ["flush"]\n[vary]\ndeck-seed = "1-3"\nsmeared = [true, false]\n'


@pytest.mark.parametrize("seeds", ["1-3", range(1, 4), (1, 2, 3), np.arange(1, 4)], ids=repr)
def test_a_dict_runs_the_jobs_of_its_file(tmp_path, seeds):
    (file := tmp_path / "sweep.toml").write_text(FILE)
    vary = {"deck-seed": seeds, "smeared": np.array([True, False])}
    plan = {"deck": "erratic", "order": [Category.FLUSH], "hold": None, "vary": vary}
    assert everyhand.sweep(plan) == everyhand.sweep(file)


def test_a_dict_finishes_the_folder_of_a_file(tmp_path):
    (file := tmp_path / "sweep.toml").write_text(FILE)
    everyhand.sweep(file, tmp_path / "out")
    vary = {"deck_seed": range(1, 5), "smeared": [True, False]}
    [row] = everyhand.sweep({"deck": "erratic", "order": "flush", "vary": vary}, tmp_path / "out")
    assert (row.file, row.skipped, row.counted) == ("", 6, 2)


def test_decks_rules_and_paths(tmp_path):
    deck, rules = Deck.load("short", add="joker"), Rules(shortcut=True)
    deck.save(path := tmp_path / "deck.toml")
    expected = everyhand.count(deck, rules=rules)["flush"].job
    for plan in ({"deck": deck}, {"deck": path}, {"vary": {"deck": [path]}}):
        assert everyhand.sweep(plan | {"rules": rules})["flush"].job == expected


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({}, "the sweep is empty"),
        ({"four_finger": True}, "did you mean four-fingers?"),
        ({5: 5}, "unknown key '5'"),
        ({"vary": ["draw"]}, "give a dict"),
        ({"vary": {"deck": [Deck.load()]}}, "give it as text"),
        ({"vary": {"add": [None]}}, "cannot be None"),
        ({"vary": {"deck_seed": itertools.count()}}, "at most a million"),
        ({"draw": 5.5}, "cannot be 5.5"),
    ],
)
def test_errors(plan, message):
    with pytest.raises(InputError, match=re.escape(message)):
        everyhand.sweep(plan)


def test_a_sweep_says_once_that_huge_counts_are_null(tmp_path):
    [note] = everyhand.sweep({"draw": 12, "vary": {"copies": [1, 8, 9]}}, tmp_path).notes
    assert "2^63" in note


@pytest.mark.parametrize("key", ["remove", "hold"])
def test_a_card_that_only_the_first_seed_lacks_does_not_refuse_the_plan(key):
    first, second = (set(Deck.load("erratic", seed=seed)) for seed in (1, 2))
    plan = {"deck": "erratic", key: str(min(second - first)), "vary": {"deck-seed": "1-2"}}
    [row] = everyhand.sweep(plan, dry_run=True)
    assert row.jobs == 2

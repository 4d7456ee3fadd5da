"""The deck and rule options as keywords."""

from dataclasses import fields

import pytest

import everyhand
from everyhand import Deck, InputError, Rules, balatro
from everyhand._sources.keywords import KEYWORDS, DeckKeywords
from everyhand._terminal.options import DeckOptions, DrawOptions

OPTIONS = {
    "ranks": "7-A",
    "suits": 5,
    "copies": 2,
    "remove": "7s*2",
    "add": "Kh:wild joker",
    "rules": "poker",
    "four_fingers": True,
    "low_ace": False,
    "order": "straight,flush",
}
CALLS = {
    "count": everyhand.count,
    "deck": everyhand.deck,
    "improve": lambda deck, **options: everyhand.deck(deck, improve="pair", draw=2, **options),
    "discard": lambda deck, **options: everyhand.discard(deck, "As Ks Qs 8h 8d", **options),
    "classify": lambda deck, **options: list(everyhand.classify(deck, [[0, 9, 19, 29]], **options)),
    "draws": lambda deck, **options: next(everyhand.draws(deck, 1, **options)).tolist(),
    "load": Deck.load,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_keywords_build_the_deck_that_its_methods_do(call):
    cards = Deck.load(ranks="7-A", suits=5, copies=2).remove("7s*2").add("Kh:wild joker")
    rules = Rules("poker", four_fingers=True, low_ace=False, order=["straight", "flush"])
    assert call("standard", **OPTIONS) == call(Deck(cards.cards, name=cards.name, rules=rules))


SCORING_CALLS = {
    "score": lambda deck, **options: balatro.score(deck, hand="As Ks Qs Js", **options),
    "scores": lambda deck, **options: balatro.count(deck, 4, **options),
    "blind": lambda deck, **options: balatro.blind(
        deck, chips=900, hands=1, discards=0, hand_size=4, **options
    ),
    "upgrades": lambda deck, **options: balatro.upgrades(deck, hand_size=2, budget=0.1, **options),
}


@pytest.mark.parametrize("call", SCORING_CALLS.values(), ids=SCORING_CALLS)
def test_keywords_build_the_deck_for_scores_too(call):
    cards = Deck.load(ranks="J-A").remove("Jh").add("Kh:wild")
    deck = Deck(cards.cards, name=cards.name, rules=Rules(four_fingers=True))
    assert call("standard", ranks="J-A", remove="Jh", add="Kh:wild", four_fingers=True) == call(
        deck
    )


def test_files_and_commands_agree_with_keywords(cli):
    [row, *_] = everyhand.count(**OPTIONS)
    lines = (f"{key} = {value!r}".lower() for key, value in OPTIONS.items())
    (cli.folder / "deck.toml").write_text("\n".join(lines))
    assert everyhand.count(cli.folder / "deck.toml")["flush"].job == row.job
    flags = [f"--{key}={value}" for key, value in OPTIONS.items() if not isinstance(value, bool)]
    [printed, *_] = cli.rows("count", *flags, "--four-fingers", "--no-low-ace", "--no-write")
    assert (printed["job"], printed["deck"]) == (row.job, row.deck)


def test_every_key_has_a_type_and_a_flag():
    assert {*DeckKeywords.__annotations__, "rules"} == set(KEYWORDS)
    flags = {field.name for group in (DeckOptions, DrawOptions) for field in fields(group)}
    # Only `count` takes categories.
    assert flags | {"categories"} == {*KEYWORDS, "deck", "draw", "hold"}


def test_a_keyword_overrides_rules_which_override_the_deck():
    deck = Deck.load("short", shortcut=True, smeared=True)
    rules = Rules(smeared=False, four_fingers=True)
    table = everyhand.count(deck, rules=rules, four_fingers=False, shortcut=None)
    assert table["flush"].rules == "short-deck shortcut"


def test_the_erratic_seed():
    assert everyhand.count("erratic", deck_seed=7)["flush"].deck_seed == 7
    assert Deck.load("erratic", deck_seed=7) == Deck.load("erratic", seed=7)
    with pytest.raises(InputError, match="the same option"):
        Deck.load("erratic", seed=1, deck_seed=2)


@pytest.mark.parametrize("call", (CALLS | SCORING_CALLS).values(), ids=CALLS | SCORING_CALLS)
def test_an_unknown_keyword_is_also_a_type_error(call):
    with pytest.raises(TypeError, match=r"\(\) has no keyword 'four_finger'; did you mean four_fi"):
        call("standard", four_finger=None)


@pytest.mark.parametrize(
    ("keyword", "hint"),
    [
        ("thread", "did you mean threads?"),
        ("seed", "for an erratic deck give --deck-seed"),
        ("no_smeared", "did you mean smeared=False?"),
        ("banana", "choose from deck, draw, rules"),
    ],
)
def test_hints_for_unknown_keywords(keyword, hint):
    with pytest.raises(InputError) as raised:
        everyhand.count(**{keyword: 1})
    assert hint in str(raised.value)


@pytest.mark.parametrize("options", [{"smeared": "no"}, {"copies": True}, {"add": 5}, {"rules": 5}])
def test_bad_values(options):
    for call in (everyhand.count, Deck.load):
        with pytest.raises(InputError):
            call(**options)

"""`everyhand deck --improve`, against a plain count of each edited deck."""

import signal
from fractions import Fraction
from math import comb

import pytest

import everyhand
from everyhand import Category, Deck
from tests.reference import categories as reference
from tests.reference.strategies import package_rules, typed

EVERY_PLACE = 10_000
MIXED = "As As Ks Qs Js Ts Ah Kh:wild Kd 2d joker stone"
TWIN_SUITS = "As Ks Qs Js Ah Kh Qh Jh Ad Ad Kc"
OWN = "2_Sa 3_Sa 4_Sa 6_Sa 6_Sa 6_Sp 3_Sp:wild X:rank=5 X:rank=6 X:suit=Sa X:suit=Sb joker"


def single_edits(table):
    """The table as one entry for each edit."""
    edits = [
        ((row.edit, card, into), row)
        for row in table
        for card in row.cards.replace('"', "").split()
        for into in (row.becomes.split() if row.becomes else [None])
    ]
    assert len(dict(edits)) == len(edits)
    return dict(edits)


def edited_decks(cards, rules):
    suits = {reference.face(card)[1] for card in cards} - {None}
    gap = "_" if rules.own_ranks else ""
    new = [rank + gap + suit for rank in reference.ranks_of(rules) for suit in suits]
    decks = {("add", card, None): [*cards, card] for card in new}
    for at, card in enumerate(cards):
        rest = decks["remove", card, None] = cards[:at] + cards[at + 1 :]
        decks |= {("change", card, into): [*rest, into] for into in new if into != card}
        if reference.face(card)[0] and not card.endswith(":wild"):
            decks["wild", card, None] = [*rest, f"{card}:wild"]
        if card != "stone":
            decks["stone", card, None] = [*rest, "stone"]
    return {edit: typed(edited, rules) for edit, edited in decks.items()}


@pytest.mark.parametrize(
    ("cards", "options"),
    [
        (MIXED, {}),
        (TWIN_SUITS, {"four_fingers": True, "shortcut": True, "smeared": True}),
        (OWN, {"four_fingers": True, "own_ranks": 6}),
    ],
)
def test_every_edit_has_the_odds_of_its_deck(cards, options):
    cards, chosen = cards.split(), reference.Rules(**options)
    deck, rules = Deck.load(typed(cards, chosen)), package_rules(chosen)
    before = everyhand.count(deck, 6, rules=rules)
    counts = {
        edit: {row.category: row for row in everyhand.count(edited, 6, rules=rules, threads=1)}
        for edit, edited in edited_decks(cards, chosen).items()
    }
    for category in map(str, Category):
        table = everyhand.deck(deck, rules=rules, improve=category, draw=6, top=EVERY_PLACE)
        rows = single_edits(table)
        assert rows.keys() == counts.keys()
        ranking = sorted({Fraction(row.contains, row.total) for row in table}, reverse=True)
        for edit, row in rows.items():
            plain = counts[edit][category]
            assert (row.contains, row.total) == (plain.contains, plain.total), (category, edit)
            assert row.after == plain.contains_probability
            assert row.before == before[category].contains_probability
            assert ranking[row.place - 1] == Fraction(plain.contains, plain.total)


def test_the_best_of_each_kind_is_listed_beyond_the_top():
    full = list(everyhand.deck(improve="straight flush", draw=8, top=EVERY_PLACE))
    best = {row.edit: row.place for row in reversed(full)}
    expected = [row for row in full if row.place <= 2 or row.place == best[row.edit]]
    assert list(everyhand.deck(improve="straight flush", draw=8, top=2, threads=3)) == expected
    assert best.keys() == {"remove", "add", "change", "wild", "stone"}


def test_edits_stay_within_the_rules_and_limits():
    short = single_edits(everyhand.deck("short", improve="pair", top=EVERY_PLACE))
    assert {card[0] for edit, card, _ in short if edit == "add"} == set("6789TJQKA")
    assert "remove" not in {row.edit for row in everyhand.deck("As Kh", improve="pair", draw=2)}
    assert "add" not in {row.edit for row in everyhand.deck("As*999 Ks", improve="pair", draw=2)}


def test_from_zero_and_past_64_bits(tmp_path):
    best = next(iter(everyhand.deck(improve="five_of_a_kind")))
    assert (best.before, best.ratio, best.contains) == (0, None, 1)
    table = everyhand.deck(Deck.load(copies=8), improve="flush", draw=12)
    assert comb(416, 12) in {row.total for row in table}
    table.write_parquet(tmp_path / "edits.parquet")
    assert everyhand.read_parquet(tmp_path / "edits.parquet") == table


def test_the_command(cli):
    shown = cli("deck", "--improve", "Full House", "--deck", "erratic", "--out", "e.parquet").stdout
    assert "contain Full House" in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert len(shown.splitlines()) < 30
    assert cli("show", "e.parquet").stdout == shown
    assert "No edit" in repr(everyhand.deck(improve="flush_five"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--improve flsh", "did you mean flush?"),
        ("--improve flush_five --rules poker", "poker rules have no flush_five"),
        ("--improve flush --draw 5-8", "--draw 8"),
        ("--improve flush --top 0", "top must be"),
        ("--improve flush --out d.txt", ".parquet"),
        ("--draw 8", "--improve"),
    ],
)
def test_bad_input(cli, arguments, words):
    assert words in cli.error("deck", *arguments.split())


def test_running_out_of_memory_says_what_to_change():
    with pytest.raises(everyhand.Error, match="--max-memory"):
        everyhand.deck(improve="straight_flush", draw=13, max_memory=1)


def test_a_long_search_shows_progress_and_stops_at_ctrl_c(cli, terminal):
    hard = "--deck erratic --copies 2 --draw 16 --four-fingers --shortcut --threads 1"
    process = cli.start(
        "deck", "--improve", "straight_flush", *hard.split(), stderr=terminal.device
    )
    assert "ETA" in terminal.read(process, until="ETA")
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in terminal.read(process)
    assert cli.finish(process).returncode == 130

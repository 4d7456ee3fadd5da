"""What is taken from a Balatro save."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from everyhand import Deck, InputError, Rules, count
from everyhand._cards.card import printed
from everyhand._sources.saved import Round
from everyhand._sources.saves import load_save
from tests.sources.saves import saves
from tests.sources.saves.saves import Raw, card, joker, run, write_save

PRINTED = [*saves.STANDARD.split(), "As:wild", "Th:wild", "2d:wild", "stone"]
AREA = st.lists(st.sampled_from(PRINTED), max_size=8).map(" ".join)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("saves") / "run.jkr"
    return lambda *args, **entries: load_save(write_save(path, run(*args, **entries)))


@given(deck=AREA.filter(bool), hand=AREA, discard=AREA, play=AREA)
def test_the_four_areas_make_the_deck(load, deck, hand, discard, play):
    save = load(deck, hand=hand, discard=discard, play=play)
    assert save.deck.cards == Deck(f"{deck} {hand} {discard} {play}").cards
    in_round = hand and Round(Deck(hand).cards, Deck(deck).cards, 3, "Small Blind")
    assert save.round == (in_round or None)


@given(st.permutations([card("As"), card("2h", "m_b"), card("Kd:wild"), card("9c", "m_a")]))
def test_the_order_of_the_pile_leaves_no_trace(load, pile):
    save, other = load(pile, hand="3c"), load(pile[::-1], hand="3c")
    assert (save, save.deck.notes) == (other, other.deck.notes)


def test_cards_and_jokers_for_sale_are_not_in_the_run(tmp_path):
    table = run("As")
    table["cardAreas"]["shop_jokers"] = {"cards": [card("Kh"), joker("smeared")]}
    assert load_save(write_save(tmp_path / "run.jkr", table)).deck == Deck("As", hand_size=8)


def test_the_note_says_what_was_taken(load):
    jokers = [joker("smeared"), joker("egg"), joker("four_fingers"), joker("shortcut")]
    deck = load("As Kh:wild stone stone 2c:glass", jokers=jokers, limits={"card_limit": 10}).deck
    assert deck.rules == Rules(four_fingers=True, shortcut=True, smeared=True)
    assert deck.hand_size == 10
    [note] = deck.notes
    assert note.endswith(
        "run.jkr: 5 cards (1 wild, 2 stone), Four Fingers, Shortcut, Smeared, hand size 10."
    )


def debuffed(**entries):
    return {
        "deck": [card("Kh:wild", debuff=True), card("stone", debuff=True), card("2s:wild")],
        "jokers": [joker("shortcut", debuff=True)],
    } | entries


def test_debuffs_count_during_a_round(load):
    save = load(**debuffed(hand=[card("Ad:wild", debuff=True)]))
    assert (str(save.deck), save.deck.rules) == ("2s:wild Kh Ad stone", Rules())
    assert (save.round.hand, save.round.pile) == (("Ad",), ("2s:wild", "Kh", "stone"))
    assert save.deck.notes[1].startswith("Debuffed: Shortcut, Kh:wild, Ad:wild, stone. ")


@pytest.mark.parametrize(
    ("state", "hand"),
    [(1, ""), (saves.SHOP, "3c"), (saves.CHOOSING_BLIND, "3c"), (saves.CASHING_OUT, "3c")],
)
def test_debuffs_between_rounds_are_left_over(load, state, hand):
    save = load(**debuffed(STATE=state, hand=hand))
    assert save.round is None
    assert "Kh:wild" in save.deck.cards
    assert save.deck.rules == Rules(shortcut=True)
    assert len(save.deck.notes) == 1


def test_one_working_copy_of_a_joker_is_enough(load):
    jokers = [joker("smeared"), joker("smeared", debuff=True)]
    assert load(jokers=jokers, hand="As").deck.rules == Rules(smeared=True)


def test_a_perished_joker_stays_debuffed_between_rounds(load):
    jokers = [
        joker("smeared", debuff=True, perishable=True, perish_tally=0),
        joker("shortcut", debuff=True, perishable=True, perish_tally=1),
    ]
    assert load(jokers=jokers, STATE=saves.SHOP).deck.rules == Rules(shortcut=True)


@pytest.mark.parametrize(
    "limits",
    [
        {"card_limit": 9},
        {"card_limits": {"card_limit": 9, "total_slots": 12}},
        {"card_limits": {"total_slots": 11, "extra_slots_used": 2}},
        {"card_limits": {"total_slots": 9}},
        {"card_limit": Raw(b"to_big({[2] = 0, [1] = 9, },1)")},
        {"card_limit": Raw(b"to_big(0.9,1)")},
    ],
)
def test_hand_sizes(load, limits):
    assert load(limits=limits).deck.hand_size == 9


@pytest.mark.parametrize("limit", [math.inf, math.nan, 1e308, 0, -1, 7.5, "9", True, {}])
def test_an_unusable_hand_size_is_noted(load, limit):
    deck = load(limits={"card_limit": limit}).deck
    assert deck.hand_size == 8
    assert "hand size is assumed" in deck.notes[1]


@pytest.mark.parametrize(
    ("stated", "left"), [(0, 0), (Raw(b"to_big({[1] = 4, },1)"), 4), (math.inf, None)]
)
def test_discards_left(load, stated, left):
    assert load(hand="As", discards=stated).round.discards_left == left


@pytest.mark.parametrize(
    ("base", "named"), [({"suit": "mod_Stars"}, "suit 'mod_Stars'"), ({"value": "11"}, "rank '11'")]
)
def test_a_modded_rank_or_suit_is_named(load, base, named):
    with pytest.raises(InputError, match=rf"run\.jkr: .*modded {named}"):
        load([card("As"), card("Kh", **base)])
    assert load([card("stone", **base)]).deck.cards == ("stone",)


def test_a_modded_enhancement_is_noted(load):
    deck = load([card("As", "m_mod_echo"), card("Kh:steel")]).deck
    assert str(deck) == "Kh As"
    assert deck.notes[1] == "Modded enhancements are ignored ('m_mod_echo')."


def test_cards_keep_their_modifiers(load):
    fancy = {"edition": {"type": "holo"}, "seal": "Red", "ability": {"perma_bonus": 15}}
    pile = [
        card("Kh:glass") | fancy,
        card("stone") | {"seal": "Gold"},
        card("2s:wild", debuff=True),
    ]
    deck = load(pile, hand="As").deck
    assert printed(deck, in_full=True) == (
        "2s:wild:debuffed Kh:glass:holographic:red-seal:+15 As 7c:stone:gold-seal"
    )
    [row, *_], [plain, *_] = count(deck, 2), count("2s Kh As stone", 2)
    assert (row.job, row.cards) == (plain.job, "2s Kh As stone")


@pytest.mark.parametrize("chips", [0, -5, 0.5, 1e9, math.inf, math.nan, "5", {}])
def test_unusable_chips_are_left_off(load, chips):
    assert load([card("As") | {"ability": {"perma_bonus": chips}}]).deck.cards[0].modifiers == ()


def test_modded_editions_and_seals_are_noted(load):
    deck = load([card("As:gold") | {"edition": {"type": "mod_shiny"}, "seal": "mod_Green"}]).deck
    assert deck.cards[0].modifiers == ("gold",)
    assert "editions are ignored ('mod_shiny'); modded seals" in deck.notes[1]


def test_the_serpent_is_read_while_it_acts(load):
    acting = load(hand="As", BLIND={"name": "The Serpent"})
    assert acting.round.blind == "The Serpent"
    disabled = load(hand="As", BLIND={"name": "The Serpent", "disabled": True})
    assert (disabled.round.blind, disabled.deck.notes[1:]) == ("", ())


@pytest.mark.parametrize(
    ("file", "entries", "name"),
    [
        ("flush build.jkr", {}, "flush build"),
        ("save.jkr", {}, "Blue Deck, ante 2"),
        ("SAVE.JKR", {"BACK": {}, "GAME": {}}, "Balatro run"),
        ("save.jkr", {"BACK": {"name": "\x1bOdd\n"}}, "Odd, ante 2"),
    ],
)
def test_names(tmp_path, file, entries, name):
    assert load_save(write_save(tmp_path / file, run(**entries))).deck.name == name


@pytest.mark.parametrize(
    ("deck", "cause"), [("", "no playing cards"), ("As " * 1001, "1,001 cards"), ([{}], "no rank")]
)
def test_runs_that_make_no_deck(load, deck, cause):
    with pytest.raises(InputError, match=cause):
        load(deck)


@pytest.mark.parametrize(
    ("file", "table"),
    [
        ("profile.jkr", {"name": "P1", "career_stats": {}}),
        ("meta.jkr", {"unlocked": {"j_egg": True}}),
        ("settings.jkr", {"language": "en-us"}),
    ],
)
def test_the_games_other_files_are_told_from_a_run(tmp_path, file, table):
    with pytest.raises(InputError, match=rf"{file}: this holds no run.*save\.jkr"):
        load_save(write_save(tmp_path / file, table))


def test_the_command_counts_with_the_saves_jokers_and_hand_size(cli):
    path = write_save(cli.folder / "run.jkr", run(jokers=[joker("smeared")]))
    before = path.read_bytes(), path.stat().st_mtime_ns
    rows = cli.rows("count", "--deck", "run.jkr", "--no-write")
    plain = cli.rows("count", "--smeared", "--draw", 8, "--no-write")
    assert [row["job"] for row in rows] == [row["job"] for row in plain]
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before

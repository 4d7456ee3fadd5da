"""What a player types means what it says, alone or on top of a save."""

import pytest

from everyhand import InputError, balatro
from everyhand.balatro._joker_notation import check_jokers
from tests.balatro.test_saves import QUICK, a_run, a_shop
from tests.sources.saves import saves
from tests.sources.saves.saves import card, joker

LAST_HAND = {"hands": 1, "discards": 0}


@pytest.fixture
def save(tmp_path):
    return lambda table: saves.write_save(tmp_path / "run.jkr", table)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("runner,hologram", "runner=45 hologram=3"),
        ("hologram=2", "hologram=2"),
        ("hologram,hologram", "hologram=3 hologram=1"),
        ("hologram,hologram=3", "hologram=1 hologram=3"),
        ("yorick,to-do-list", "yorick=2:7 to-do-list=flush"),
        ("stencil", "joker-stencil=5"),
        ("None", ""),
    ],
)
def test_a_joker_named_from_a_save_keeps_its_figures(save, typed, expected):
    run = a_run(
        joker("hologram", x_mult=3),
        joker("runner", extra={"chips": 45}),
        joker("yorick", x_mult=2, yorick_discards=7),
        joker("todo_list", to_do_poker_hand="Flush"),
        joker("stencil", x_mult=1),
    )
    assert balatro.score(save(run), joker=typed)[0].jokers == expected


def test_a_joker_to_buy_is_new_whatever_is_held(save):
    path = save(a_shop(joker("hologram", x_mult=3)))
    # A new one multiplies by 1, so only its growth could count.
    row = balatro.upgrades(path, buy="hologram", by="mean", **QUICK)[0]
    assert (row.after, row.unmeasured) == (None, "growth between rounds")


def test_an_edition_that_is_not_typed_again_is_named(save):
    path = save(a_run(joker("joker") | {"edition": {"type": "foil"}}))
    for typed, is_named in (("joker", True), ("joker:foil", False), ("baron", False)):
        notes = balatro.score(path, joker=typed).notes
        assert any("write joker:foil" in note for note in notes) == is_named


def test_a_joker_that_counts_the_deck_counts_the_typed_cards():
    hand, jokers = "Kh:steel Ks:steel 2c", "steel-joker,drivers-license"
    expected = "steel-joker=1.4 drivers-license=2"
    assert balatro.score(hand=hand, joker=jokers)[0].jokers == expected
    assert balatro.score(hand=iter(hand.split()), joker=jokers)[0].jokers == expected
    assert balatro.score(play="2c", held="Kh:steel Ks:steel", joker=jokers)[0].jokers == expected
    row = balatro.blind(hand=hand, joker=jokers, chips=9, **LAST_HAND)[0]
    assert row.build == expected.replace(" ", ", ")
    assert balatro.score(play="stone", joker="stone-joker")[0].chips == 5 + 50 + 25
    assert balatro.score(hand=hand, joker="steel-joker=3")[0].jokers == "steel-joker=3"


def test_a_typed_card_that_the_deck_has_is_counted_once():
    row = balatro.score(hand="Kh:steel", add="Kh:steel Qh:steel", joker="steel-joker")[0]
    assert row.jokers == "steel-joker=1.4"


def test_a_tarot_sees_the_modifiers_of_the_typed_hand():
    table = balatro.upgrades("Ah Kh 2c", hand="Ah Kh:glass", buy="death", by="mean", hand_size=1)
    assert table[0].change == "Death: turn Ah into Kh:glass"


def test_typed_consumables_replace_the_observatorys_planets(save):
    mercury = {"ability": {"consumeable": {"hand_type": "Pair"}}}
    mercury |= {"save_fields": {"center": "c_mercury"}}
    game = {"used_vouchers": {"v_observatory": True}}
    path = save(a_run(game=game, areas={"consumeables": [mercury]}))

    def pair(**options):
        rows = balatro.blind(path, top=99, chips=10, **LAST_HAND, **options)
        return max(row.score for row in rows if row.category == "pair")

    assert (pair(), pair(consumable="none"), pair(consumable="mercury,mercury")) == (90, 60, 135)
    assert pair(consumable="none", planet="mercury") == 90


def test_hands_left_in_a_round_do_not_shorten_the_later_ones(save):
    path = save(a_run(game={"hands": {"High Card": {"level": 5}}}, resets={"ante": 1}))
    usual, short = (balatro.outlook(path, hands=hands, **QUICK) for hands in (None, 1))
    assert short[1].probability == usual[1].probability > 0


def test_the_summary_of_a_save_has_the_options_on_top(save):
    table = balatro.score(save(a_run(blind="head")), blind="wall", hands=1, money=9, level="pair=3")
    assert "The Wall: 200 scored, 1 hand and 1 discard left, $9." in table.notes
    assert "Levels: Pair 3." in table.notes


@pytest.mark.parametrize("command", ["score", "count", "blind", "upgrades", "outlook"])
def test_the_run_is_printed_once(cli, command):
    path = saves.write_save(cli.folder / "run.jkr", a_run(joker("egg"), joker("mod_moth")))
    flags = () if command == "score" else ("--budget", 0.05)
    shown = cli("balatro", command, "--deck", path.name, *flags)
    said = shown.stdout + shown.stderr
    assert (said.count("egg"), said.count("the joker mod_moth")) == (1, 1)


def test_debuffs_are_named_only_where_they_hold(cli):
    pile = [card("Ah") | {"debuff": True}, card("Qs")]
    path = saves.write_save(cli.folder / "run.jkr", a_run(pile=pile, blind="head"))
    for flags, is_named in (((), True), (("--blind", "wall"), False)):
        said = cli("balatro", "score", "--deck", path.name, *flags).stderr
        assert ("Debuffed: Ah" in said) == is_named


@pytest.mark.parametrize(
    ("options", "note", "mended"),
    [
        ({"blind": "ox"}, "taken to name High Card", {"most_played": "pair"}),
        ({"joker": "obelisk=2"}, "resets Obelisk", {"times_played": "flush=3"}),
        ({"blind": "pillar"}, "Kh:debuffed", {"add": "2c:debuffed"}),
        (
            {"blind": "crimson-heart", "joker": "egg"},
            "egg:debuffed",
            {"joker": "egg:debuffed"},
        ),
    ],
)
def test_what_must_be_typed_is_asked_for(options, note, mended):
    calls = [
        lambda **run: balatro.score(hand="Kh Ks", **run),
        lambda **run: balatro.count(draw=2, **run),
        lambda **run: balatro.blind(hand="Kh Ks", chips=9, **LAST_HAND, **run),
    ]
    for call in calls:
        assert note in " ".join(call(**options).notes)
        assert note not in " ".join(call(**options | mended).notes)


def test_a_refused_play_says_why():
    assert "The Psychic refuses" in " ".join(balatro.score(play="Kh", blind="psychic").notes)
    assert not balatro.score(play="Kh Ks 2c 3d 7s", blind="psychic").notes


def test_a_stake_needs_no_target():
    row = balatro.score(play="Kh Ks", joker="banner", stake="gold")[0]
    assert (row.chips, row.target) == (30 + 2 * 30, None)
    assert balatro.count(draw=1, stake="gold")._rows[0].target is None


def test_count_takes_the_hand_size_as_the_others_do(cli):
    assert list(balatro.count(hand_size=2)) == list(balatro.count(draw=2))
    assert cli.rows("balatro", "count", "--hand-size", 2)[0]["draw"] == 2
    with pytest.raises(InputError, match="leave out --draw"):
        balatro.count(draw=2, hand_size=3)


def test_upgrades_can_keep_the_jokers_order():
    run = {"joker": "cavendish,joker", "by": "mean", "hand_size": 1, "top": 1, **QUICK}
    assert balatro.upgrades(**run)[0].build == "joker, cavendish"
    assert balatro.upgrades(**run, reorder_jokers=False)[0].build == "cavendish, joker"


def test_typed_jokers_have_room_and_an_eternal_one_stays():
    jokers = ["joker:eternal"] * 5 + ["jolly"]
    table = balatro.upgrades(joker=jokers, buy="cavendish", by="mean", hand_size=1, **QUICK)
    changes = {row.change for row in table if row.kind in ("joker", "sell")}
    assert changes == {"Buy Cavendish, and sell Jolly Joker", "Sell Jolly Joker"}


def test_a_card_that_the_deck_lacks_can_be_put_in():
    asked = {"hand": "Ah stone", "chips": 9, **LAST_HAND}
    with pytest.raises(InputError, match="--add stone"):
        balatro.blind(**asked)
    assert balatro.blind(**asked, add="stone")[0].probability == 1


def test_watch_lets_a_save_complete_the_jokers():
    check_jokers(["ancient-joker,swashbuckler", "mod_moth"])
    with pytest.raises(InputError, match="did you mean baron"):
        check_jokers(["mod_moth,barron"])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"hands": 1}, []),
        ({"hands": 1, "money": 10}, ["A win brings +$2."]),
        ({"hands": 2}, ["A win leaves 1 hand: +$1."]),
    ],
)
def test_a_win_is_described_only_by_what_it_leaves(options, expected):
    table = balatro.blind(hand="Kh Ks", chips=9, discards=0, top=1, **options)
    assert [line for line in str(table).splitlines() if line.startswith("A win")] == expected

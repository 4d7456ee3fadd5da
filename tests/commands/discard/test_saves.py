"""Discard advice from a save, once and with `--watch`."""

import os
import pickle
import signal

import pytest

import everyhand
from everyhand import Deck
from tests.sources.saves import saves

HAND, PILE, SPENT = "2s 9h Kh Kd Ah", "2h 3h 4c 7h 9s Qh Kc As", "Ks 5h"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")


@pytest.fixture
def save(tmp_path):
    def write(deck=PILE, path="run.jkr", **changes):
        areas = {"hand": HAND, "discard": "Ks", "play": "5h", "limits": {"card_limit": 5}}
        return saves.write_save(tmp_path / path, saves.run(deck, **areas | changes))

    return write


def position(deck, *hand, **options):
    row = everyhand.discard(deck, *hand, target="pair", **options)["pair"]
    return row.hand, row.pile, row.discards


def odds(table):
    return [(row.target, row.discards, row.discard, row.probability) for row in table]


def face_down(cards):
    return [saves.card(card) | {"facing": "back"} for card in cards.split()]


def test_a_save_supplies_hand_pile_discards_and_jokers(save):
    path = save(discards=2, jokers=[saves.joker("four_fingers")])
    rules = everyhand.Rules(four_fingers=True)
    typed = odds(everyhand.discard(f"{HAND} {PILE}", HAND, discards=2, rules=rules))
    assert odds(everyhand.discard(path)) == typed
    assert odds(everyhand.discard(pickle.loads(pickle.dumps(Deck.load(path))))) == typed


def test_the_order_of_the_pile_changes_nothing(save):
    first = everyhand.discard(save(), budget=0)
    assert everyhand.discard(save(" ".join(reversed(PILE.split()))), budget=0) == first


@pytest.mark.parametrize(("left", "assumed"), [(0, 0), (4, 4), (99, 20), ("many", 1)])
def test_the_discards_left_are_the_default(save, left, assumed):
    assert position(save(discards=left)) == (HAND, PILE, assumed)
    assert position(save(discards=left), discards=2) == (HAND, PILE, 2)


def test_a_typed_hand_leaves_spent_cards_out_of_the_pile(save):
    hand, pile, discards = position(save(), "2h Ks Kd")
    assert (hand, discards) == ("2h Ks Kd", 3)
    assert Deck(pile) == Deck(f"{HAND} {PILE}").remove("2h Kd")


def test_edits_reach_the_pile(save):
    deck = Deck.load(save())
    hand, pile, _ = position(deck.remove("As 5h").add("joker Kh"))
    assert (hand, Deck(pile)) == (HAND, Deck(PILE).remove("As").add("joker Kh"))
    with pytest.raises(everyhand.InputError, match="cannot remove Kh from the save's hand"):
        position(deck.remove("Kh"))


def test_between_rounds_or_with_a_hand_size_it_is_before_the_deal(save):
    whole = str(Deck(f"{HAND} {PILE} {SPENT}"))
    assert position(save(), hand_size=6) == ("", whole, 1)
    assert position(save(STATE=saves.SHOP)) == ("", whole, 1)
    assert everyhand.discard(save(STATE=saves.SHOP))["pair"].hand_size == 5


@pytest.mark.parametrize(("stated", "assumed"), [(5, 5), (0, 0), (99, 20), ("many", 1)])
def test_before_a_deal_the_discards_are_the_runs_own(save, stated, assumed):
    game = {"current_round": {"discards_left": 2}, "round_resets": {"discards": stated}}
    assert position(save(STATE=saves.SHOP, GAME=game))[2] == assumed
    assert position(save(GAME=game), hand_size=5)[2] == assumed
    assert position(save(GAME=game))[2] == 2


def test_a_short_hand_refills(save):
    table = everyhand.discard(save(limits={"card_limit": 7}, discards=1), target="flush")
    # Keeping three hearts leaves room for four cards, which must hold two of the pile's four.
    assert table["flush"].probability == pytest.approx((6 * 6 + 4 * 4 + 1) / 70)
    assert (table["flush"].discard, table["flush"].hand_size) == ("2s Kd", 7)
    assert "The hand of 5 cards refills to 7 at the first discard." in table.notes
    assert f"{HAND}, refilled to 7, 1 discard" in repr(table)


def test_a_full_hand_has_no_word_of_a_refill(save):
    table = everyhand.discard(save())
    assert "refill" not in f"{table!r} {table.notes}"


@pytest.mark.parametrize(("limit", "size"), [(5, 3), (7, 5)])
def test_face_down_cards_take_room_in_the_hand(save, limit, size):
    hand = [*map(saves.card, ["2s", "9h", "Kh"]), *face_down("Kd Ah")]
    table = everyhand.discard(save(hand=hand, limits={"card_limit": limit}), target="pair")
    assert table["pair"].hand_size == size
    assert any("refills" in note for note in table.notes) == (size > 3)


@pytest.mark.parametrize("debuffs", [True, False])
def test_modifiers_do_not_give_a_face_down_card_away(save, debuffs):
    cards = [saves.card("Kh:wild", debuff=True), saves.card("Kh:glass"), saves.card("4c")]

    def advice(hidden):
        hand = [*map(saves.card, ["2s", "Kh"]), hidden | {"facing": "back"}]
        path = save([card for card in cards if card is not hidden], hand=hand)
        table = everyhand.discard(path, debuffs=debuffs)
        return table, table.notes, everyhand.deck(path, debuffs=debuffs)

    assert advice(cards[0]) == advice(cards[1]) == advice(cards[2])


def test_a_hand_past_the_limit_is_refused(save):
    with pytest.raises(everyhand.InputError, match="17 cards, but the limit is 16"):
        position(save(hand="2s " * 17))
    with pytest.raises(everyhand.InputError, match="hand size is 17, but the limit is 16"):
        position(save(saves.STANDARD, hand="", limits={"card_limit": 17}))


def test_face_down_cards_are_not_given_away(cli, save):
    def advice(hidden):
        pile = " ".join(Deck(f"{PILE} Kd Ah").remove(hidden))
        save(pile, hand=[*map(saves.card, ["2s", "9h", "Kh"]), *face_down(hidden)])
        result = cli("discard", "--deck", "run.jkr", "--format", "csv")
        return result.stdout, result.stderr

    assert (first := advice("Kd Ah")) == advice("3h 4c")
    assert "Not looking at 2 face-down cards" in first[1]
    with pytest.raises(everyhand.InputError, match="face down"):
        position(save(hand=face_down(HAND)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "--watch follows a save, but the deck is 'standard'"),
        (("--deck", "run.jkr", "--rules", "pokre"), "did you mean poker?"),
        (("--deck", "run.jkr", "--target", "flsh"), "did you mean flush?"),
    ],
)
def test_watch_refuses_what_no_save_can_mend(cli, options, message):
    assert message in cli.error("discard", "--watch", *options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--hand", "Ah Xx"], "Xx"),
        (["--hand", "As*17"], "the limit is 16"),
        (["--hand-size", 17], "1 to 16, not 17"),
        (["--hand", "Ah Kh", "--hand-size", 1], "2 cards, but hand-size is 1"),
    ],
)
def test_watch_refuses_a_mistyped_hand(cli, options, message):
    assert message in cli.error("discard", "--watch", "--deck", "run.jkr", *options)


@pytest.fixture
def watch(cli, terminal):
    """Starts watching, and gives a function that waits for some text. It ends with Ctrl-C."""

    def start(*options, **settings):
        streams = {"stdout": terminal.device, "stderr": terminal.device}
        process = cli.start("discard", "--watch", *options, **streams, **settings)

        def expect(text):
            shown = terminal.read(process, until=text)
            assert text in shown
            terminal.shown = terminal.shown.partition(text.encode())[2]
            return shown

        return expect

    yield start
    (process,) = cli.started
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in terminal.read(process)
    assert process.poll() == 130


@posix_only
def test_watch_rides_out_a_half_written_or_missing_save(watch, save):
    path = save(discards=2)
    expect = watch("--deck", path.name, "--target", "flush")
    expect("Ah, 2 discards")
    path.write_bytes(path.read_bytes()[:100])
    expect("Waiting for the next save: run.jkr")
    path.unlink()
    expect("there is no file run.jkr")
    save(discards=1)
    assert "\x1b[2J" in expect("Ah, 1 discard")


@posix_only
def test_watch_drops_a_search_that_is_out_of_date(watch, save):
    save(saves.STANDARD, hand="2s 2h 5d 5c 8s 8h Jd Jc Kd Ks", discards=9)
    expect = watch("--deck", "run.jkr", "--target", "straight_flush", "--budget", 100_000)
    expect("Searching")
    save(discards=0)
    assert "9 discards" not in expect("Ah, 0 discards")


@posix_only
def test_watch_follows_the_newest_profile(watch, save, tmp_path, monkeypatch):
    from everyhand._sources.saves.locations import _game_folders

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    game = _game_folders()[0]
    os.utime(save(path=game / "1/save.jkr", discards=2), (1, 1))
    expect = watch("--deck", "last-save", "--target", "pair", "--format", "csv")
    expect("pair,2,1,")
    save(path=game / "3/save.jkr", discards=4)
    expect("pair,4,1,")

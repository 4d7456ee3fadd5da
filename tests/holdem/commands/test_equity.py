"""Exact equity, its table and its command."""

import json
import re
from itertools import combinations
from random import Random

import pytest

import everyhand
from everyhand import InputError
from everyhand.holdem import Range, equity
from tests.reference import holdem as reference
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "equity.parquet"
COLUMNS = "player range combos win tie equity deals exact low high street board dead"


def check_against_reference(ranges, board, dead):
    texts = [",".join(f"{hand}:{weight}" for hand, weight in own.items()) for own in ranges]
    texts = [
        "random" if own is reference.RANDOM else t for own, t in zip(ranges, texts, strict=True)
    ]
    expected, deals = reference.equity(ranges, board, dead)
    if not deals:
        with pytest.raises(InputError):
            equity(*texts, board=board, dead=dead, method="exact")
        return
    table = equity(*texts, board=board, dead=dead, method="exact")
    for row, shares in zip(table, expected, strict=True):
        assert [row.win, row.tie, row.equity] == pytest.approx(shares, abs=1e-12), texts
        assert (row.deals, row.exact, row.low, row.high) == (deals, True, None, None)


def short_deck(generator, size):
    """Live and dead cards. Few ranks make for split pots, and few suits for flushes."""
    keys = (lambda card: 0, lambda card: card[0], lambda card: card[1])
    cards = sorted(generator.sample(reference.DECK, 52), key=generator.choice(keys))
    return generator.sample(cards[:size], size), cards[size:]


@pytest.mark.parametrize("shown", [0, 3, 4, 5])
@pytest.mark.parametrize("players", range(2, 11))
def test_weighted_ranges_against_the_reference(players, shown):
    generator = Random(10 * players + shown)
    live, dead = short_deck(generator, 2 * players + 5 + {0: 2, 3: 4, 4: 8, 5: 12}[shown])
    board, rest = live[:shown], live[shown:]
    ranges = [{rest[2 * seat] + rest[2 * seat + 1]: 1} for seat in range(players)]
    wide = generator.sample(range(players), min(players, 3))
    # The wider ranges compete for cards, and name some that are on the board.
    free = [card for seat in wide for card in rest[2 * seat : 2 * seat + 2]]
    pairs = list(combinations(free + rest[2 * players :] + board[:1], 2))
    for seat in wide:
        for first, second in generator.sample(pairs, 3 if shown < 4 else 6):
            if second + first not in ranges[seat]:
                ranges[seat][first + second] = generator.choice([1, 0.5, 0.3, 0.01])
    check_against_reference(ranges, board, dead)


@pytest.mark.parametrize("shown", [0, 3, 4, 5])
@pytest.mark.parametrize(("known", "randoms"), [(2, 0), (4, 0), (1, 1), (2, 1), (0, 2), (1, 2)])
def test_known_and_random_hands_against_the_reference(known, randoms, shown):
    generator = Random(f"{known} {randoms} {shown}")
    spare = {0: (6, 2, 0), 3: (12, 4, 1), 4: (20, 8, 2), 5: (20, 20, 4)}[shown][randoms]
    live, dead = short_deck(generator, 2 * (known + randoms) + 5 + spare)
    ranges = [{live.pop() + live.pop(): 1} for _ in range(known)] + [reference.RANDOM] * randoms
    generator.shuffle(ranges)
    check_against_reference(ranges, live[:shown], dead)


@pytest.mark.parametrize(
    ("texts", "board", "live_ranks"),
    [
        (["AA,AKs:0.5", "KK"], "", "AKQ"),
        (["AK", "QQ:0.3,AKs", "JJ"], "As Ah Qd Qc", "AKQJ"),
        (["A2s+,22", "KQs,33:0.5"], "4s 5s 9s", "AKQ95432"),
    ],
)
def test_ranges_that_treat_suits_alike(texts, board, live_ranks):
    live_suits = "sh" if len(live_ranks) > 4 else "shdc"
    dead = [
        card for card in reference.DECK if card[0] not in live_ranks or card[1] not in live_suits
    ]
    check_against_reference([dict(Range(text).weights) for text in texts], board.split(), dead)


# The first player's win, tie and equity, and the deals, as OMPEval gives them.
@pytest.mark.parametrize(
    ("players", "board", "dead", "expected"),
    [
        ("AhKh QsQc", "", "", (0.4601788000, 0.0039315449, 0.4621445725, 1_712_304)),
        ("AsAh AdAc", "", "", (0.0217309543, 0.9565380914, 0.5, 1_712_304)),
        ("AsKd AhKc AdKs", "", "", (0.0087586832, 0.9567814502, 0.3276858332, 1_370_754)),
        ("AsKd 9h9c 6s5s", "", "9dAc7s8s", (0.3867102089, 0.0023428647, 0.3874911638, 850_668)),
        ("AsKd 2h2c QdJd", "7s7h7d", "", (0.2990033223, 0.0498338870, 0.3156146179, 903)),
        ("AhKh random", "", "", (0.6621960772, 0.0165004917, 0.6704463231, 2_097_572_400)),
        ("AA KK+ AKs", "", "", (0.7846513671, 0.0110651996, 0.7894536308, 49_347_144)),
        ("random random", "2c7d9h", "", (0.4896541044, 0.0206917911, 0.5, 1_258_543_440)),
        (
            "QQ+,AKs 22+,A2s+,KTs+,ATo+",
            "",
            "",
            (0.7041002846, 0.0224049962, 0.7153027827, 5_866_353_504),
        ),
    ],
)
def test_known_figures(players, board, dead, expected):
    row = equity(*players.split(), board=board, dead=dead, method="exact")[1]
    assert (row.win, row.tie, row.equity, row.deals) == pytest.approx(expected, abs=1e-10)


def test_ten_players_split_a_board_that_plays():
    hands = [rank + suits[0] + rank + suits[1] for rank in "23456" for suits in ("sh", "dc")]
    table = equity(*hands, board="As Ks Qs Js Ts")
    assert [(row.win, row.tie, row.equity) for row in table] == [(0, 1, pytest.approx(0.1))] * 10


@pytest.mark.parametrize("players", [("AhKh", "QsQc"), ("QQ+:0.3,AKs", "TT,AQs:0.7")])
def test_threads_change_nothing(players):
    assert equity(*players, threads=1) == equity(*players, threads=3)


def test_opponents_are_random_hands():
    table = equity("AhKh", opponents=1, board="2h7h9c")
    assert table == equity(Range("Ah Kh"), "random", board=["2h", "7h", "9c"])
    assert (table[2].range, table[2].combos, table.method) == ("random", 1_326, "exact")


def test_earlier_streets_do_not_know_the_later_cards():
    board = ["2h", "7h", "9c", "Qd", "3h"]
    table = equity("AhKh", "QQ", board=board, dead="5c", by_street=True)
    assert len(table) == 8
    for street, size in {"preflop": 0, "flop": 3, "turn": 4, "river": 5}.items():
        assert table[street, 2] == equity("AhKh", "QQ", board=board[:size], dead="5c")[2]
    assert table["flop", 2].deals == 6 * 946
    assert re.search(r"Turn Qd +1 AhKh .* -\d+\.\d\d\n +2 QQ .* \+\d+\.\d\d\n", repr(table))
    for key, message in [(1, "several streets"), (("flip", 1), "flop?"), (("turn", 3), "1 to 2")]:
        with pytest.raises(KeyError, match=re.escape(message)):
            table[key]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ("AhKh", {}, "2 to 10 players, not 1"),
        ("AhKh QQ", {"opponents": 9}, "2 to 10 players, not 11"),
        ("AhKh", {"opponents": -1}, "opponents must be a whole number"),
        ("AsKs AsQd", {}, "As is in both player 1's hand and player 2's hand"),
        ("AsKs QQ", {"board": "Ks 2d 3d"}, "Ks is in both player 1's hand and the board"),
        ("AK QQ", {"board": "2d 3d 4d", "dead": "3d"}, "3d is in both the board and the dead"),
        ("AK QQ", {"board": "2d 2d 4d"}, "2d is twice in the board"),
        ("AK QQ", {"board": "2d 3d"}, "a board is 3, 4 or 5 cards"),
        ("AK QQ", {"dead": "2x"}, "dead: "),
        ("AK QQ", {"board": 7}, "board: cards are text"),
        ("AsKs QQ+,AKq", {}, "player 2: 'AKq'"),
        ("AsKs AA", {"board": "Ah Ad 2c"}, "player 2: every hand of 'AA' needs a card"),
        ("AA KK", {"dead": reference.DECK[:44]}, "need 9 cards, but the dead cards leave 8"),
        ("AA KK", {"method": "exakt"}, "did you mean exact?"),
        ("AA KK", {"by_street": "yes"}, "by_street is true or false"),
        ("AA", {"opponents": 6, "method": "exact"}, "add --force"),
    ],
)
def test_bad_input(players, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        equity(*players.split(), **options)


def test_long_ranges_fit_the_terminal_and_are_spelt_out():
    wide = "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,ATo+,KJo+"
    for options in ({}, {"by_street": True}):
        table = equity(wide, opponents=9, board="2h7h9c8d", trials=100, **options)
        assert max(map(len, repr(table).splitlines()[:-2])) <= 80
        assert f"Player 1: {wide.replace(',', ', ')}" in repr(table)


def test_a_file_of_the_first_format_still_reads():
    table = everyhand.read_parquet(SAMPLE)
    assert table["flop", 1].equity == pytest.approx(536 / 990)
    assert repr(table) == repr(equity("AhKh", "QsQc", board="2h7h9c", by_street=True))


def test_tables_of_several_questions_stay_apart():
    both = everyhand.show(equity("AhKh", "QsQc"), equity("AhKh", "JsJc", board="2h7h9c"))
    assert re.findall("Equity .*flop", repr(both)) == [
        "Equity before the flop",
        "Equity on the flop",
    ]
    with pytest.raises(InputError, match="plot each on its own"):
        both.plot()


def test_pictures_show_the_figures(tmp_path):
    table = equity("AsKs", "AdKc", board="QsJsTh2d")
    bars = table.plot(tmp_path / "bars.png").axes[0].patches
    assert [bar.get_width() for bar in bars] == pytest.approx([9 / 44, 0, 35 / 88, 35 / 88])
    assert (tmp_path / "bars.png").read_bytes().startswith(b"\x89PNG")
    table = equity("AsKs", "AdKc", board="QsJsTh2d", by_street=True)
    first, _ = table.plot().axes[0].lines
    assert list(first.get_ydata()) == [row.equity for row in table if row.player == 1]


def test_the_command_prints_saves_and_passes_on_notes(cli):
    arguments = ["Ah Kh", "T9s+", "--board", "2h7h9c", "--format", "json", "--out", "t.parquet"]
    result = cli("holdem", "equity", *arguments)
    rows, saved = json.loads(result.stdout), everyhand.read_parquet(cli.folder / "t.parquet")
    assert list(rows[0]) == COLUMNS.split()
    assert rows == saved.to_arrow().to_pylist()
    assert saved == equity("AhKh", "T9s+", board="2h7h9c")
    assert "T9s-AKs" in result.stderr
    assert "Wrote t.parquet" in result.stderr


def test_the_command_refuses_bad_input(cli):
    assert "As is in both" in cli.error("holdem", "equity", "AsKs", "AsQd", "--out", "t.parquet")
    assert ".png or .svg" in cli.error("holdem", "equity", "AA", "KK", "--plot", "t.gif")
    assert cli.files() == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("equity AhKh QQ --board 2h 7h 9c", "'7h' is one card; write a hand as AhKh, and put"),
        ("equity AhKh QQ+, AKs", "'QQ+,' ends in a comma"),
        ("outs AhKh --against Qs Qc", "'Qs' is one card"),
        ("hand AKs", "each with its suit"),
    ],
)
def test_slips_of_the_shell_are_named(words, message, cli):
    assert message in cli.error("holdem", *words.split())


def test_slips_that_read_another_way_are_named():
    with pytest.raises(InputError, match="as a weight, write AKs@50"):
        Range("AKs 50%")
    with pytest.raises(InputError, match=re.escape("equity(*players)")):
        equity(["AhKh", "QQ"])


@pytest.mark.parametrize("trials", ["2,000", "2e3"])
def test_numbers_may_be_typed_as_they_are_printed(trials, cli):
    rows = cli.rows("holdem", "equity", "AA", "KK", "--method=monte-carlo", "--trials", trials)
    assert rows[0]["deals"] == 2_000

"""Matches: duplicate deals, the figures and their intervals, tournaments and stored tables."""

import gc
import statistics
import tomllib
import tracemalloc
from collections import Counter, defaultdict

import pytest
from pokerkit import HandHistory

import everyhand
from benchmarks.pokerkit_replay import replay
from everyhand import InputError, holdem
from everyhand.holdem._commands.match.scores import Winnings, places, student_t
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "match.parquet"
THREE = ("random", "caller", "random")
PLAYERS = ("random #1", "caller", "random #3")


def recorded(folder, **options):
    table = holdem.match(*THREE, history=folder / "h.phhs", threads=1, **options)
    return table, list(tomllib.loads((folder / "h.phhs").read_text()).values())


def gain(hand, player):
    place = hand["players"].index(player)
    return hand["finishing_stacks"][place] - hand["starting_stacks"][place]


def by_deal(hands):
    deals = defaultdict(list)
    for hand in hands:
        deals[(hand["table"] - 1) // 3, hand["hand"]].append(hand)
    return list(deals.values())


def test_every_deal_is_played_from_every_seat_with_100_big_blinds(tmp_path):
    table, hands = recorded(tmp_path, hands=1_510)
    assert len(hands) == table[1].hands == 1_512
    deals = by_deal(hands)
    assert len({tuple(deal[0]["actions"][:3]) for deal in deals}) == len(deals) == 504
    for deal in deals:
        assert len({tuple(hand["actions"][:3]) for hand in deal}) == 1
        seatings = {tuple(hand["players"]) for hand in deal}
        assert seatings == {PLAYERS[turn:] + PLAYERS[:turn] for turn in range(3)}
        assert all(hand["starting_stacks"] == [100 * hand["min_bet"]] * 3 for hand in deal)


def test_the_rows_follow_from_the_history(tmp_path):
    table, hands = recorded(tmp_path, hands=300, seed=5)
    for row, player in zip(table, PLAYERS, strict=True):
        sums = [sum(gain(hand, player) for hand in deal) for deal in by_deal(hands)]
        mean = statistics.mean(sums)
        squares = sum((chips - mean) ** 2 for chips in [*sums, mean - 1000, mean + 1000])
        margin = 1.98422 * (squares / 99 / 100) ** 0.5
        expected = [100 * chips / 30 for chips in (mean, mean - margin, mean + margin)]
        assert [row.bb_per_100, row.low, row.high] == pytest.approx(expected, rel=1e-4)
        assert (row.exact, row.faults, row.games) == (False, 0, None)


def test_style_is_counted_from_the_moves():
    def opener(view):
        if view.street in ("preflop", "flop") and view.to_call <= 5:
            return holdem.Action("raise", view.raises[0])
        return holdem.Action("call")

    styles = [(r.vpip, r.pfr, r.aggression) for r in holdem.match(opener, "caller", hands=10)]
    assert styles == [(1, 1, 1), (1, 0, 0)]


def test_duplicate_deals_cancel_the_cards():
    for row in holdem.match(*["caller"] * 4, hands=200):
        assert row.low < row.bb_per_100 == 0 < row.high


def test_intervals_cover_the_truth():
    """Equal bots win nothing in the long run."""
    rows = [holdem.match("random", "random", hands=60, seed=seed)[1] for seed in range(100)]
    assert sum(row.low <= 0 <= row.high for row in rows) >= 95


def test_the_shortest_match_claims_only_what_the_stacks_allow():
    row = holdem.match(*THREE, hands=1)[1]
    assert (row.hands, row.low, row.high) == (3, -10_000, 20_000)


@pytest.mark.parametrize(
    ("freedom", "published"), [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (120, 1.980)]
)
def test_students_t(freedom, published):
    assert student_t(freedom) == pytest.approx(published, rel=0.002)


def test_a_tournament_is_played_to_the_last_chip_with_rising_blinds(tmp_path):
    table, hands = recorded(tmp_path, tournament=True, games=12, chips=400, ante=1, rise_every=3)
    for hand in hands:
        factor = 2 ** ((hand["hand"] - 1) // 3)
        assert (hand["min_bet"], hand["antes"][0]) == (10 * factor, factor)
    endings = {hand["table"]: hand for hand in hands}.values()
    wins = Counter(hand["players"][hand["finishing_stacks"].index(1200)] for hand in endings)
    for row, player in zip(table, PLAYERS, strict=True):
        assert (row.games, row.hands, row.wins) == (12, len(hands), wins[player] / 12)
        assert row.bb_per_100 == pytest.approx(10 * (1200 * wins[player] - 4800) / len(hands))
        assert row.low <= row.bb_per_100 <= row.high
    assert sum(row.place for row in table) == pytest.approx(6)


def test_hands_round_up_to_whole_tournaments(tmp_path):
    table, hands = recorded(tmp_path, tournament=True, hands=100)
    assert len(hands) - hands[-1]["hand"] < 100 <= len(hands) == table[1].hands


def test_places_go_by_the_hand_of_exit_and_then_by_the_stack():
    assert places([[-10, 5, -5, 0, 10], [0, -15, -5, 20, 0], [0, 0, 0, 20, -20]]) == [5, 3, 4, 1, 2]
    assert places([[-10, 20, -10]]) == [2.5, 1, 2.5]


def test_pokerkit_reads_the_history_file(tmp_path):
    table, _ = recorded(tmp_path, tournament=True, games=2, chips=200)
    with (tmp_path / "h.phhs").open("rb") as file:
        records = list(HandHistory.load_all(file))
    assert sum(replay(record.dumps())["hands"] for record in records) == table[1].hands


def test_memory_does_not_grow_with_the_hands(tmp_path, monkeypatch):
    monkeypatch.setattr("everyhand.holdem._commands.match.plan.SESSION_DEALS", 10)
    monkeypatch.setattr("everyhand.holdem._commands.match.scores._MOST_POINTS", 10)

    def held_at_the_end(hands):
        sizes = []

        def measure(share):
            if share == 1:
                gc.collect()
                sizes.append(tracemalloc.get_traced_memory()[0])

        folders = [lambda view: holdem.Action("fold")] * 2
        tracemalloc.start()
        try:
            holdem.match(*folders, hands=hands, history=tmp_path / "h.phhs", progress=measure)
        finally:
            tracemalloc.stop()
        return sizes[-1]

    held_at_the_end(2)  # The first match fills caches.
    short = held_at_the_end(100)
    assert held_at_the_end(800) < short + 5_000


def test_the_curve_keeps_few_points_and_both_ends():
    curve = Winnings(2)
    for _ in range(12_345):
        curve.step(2, (3, -3))
    points = curve.points()
    assert 500 <= len(points) <= 1_001
    assert (points[0][0], points[-1][0]) == (0, 24_690)
    assert all(won == (hands * 1.5, hands * -1.5) for hands, won in points)


def test_a_stopped_match_leaves_the_earlier_history(tmp_path):
    def stop(share):
        if share:
            raise TimeoutError

    (tmp_path / "h.phhs").write_text("earlier")
    with pytest.raises(TimeoutError):
        recorded(tmp_path, hands=10**6, progress=stop, overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_rows_by_seat_and_name():
    table = holdem.match(*THREE, hands=3)
    assert table["Caller"] == table[2]
    for key, message in (("random", "several rows"), (0, "from 1 to 3"), ("groups", "no row")):
        with pytest.raises(KeyError, match=message):
            table[key]


def test_the_format_1_sample_still_reads():
    """The sample stands for files that users keep: never write it anew."""
    table = everyhand.read_parquet(SAMPLE)
    assert (table.method, [row.bot for row in table]) == ("tournament", list(THREE))
    assert [(row.games, row.wins) for row in table] == [(10, 0.2), (10, 0.5), (10, 0.3)]
    assert all(row.low < row.bb_per_100 < row.high for row in table)
    assert "10 tournaments" in table._repr_html_()
    assert len(table.plot().axes) == 1


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        (["caller"], {}, "2 to 10 bots, not 1"),
        (["caller"] * 11, {}, "not 11"),
        (["caller", "everyhnd"], {}, r"did you mean everyhand\?$"),
        (["caller", "mine"], {}, "choose from everyhand, .* or name your own as module:Name"),
        (["caller", 3], {}, "a class or a function, not 3"),
        (THREE, {"hands": 0}, "hands must be"),
        (THREE, {"seed": -1}, "seed must be"),
        (THREE, {"ante": 1}, "ante applies to a tournament"),
        (THREE, {"tournament": True, "hands": 5, "games": 5}, "give one of them"),
        (THREE, {"history": "h.toml"}, r"ends in \.phhs"),
    ],
)
def test_bad_input(bots, options, message):
    with pytest.raises(InputError, match=message):
        holdem.match(*bots, **options)

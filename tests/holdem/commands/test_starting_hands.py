"""The 169 starting hands."""

import re
from collections import Counter

import pytest

import everyhand
from everyhand import InputError
from everyhand.holdem import Range, equity, starting_hands
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "starting_hands.parquet"
COLUMNS = "hand win tie equity exact low high sklansky_group position opponents deals"


@pytest.fixture(scope="module")
def exact():
    return starting_hands()


@pytest.fixture(scope="module")
def simulated():
    return starting_hands(3, trials=4_000, seed=5, threads=1)


def mean_equity(table):
    return sum(row.equity * Range(row.hand).combos for row in table) / 1_326


def test_known_figures(exact):
    # As OMPEval gives them.
    assert (exact["AA"].win, exact["AA"].tie) == pytest.approx((0.8493191548, 0.0054359563), 1e-8)
    assert (exact["AKs"].win, exact["AKs"].tie) == pytest.approx((0.6621960772, 0.0165004917), 1e-8)
    assert len({row.hand for row in exact}) == len(exact) == 169
    assert mean_equity(exact) == pytest.approx(0.5, abs=1e-12)
    assert min(exact, key=lambda row: row.equity).hand == "32o"


@pytest.mark.parametrize("cards", ["7h2c", "5s4s", "TdTc"])
def test_a_row_is_the_equity_against_a_random_hand(exact, cards):
    row, alone = exact[cards], equity(cards, "random", method="exact")[1]
    assert (row.win, row.tie, row.equity) == pytest.approx(
        (alone.win, alone.tie, alone.equity), 1e-12
    )
    assert (row.deals, row.exact, row.low, row.high) == (alone.deals, True, None, None)


def test_groups(exact):
    sizes = Counter(row.sklansky_group for row in exact)
    assert sizes == {1: 5, 2: 5, 3: 6, 4: 8, 5: 18, 6: 10, 7: 18, 8: 15, None: 84}
    examples = ["JJ", "AKo", "ATs", "98s", "A2s", "K9s", "K8s", "T8o", "Q7s"]
    assert [exact[hand].sklansky_group for hand in examples] == [*range(1, 9), None]


def test_positions_follow_the_stated_thresholds(exact):
    bands = {"any": (0.63, 1), "middle": (0.6, 0.63), "late": (0.57, 0.6), "never": (0, 0.57)}
    assert {row.position for row in exact} == set(bands)
    assert all(bands[row.position][0] <= row.equity < bands[row.position][1] for row in exact)


def test_a_simulation_against_several(exact, simulated):
    assert {(row.exact, row.opponents, row.deals) for row in simulated} == {(False, 3, 4_000)}
    assert mean_equity(simulated) == pytest.approx(1 / 4, abs=0.002)
    assert all(row.low < row.equity < row.high for row in simulated)
    aces = equity("AA", opponents=3, trials=200_000)[1]
    assert simulated["AA"].equity == pytest.approx(aces.equity, abs=0.025)
    assert [row.position for row in simulated] == [row.position for row in exact]


def test_the_seed_alone_decides(simulated):
    shares = []
    assert starting_hands(3, trials=4_000, seed=5, threads=3, progress=shares.append) == simulated
    assert starting_hands(3, trials=4_000, seed=6) != simulated
    assert shares[-1] == pytest.approx(1)


def test_looking_up_a_hand(exact):
    assert exact["aks"] is exact["KAs"] is exact["Ah Kh"] is list(exact)[1]
    for key in ("AK", "QQ+", 3):
        with pytest.raises(KeyError, match="not one starting hand"):
            exact[key]


@pytest.mark.parametrize(
    "options",
    [{"opponents": 0}, {"opponents": 10}, {"opponents": "2"}, {"trials": 0}, {"seed": -1}],
)
def test_bad_options(options):
    with pytest.raises(InputError, match=f"{next(iter(options))} must be a whole number"):
        starting_hands(**options)


def test_the_grid_fits_the_terminal_with_suited_hands_above(exact, simulated):
    assert max(map(len, repr(exact).splitlines())) <= 80
    assert re.search(r"\nA  85.2  67.0 .*\nK  65.3  82.4 ", repr(exact))
    assert re.search(r"\n1 +2.1%  AA KK QQ JJ AKs\n", repr(exact))
    assert repr(simulated).startswith("Estimated equity in % against 3 random hands")


def test_the_heat_map_puts_each_figure_in_its_cell(exact):
    axes = exact.plot().axes[0]
    assert axes.collections[0].get_array().ravel().tolist() == [row.equity for row in exact]
    texts = {text.get_text(): tuple(map(int, text.get_position())) for text in axes.texts}
    assert texts["AKs"] == texts["67.0"] == (1, 0)


def test_a_file_of_the_first_format_still_reads(exact):
    table = everyhand.read_parquet(SAMPLE)
    assert repr(table) == repr(exact)
    assert table["72o"].sklansky_group is None


def test_the_command(cli, simulated):
    options = ["--opponents", 3, "--trials", 4_000, "--seed", 5, "--out", "t.parquet"]
    rows = cli.rows("holdem", "starting-hands", *options)
    assert list(rows[0]) == COLUMNS.split()
    assert rows == simulated.to_arrow().to_pylist()
    assert everyhand.read_parquet(cli.folder / "t.parquet") == simulated
    assert "from 1 to 9" in cli.error("holdem", "starting-hands", "--opponents", 10)

"""The bundled games, against figures that others have published for the same pay tables."""

from fractions import Fraction
from math import comb

import pytest

import everyhand

# The tables of best play count outcomes over this common denominator.
OUTCOMES = 19_933_230_517_200

# The pay and the outcomes of each winning line, from the top.
RETURN_TABLES = {
    # The Wizard of Odds' strategy for 8/5 Bonus Poker, as copied at
    # daikenfudousan.com/games/video-poker/strategy/bonus-poker/8-5/
    "bonus": [
        (800, 495_443_136),
        (50, 2_129_604_264),
        (80, 3_903_775_812),
        (40, 10_509_866_328),
        (25, 32_688_417_336),
        (8, 229_516_869_924),
        (5, 216_873_645_000),
        (4, 223_676_319_912),
        (3, 1_484_391_167_856),
        (2, 2_577_523_603_752),
        (1, 4_290_810_981_444),
    ],
    # wizardofodds.com/games/video-poker/strategy/double-bonus/10-7/
    "double-bonus": [
        (800, 414_860_472),
        (50, 2_254_539_360),
        (160, 3_962_537_892),
        (80, 10_446_264_684),
        (50, 32_045_992_176),
        (10, 223_050_658_608),
        (7, 298_068_519_408),
        (5, 299_385_345_432),
        (3, 1_439_168_246_364),
        (1, 2_484_844_034_580),
        (1, 3_834_735_881_328),
    ],
    # wizardofodds.com/games/video-poker/tables/deuces-wild/
    "deuces-wild": [
        (800, 440_202_756),
        (200, 4_060_462_824),
        (25, 35_796_957_696),
        (15, 63_818_309_856),
        (9, 83_087_969_280),
        (5, 1_294_427_430_576),
        (3, 423_165_297_240),
        (2, 334_561_280_724),
        (2, 1_117_664_265_756),
        (1, 5_674_784_779_512),
    ],
}


def percent(share, like):
    """With as many decimals as the published figure."""
    return f"{float(share):.{len(like.partition('.')[2]) - 1}%}"


@pytest.mark.parametrize("name", RETURN_TABLES)
def test_exact_paybacks_of_video_poker(name):
    """Not the lines themselves, which depend on how equally good holds are settled."""
    paid = sum(pays * outcomes for pays, outcomes in RETURN_TABLES[name])
    assert everyhand.game(name).payback == Fraction(paid, OUTCOMES)


@pytest.mark.parametrize(
    ("name", "payback"),
    [
        # jazbo.com/videopoker/jacks96.html
        ("jacks-or-better", "99.544%"),
        # casinocitytimes.com/john-grochowski/article/kays-video-poker-67069
        ("double-double-bonus", "98.98%"),
        # From the notes of a video poker trainer on GitHub, which list the pays too.
        # wizardofvegas.com/games/video-poker/joker-poker-kings-or-better/ has 100.64%.
        ("joker-poker", "100.6463%"),
    ],
)
def test_rounded_paybacks_of_video_poker(name, payback):
    assert percent(everyhand.game(name).payback, payback) == payback


@pytest.mark.parametrize(
    ("name", "counts", "total", "edge"),
    [
        # casinocitytimes.com/john-grochowski/article/three-card-poker-and-pair-plus-67518
        ("pair-plus", [48, 52, 720, 1_096, 3_744, 16_440], 22_100, "2.32%"),
        # From an unattributed web page, "Blackjack Side Bets", on the bet at the Las Vegas Hilton.
        # It splits the flushes and the losing hands by whether they hold a pair.
        (
            "21+3",
            [10_368, 26_312, 155_520, 236_736 + 56_160, 977_184 + 3_551_040],
            5_013_320,
            "3.2386%",
        ),
        # The Wizard of Odds' pay table 2, as quoted in the tests of a casino game on GitHub.
        # The last six counts are also at wizardofodds.com/games/pai-gow-poker/appendix/5/
        (
            "fortune-pai-gow",
            [
                *(32, 72, 196, 1_128, 26_020, 184_644),
                *(307_472, 4_188_528, 6_172_088, 7_672_500, 11_034_204, 124_556_196),
            ],
            154_143_080,
            "7.7656%",
        ),
    ],
)
def test_side_bets(name, counts, total, edge):
    table = everyhand.game(name)
    assert [(row.count, row.total) for row in table] == [(count, total) for count in counts]
    assert percent(1 - table.payback, edge) == edge


def test_perfect_pairs():
    """Of the 415 cards left after the first, 7 are its twins, 8 its colour and 16 the other."""
    table = everyhand.game("perfect-pairs")
    for name, cards in {"perfect_pair": 7, "coloured_pair": 8, "mixed_pair": 16}.items():
        assert (table[name].count, table[name].total) == (416 * cards // 2, comb(416, 2))
    assert table.payback == Fraction(7 * 26 + 8 * 13 + 16 * 7, 415)
    # onlinecasinositeinfo.com/mathematical-analysis-of-blackjack-side-bets
    assert percent(1 - table.payback, "4.10%") == "4.10%"

"""Every joker, with its score worked out from the rules as chips times mult."""

from math import floor
from random import Random

import pytest

from everyhand import balatro
from everyhand.balatro._jokers import KNOWN
from tests.balatro.builds import keywords, mean, random_joker
from tests.reference.balatro_pieces import (
    JOKERS,
    Joker,
    Run,
    by_category,
    names,
    parse_cards,
    parse_joker,
    written,
)
from tests.reference.balatro_scoring import scores

# Each play, and its chips and mult with no jokers.
ACE = "As"  # 16 x 1
PAIR = "Kh Ks"  # 30 x 2
TWO_PAIR = "9h 9s 4d 4c"  # 46 x 2
THREE = "7h 7s 7d"  # 51 x 3
STRAIGHT = "6h 5s 4d 3c 2h"  # 50 x 4
FLUSH = "Ah Th 8h 5h 2h"  # 71 x 4
FOUR = "8h 8s 8d 8c"  # 92 x 7

# The jokers, the play, the score, and any other keywords.
CASES = [
    ("joker", PAIR, 30 * (2 + 4)),
    ("gros-michel", PAIR, 30 * (2 + 15)),
    ("cavendish", PAIR, 30 * 2 * 3),
    ("stuntman", PAIR, (30 + 250) * 2),
    ("jolly-joker", THREE, 51 * (3 + 8)),
    ("zany-joker", THREE, 51 * (3 + 12)),
    ("mad-joker", TWO_PAIR, 46 * (2 + 10)),
    ("mad-joker", FOUR, 92 * 7),
    ("crazy-joker", STRAIGHT, 50 * (4 + 12)),
    ("droll-joker", FLUSH, 71 * (4 + 10)),
    ("sly-joker", PAIR, (30 + 50) * 2),
    ("wily-joker", FOUR, (92 + 100) * 7),
    ("clever-joker", TWO_PAIR, (46 + 80) * 2),
    ("devious-joker", STRAIGHT, (50 + 100) * 4),
    ("crafty-joker", FLUSH, (71 + 80) * 4),
    ("the-duo", TWO_PAIR, 46 * 2 * 2),
    ("the-trio", THREE, 51 * 3 * 3),
    ("the-family", FOUR, 92 * 7 * 4),
    ("the-order", STRAIGHT, 50 * 4 * 3),
    ("the-tribe", FLUSH, 71 * 4 * 2),
    ("half-joker", THREE, 51 * (3 + 20)),
    ("half-joker", "Kh Ks 3d 2c", 30 * 2),
    ("banner", PAIR, (30 + 3 * 30) * 2),
    ("mystic-summit", PAIR, 30 * (2 + 15), {"discards": 0}),
    ("acrobat", PAIR, 30 * 2 * 3, {"hands": 1}),
    ("misprint", PAIR, 30 * (2 + 23 / 2)),
    ("abstract-joker egg:debuffed", PAIR, 30 * (2 + 2 * 3)),
    ("blue-joker", PAIR, (30 + 2 * 44) * 2),
    ("bull", PAIR, (30 + 2 * 7) * 2, {"money": 7}),
    ("bootstraps", PAIR, 30 * (2 + 2 * 2), {"money": 14}),
    ("bull bootstraps", PAIR, 30 * 2, {"money": -9}),
    ("supernova", PAIR, 30 * (2 + 6), {"times_played": {"pair": 5}}),
    ("card-sharp", PAIR, 30 * 2 * 3, {"played_this_round": {"pair": 1}}),
    ("blackboard", PAIR, 30 * 2 * 3, {"held": "2s 3c 4h:wild"}),
    ("blackboard", PAIR, 30 * 2, {"held": "2s stone"}),
    ("flower-pot", TWO_PAIR, 46 * 2 * 3),
    ("seeing-double", TWO_PAIR, 46 * 2 * 2),
    ("seeing-double smeared-joker", ACE, 16 * 2),
    ("fibonacci joker baseball-card", PAIR, 30 * (2 * 1.5 + 4)),
    ("loyalty-card=0", PAIR, 30 * 2 * 4),
    ("loyalty-card=1", PAIR, 30 * 2),
    ("drivers-license=16", PAIR, 30 * 2 * 3),
    ("drivers-license=15", PAIR, 30 * 2),
    ("green-joker=3", PAIR, 30 * (2 + 3 + 1)),
    ("green-joker=3", PAIR, 30 * (2 + 3 - 1 + 1), {"blind": "the-hook", "held": "2s 3c"}),
    ("ride-the-bus=3", THREE, 51 * (3 + 3 + 1)),
    ("ride-the-bus=3", PAIR, 30 * 2),
    ("spare-trousers=4", TWO_PAIR, 46 * (2 + 4 + 2)),
    ("runner=30", STRAIGHT, (50 + 30 + 15) * 4),
    ("square-joker=8", FOUR, (92 + 8 + 4) * 7),
    ("obelisk=1.8", PAIR, 30 * 2 * (1.8 + 0.2), {"times_played": {"flush": 1}}),
    ("obelisk=1.8", PAIR, 30 * 2, {"times_played": {"flush": 1, "pair": 1}}),
    ("vampire=1.3", "Kh:glass Ks:bonus", 30 * 2 * (1.3 + 2 * 0.1)),
    ("wee-joker=16", STRAIGHT, (50 + 16 + 8) * 4),
    # Both rolls, or the mult alone; the money alone; neither.
    ("lucky-cat=1", "As:lucky", 16 * (21 * 1.25 / 5 + 1.25 * 4 / 75 + 56 / 75)),
    ("ice-cream=85", PAIR, (30 + 85) * 2),
    ("castle=9:hearts", PAIR, (30 + 9) * 2),
    ("castle=9:hearts", PAIR, (30 + 9 + 3) * 2, {"blind": "the-hook", "held": "2h 3c"}),
    ("ramen=1.5", PAIR, 30 * 2 * 1.5),
    ("ramen=1.01", PAIR, 30 * 2, {"blind": "the-hook", "held": "2h 3c"}),
    ("hit-the-road=2", PAIR, 30 * 2 * (2 + 0.5), {"blind": "the-hook", "held": "Jh 3c"}),
    ("yorick=2:2", PAIR, 30 * 2 * (2 + 1), {"blind": "the-hook", "held": "2h 3c"}),
    ("glass-joker=2.5", "Kh:glass Ks", 30 * 2 * 2 * 2.5),
    ("canio=3", PAIR, 30 * 2 * 3),
    ("hologram=1.5 dna", ACE, 16 * (1.5 + 0.25)),
    ("constellation=4.1", PAIR, 245),  # In doubles, 30 * (2 * 4.1) is just short of 246.
    ("campfire=1.25", PAIR, 30 * 2 * 1.25),
    ("madness=3.5", PAIR, 30 * 2 * 3.5),
    ("throwback=1.75", PAIR, 30 * 2 * 1.75),
    ("joker-stencil=5", PAIR, 30 * 2 * 5),
    ("steel-joker=2", PAIR, 30 * 2 * 2),
    ("stone-joker=75", PAIR, (30 + 75) * 2),
    ("ceremonial-dagger=6", PAIR, 30 * (2 + 6)),
    ("red-card=9", PAIR, 30 * (2 + 9)),
    ("flash-card=4", PAIR, 30 * (2 + 4)),
    ("popcorn=16", PAIR, 30 * (2 + 16)),
    ("swashbuckler=7", PAIR, 30 * (2 + 7)),
    ("erosion=12", PAIR, 30 * (2 + 12)),
    ("erosion=12 dna", ACE, 16 * (1 + 12 - 4)),
    ("fortune-teller=5", PAIR, 30 * (2 + 5)),
    ("greedy-joker", THREE, 51 * (3 + 3)),
    ("lusty-joker", FLUSH, 71 * (4 + 5 * 3)),
    ("wrathful-joker", "Kh:wild Ks", 30 * (2 + 2 * 3)),
    ("gluttonous-joker", FOUR, 92 * (7 + 3)),
    ("arrowhead", PAIR, (30 + 50) * 2),
    ("onyx-agate", FOUR, 92 * (7 + 7)),
    ("bloodstone", PAIR, 30 * 2 * (1 + 1.5) / 2),
    ("bloodstone oops-all-6s", PAIR, 30 * 2 * 1.5),
    ("fibonacci", FLUSH, 71 * (4 + 4 * 8)),
    ("even-steven", FLUSH, 71 * (4 + 3 * 4)),
    ("odd-todd", FLUSH, (71 + 2 * 31) * 4),
    ("scholar", ACE, (16 + 20) * (1 + 4)),
    ("walkie-talkie", TWO_PAIR, (46 + 2 * 10) * (2 + 2 * 4)),
    ("scary-face", PAIR, (30 + 2 * 30) * 2),
    ("smiley-face", PAIR, 30 * (2 + 2 * 5)),
    ("smiley-face pareidolia", THREE, 51 * (3 + 3 * 5)),
    ("photograph", "Kh Ks:mult", 30 * (2 * 2 + 4)),
    ("triboulet", PAIR, 30 * 2 * 2 * 2),
    ("ancient-joker=h", PAIR, 30 * 2 * 1.5),
    ("the-idol=Kh", PAIR, 30 * 2 * 2),
    ("hiker", "Kh:red-seal Ks", (30 + 10 + 5) * 2),
    ("hack", STRAIGHT, (50 + 5 + 4 + 3 + 2) * 4),
    ("sock-and-buskin", PAIR, (30 + 2 * 10) * 2),
    ("hanging-chad", "2c Kh Ks", (30 + 2 * 10) * 2),
    ("dusk", THREE, (51 + 3 * 7) * 3, {"hands": 1}),
    ("seltzer=10", THREE, (51 + 3 * 7) * 3),
    ("mime", PAIR, 30 * 2 * 1.5 * 1.5, {"held": "2s:steel"}),
    ("baron", PAIR, 30 * 2 * 1.5 * 1.5, {"held": "Kd Kc Qs"}),
    ("shoot-the-moon", PAIR, 30 * (2 + 13), {"held": "Kd Qs"}),
    ("raised-fist", PAIR, 30 * (2 + 2 * 4), {"held": "As 4d stone 9c"}),
    ("space-joker", PAIR, 30 * 2 * 3 / 4 + (30 + 15) * (2 + 1) / 4),
    ("midas-mask", "Kh:glass Ks", 30 * 2),
    ("midas-mask vampire=1.3", PAIR, 30 * 2 * (1.3 + 2 * 0.1)),
    ("dna", "As:steel", 16 * 1.5),
    ("dna baron", "Kh:debuffed", floor(5 * 1.5), {"held": "Kh"}),
    ("blueprint joker", PAIR, 30 * (2 + 4 + 4)),
    ("joker cavendish brainstorm", PAIR, 30 * ((2 + 4) * 3 + 4)),
    ("blueprint brainstorm joker", PAIR, 30 * (2 + 4)),
    ("four-fingers", "Ah Th 8h 5h 2c", (35 + 11 + 10 + 8 + 5) * 4),
    ("shortcut", "Th 8s 6d 5c 3h", (30 + 10 + 8 + 6 + 5 + 3) * 4),
    ("smeared-joker", "Ah Td 8h 5d 2h", 71 * 4),
    ("splash", "Kh Ks 3d", (30 + 3) * 2),
    ("chicot", PAIR, 30 * 2, {"blind": "the-flint"}),
    ("luchador", PAIR, (10 / 2 + 20) * (2 / 2), {"blind": "the-flint"}),
    # Bull shows the money that a joker makes.
    ("rough-gem bull", THREE, (51 + 2 * 1) * 3),
    ("golden-ticket bull", "Kh:gold Ks", (30 + 2 * 4) * 2),
    ("business-card bull", PAIR, (30 + 2 * 2 * 2 / 2) * 2),
    ("reserved-parking bull", PAIR, (30 + 2 * 1 / 2) * 2, {"held": "Jd"}),
    ("to-do-list=pair bull", PAIR, (30 + 2 * 4) * 2),
    ("matador bull", PAIR, (30 - 10 + 2 * 8) * 2, {"blind": "the-head"}),
    ("mail-in-rebate=3 bull", PAIR, (30 + 2 * 5) * 2, {"blind": "the-hook", "held": "2h 3c"}),
]
NO_EFFECT_ON_A_SCORE = names("""
    mr-bones burnt-joker trading-card sixth-sense faceless-joker juggler turtle-bean troubadour
    merry-andy drunkard burglar marble-joker certificate 8-ball superposition seance vagabond
    credit-card chaos-the-clown delayed-gratification egg riff-raff cloud-9 rocket gift-card
    to-the-moon hallucination golden-joker diet-cola showman invisible-joker satellite cartomancer
    astronomer perkeo
""")
CASES += [(name, PAIR, 30 * 2) for name in NO_EFFECT_ON_A_SCORE]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_joker_scores_as_the_rules_say(case):
    jokers, played, expected, *more = case
    options = {"held": "", "hands": 4, "discards": 3, "pile": 44} | dict(*more)
    [row] = balatro.score(play=played, joker=jokers.split(), **options)
    assert row.score == pytest.approx(expected, rel=1e-12)

    held = parse_cards(options.pop("held"))
    fields = {k: by_category(v) if isinstance(v, dict) else v for k, v in options.items()}
    run = Run(tuple(map(parse_joker, jokers.split())), **fields)
    assert mean(scores(run, parse_cards(played), held)) == pytest.approx(expected, rel=1e-12)


def test_no_joker_is_missing():
    assert {parse_joker(text).name for case in CASES for text in case[0].split()} == set(JOKERS)
    assert len(set(JOKERS)) == len(KNOWN) == 150


@pytest.mark.parametrize("name", JOKERS)
def test_baseball_card_and_blueprint_treat_a_joker_as_the_reference_does(name):
    rng = Random(name)
    cards = parse_cards("Kh 2d 2c 2s:gold Qs Kc")
    run = Run((Joker("blueprint"), random_joker(rng, name, cards), Joker("baseball-card")))
    [row] = balatro.score(
        play=written(cards[:4]), held=written(cards[4:]), pile=44, **keywords(run)
    )
    assert row.score == pytest.approx(mean(scores(run, cards[:4], cards[4:])), rel=1e-12)

"""`balatro.blind`: exact against the reference, and its estimates against the exact."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from everyhand import Deck, balatro
from tests.balatro.builds import (
    OTHER_BOSSES,
    SCORING_BOSSES,
    keywords,
    random_cards,
    random_run,
    retried,
)
from tests.reference.balatro_blind import Round
from tests.reference.balatro_pieces import (
    Run,
    by_category,
    names,
    parse_cards,
    parse_joker,
    written,
)
from tests.reference.dice import TooMuchLuckError

GROWING = names("""
    green-joker ride-the-bus obelisk vampire wee-joker ice-cream seltzer card-sharp supernova
    loyalty-card space-joker square-joker spare-trousers abstract-joker joker-stencil blueprint
    blue-joker acrobat dusk lucky-cat
""")
DISCARDING = names("""
    green-joker ramen castle yorick hit-the-road burnt-joker trading-card mail-in-rebate
    faceless-joker bull banner mystic-summit joker-stencil canio erosion brainstorm pareidolia
""")
DECK_CHANGING = names("""
    glass-joker canio hologram dna dna trading-card sixth-sense erosion steel-joker stone-joker
    drivers-license vampire midas-mask hiker pareidolia blueprint
""")
EARNING = names("""
    bull bull bootstraps rough-gem golden-ticket business-card reserved-parking to-do-list matador
    mail-in-rebate trading-card
""")
RESIZING = names("juggler stuntman merry-andy troubadour joker cavendish ice-cream green-joker")
# A group of jokers, and the bosses that it meets. None leaves either to chance.
THEMES = {
    "any": (None, None),
    "growing": (GROWING, None),
    "discarding": (DISCARDING, None),
    "deck": (DECK_CHANGING, None),
    "money": (EARNING, None),
    "drawing": (None, names("the-serpent cerulean-bell the-hook")),
    "refusing": (GROWING, names("the-eye the-mouth the-arm the-psychic")),
    "heart": (RESIZING, ["crimson-heart"]),
    "heart-any": (None, ["crimson-heart"]),
}
HIDING = names("the-house the-wheel the-fish the-mark")
HAND = "Ah Kh 7h 2h 9s 9c 4d 3s"
MOVES_LEFT = [(1, 1), (2, 0), (2, 0), (2, 1), (2, 1), (1, 2), (3, 0), (3, 1), (2, 2)]


def ask(run, hand, pile, size, chips, **options):
    deck, typed = Deck(written(hand + pile)), written(hand) or None
    asked = keywords(run) | {"top": 1000, "threads": 1, "hand_size": size} | options
    return balatro.blind(deck, hand=typed, chips=chips, **asked)


def solve(run, hand, pile, size, chips, limit=float("inf")):
    """The reference, and the chance of each move."""
    round_ = Round(run, size, limit)
    if not hand:
        return round_, {None: round_.before_deal(run, pile, chips)}
    return round_, dict(round_.moves(run, hand, pile, chips))


def check(case, solved=None):
    (run, hand, pile, _, chips), (round_, chances) = case, solved or solve(*case)
    table = ask(*case)
    told = written(hand), written(pile), *case[3:], keywords(run)
    assert all(row.exact for row in table), told
    assert table[0].probability == pytest.approx(max(chances.values()), abs=1e-9), told
    listed = [round(row.probability, 9) for row in table]
    assert listed == sorted(listed, reverse=True), told
    for row in table if hand else ():
        cards, held = parse_cards(row.cards), parse_cards(row.held)
        assert Counter(cards + held) == Counter(hand)
        expected = pytest.approx(row.probability, abs=1e-9)
        assert chances[row.action, tuple(sorted(cards))] == expected, (row.cards, told)
        if row.action == "play":
            assert round_.playing(run, cards, held, pile, chips) == expected, (row.cards, told)
    return table[0].probability


def open_target(run, hand, pile, size, rng, **options):
    """A score that is neither sure nor out of reach, if there is one."""
    low, high = 1, 10**7
    while high - low > 1:
        chips = min(max(low + 1, int(low * (high / low) ** rng.uniform(0.3, 0.7))), high - 1)
        chance = ask(run, hand, pile, size, chips, top=1, **options)[0].probability
        if 1e-9 < chance < 1 - 1e-9:
            return chips
        low, high = (chips, high) if chance > 0.5 else (low, chips)
    return rng.choice([low, high])


def random_position(rng, theme, size, pile, moves):
    group, bosses = THEMES[theme]
    cards = random_cards(rng, size + pile, 0.6 if theme == "deck" else None)
    run = replace(random_run(rng, cards, group, 4), hands=moves[0], discards=moves[1])
    if bosses:
        run = replace(run, blind=rng.choice(bosses))
    if run.blind in HIDING:
        run = replace(run, blind=None)
    if theme == "deck":
        run = replace(run, played_this_round=by_category({}), first_played=None)
    if run.blind == "crimson-heart":
        hit = rng.randrange(len(run.jokers))
        jokers = (joker._replace(debuffed=at == hit) for at, joker in enumerate(run.jokers))
        run = replace(run, jokers=tuple(jokers))
    if any(joker.name in ("misprint", "turtle-bean") for joker in run.jokers) and sum(moves) > 2:
        raise TooMuchLuckError
    jokers = (j._replace(value=1) if j.name == "turtle-bean" else j for j in run.jokers)
    return replace(run, jokers=tuple(jokers)), cards[:size], cards[size:], size


def random_case(rng, theme):
    moves = rng.choice(MOVES_LEFT)
    size = rng.choice([3, 3, 4, 5] if sum(moves) == 2 else [2, 3, 3])
    pile = rng.choice([0, 1, 2, 3, 3, 4, 4, 5])
    run, hand, pile, size = random_position(rng, theme, size, pile, moves)
    if rng.random() < 0.15:
        jokers = tuple(joker._replace(debuffed=False) for joker in run.jokers)
        run, hand, pile = replace(run, jokers=jokers), (), hand + pile[:2]
    case = run, hand, pile, size, open_target(run, hand, pile, size, rng)
    return case, solve(*case, limit=1_500)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("theme", THEMES)
def test_every_move_has_the_references_chance(theme, seed):
    check(*retried(lambda rng: random_case(rng, theme), Random(f"{theme} {seed}")))


@pytest.mark.parametrize("moves", [(1, 1), (2, 0)])
@pytest.mark.parametrize("theme", ["growing", "discarding", "drawing", "heart"])
def test_two_moves_with_a_larger_pile(theme, moves):
    def make_case(rng):
        position = random_position(rng, theme, 2, rng.randint(12, 14), moves)
        case = *position, open_target(*position, rng)
        return case, solve(*case, limit=5_000)

    check(*retried(make_case, Random(f"{theme} {moves}")))


def typed_case(hand, pile, chips, jokers="", size=None, **run):
    hand, jokers = parse_cards(hand), tuple(map(parse_joker, jokers.split()))
    return Run(jokers=jokers, **run), hand, parse_cards(pile), size or len(hand), chips


@pytest.mark.parametrize(
    ("jokers", "hand", "hands", "discards"),
    [
        ("green-joker=3 ride-the-bus=2", "Kh 6s 2d", 2, 1),
        ("obelisk=1.4 supernova card-sharp", "Kh 6s 2d", 3, 0),
        ("midas-mask vampire=1 steel-joker=1.2", "Kh 6s:steel 2d:mult", 3, 0),
        ("wee-joker=0 hanging-chad", "6h 2s 2d", 3, 0),
        ("lucky-cat=1", "Kh:lucky 6s 2d", 2, 1),
        ("ice-cream=5 joker-stencil=2 abstract-joker", "Kh 6s 2d", 3, 0),
        ("seltzer=1:negative joker-stencil=2", "Kh 6s 2d", 2, 1),
        ("ramen=1.02:holographic joker-stencil=2", "Kh 6s 2d", 1, 2),
        ("castle=0:hearts yorick=1:3 hit-the-road=1", "Jh 6h 2d", 1, 2),
        ("glass-joker=1 canio=1 erosion=0", "Kh:glass 6s:glass 2d", 2, 1),
        ("dna hologram=1 erosion=4", "Kh 6s 2d", 2, 1),
        ("loyalty-card=1", "Kh 6s 2d", 3, 0),
        ("blueprint burnt-joker", "Kh 6s 2d", 2, 1),
        ("trading-card canio=1 bull", "Kh 6s 2d", 1, 2),
        ("sixth-sense erosion=0 stone-joker=25", "Kh:stone 6s 2d", 2, 1),
        ("space-joker", "Kh 6s 2d", 3, 0),
        ("rough-gem business-card bull", "Kh 6s 2d", 2, 1),
    ],
)
def test_jokers_that_change_within_a_round(jokers, hand, hands, discards):
    position = typed_case(hand, "Ks 6d Jh 2c", 0, jokers, hands=hands, discards=discards)[:4]
    assert 0 < check((*position, open_target(*position, Random(jokers)))) < 1


def test_crimson_heart_changes_the_size_of_the_deal():
    case = typed_case(
        "", "Ks Kh 7d 4c", 60, "juggler egg", 3, blind="crimson-heart", hands=1, discards=0
    )
    # The kings are in 1 of 6 hands of two, and in half the hands of three.
    assert check(case) == pytest.approx((1 / 6 + 1 / 2) / 2)


def is_legal(row, hand, discards):
    cards, held = parse_cards(row.cards), parse_cards(row.held)
    return (
        1 <= len(cards) <= 5
        and Counter(cards + held) == Counter(hand)
        and (row.action == "play" or (row.action == "discard" and discards > 0))
        and 0 <= row.probability <= 1
    )


def estimate(**options):
    return balatro.blind(**{"hand": HAND, "chips": 700, "budget": 0, "threads": 1} | options)


def test_estimates_are_labelled_and_seeded():
    table = estimate(budget=0.02)
    assert "estimated from" in str(table)
    assert "exactly" not in str(table)
    for row in table:
        assert not row.exact
        assert row.games > 0
        assert row.low <= row.probability <= row.high
    assert list(estimate(budget=0.02, threads=3)) == list(table)
    assert list(estimate(budget=0.02, seed=1)) != list(table)


@pytest.mark.parametrize(
    "options",
    [
        {"chips": 330},
        {"chips": 900, "joker": "green-joker=2, ice-cream"},
        {"chips": 260, "blind": "the-hook"},
        {"chips": 300, "blind": "the-serpent"},
        {"chips": 260, "blind": "cerulean-bell"},
        {"chips": 500, "blind": "crimson-heart", "joker": "joker, sly-joker:debuffed"},
    ],
)
def test_an_estimate_is_a_little_below_the_exact_chance(options):
    deck = Deck("Ah Kh 7h 9s 9c As Ks 9h 7c 7d 2h 4h Kd")
    asked = {"hand": "Ah Kh 7h 9s 9c", "hands": 2, "discards": 1, "threads": 1} | options
    exact = balatro.blind(deck, top=1000, budget=100, **asked)
    chances = {(row.action, *sorted(row.cards.split())): row.probability for row in exact}
    assert exact[0].exact
    estimates = balatro.blind(deck, budget=0.005, **asked)
    for row in estimates:
        assert not row.exact
        assert (
            row.probability <= chances[row.action, *sorted(row.cards.split())] + 2 / row.games**0.5
        )
    assert estimates[0].high > exact[0].probability - 0.15


@pytest.mark.parametrize("boss", SCORING_BOSSES + OTHER_BOSSES)
def test_advice_is_legal_against_each_boss(boss):
    rng, hand = Random(boss), parse_cards(HAND)
    run = replace(random_run(rng, hand, most_jokers=4), blind=boss, hands=2)
    chips = 3 * balatro.score(hand=HAND, **keywords(run))[0].most + 100
    table = estimate(chips=chips, **keywords(run))
    assert all(is_legal(row, hand, run.discards) for row in table)
    [row] = estimate(hand=None, chips=chips, **keywords(run))
    assert (row.action, row.cards) == (None, "")
    assert 0 <= row.probability <= 1


@pytest.mark.parametrize("seed", range(26))
def test_advice_is_legal_with_a_tiny_deck(seed):
    rng = Random(seed)
    cards, size = random_cards(rng, rng.randint(1, 9)), rng.randint(1, 6)
    boss = rng.choice([None, "the-serpent", "the-hook", "cerulean-bell", "crimson-heart", *HIDING])
    run = replace(random_run(rng, cards, most_jokers=3), blind=boss)
    hand = cards[:size] if rng.random() < 0.7 else ()
    table = ask(run, hand, cards[len(hand) :], size, rng.choice([100, 1000, 10**4]), budget=0)
    assert all(is_legal(row, hand, run.discards) for row in table if hand)


@pytest.mark.parametrize("budget", [0, 1])
@pytest.mark.parametrize(("chips", "chance"), [(510, 1), (511, 0)])
def test_a_deck_of_stones(budget, chips, chance):
    table = estimate(deck=Deck("stone*30"), hand="stone*8", hands=2, chips=chips, budget=budget)
    assert table[0].probability == chance


def test_an_infinite_score_beats_any_target():
    jokers = ["hologram=1e200", "constellation=1e200"]
    row = estimate(joker=jokers, chips=1e308)[0]
    assert (row.probability, row.exact, row.score) == (1, True, float("inf"))
    assert estimate(joker=jokers, hand=None, chips=1e308)[0].probability == 1
    assert estimate(joker=jokers, chips=None, ante=100)[0].probability == 1
    assert estimate(chips=None, ante=100)[0].probability == 0


def test_a_last_hand_with_one_discard_is_exact_without_a_budget():
    # Only a flush reaches 240, and nine of the 47 unseen cards are hearts.
    table = estimate(hand="Qh 9h 5h 2h Ks", hands=1, discards=1, chips=240, top=1)
    assert (table[0].action, table[0].cards, table[0].exact) == ("discard", "Ks", True)
    assert table[0].probability == pytest.approx(9 / 47)
    assert all(row.exact for row in estimate(hands=1, discards=1, chips=280))


def target(**options):
    return balatro.blind(hand="As", hands=1, discards=0, **options)[0].target


@pytest.mark.parametrize(
    ("stakes", "hundreds"),
    [
        ((1, "red"), (3, 8, 20, 50, 110, 200, 350, 500, 1_100, 5_600)),
        ((3, "Black", "5"), (3, 9, 26, 80, 200, 360, 600, 1_000, 2_300, 11_000)),
        (("purple", 7, "gold"), (3, 10, 32, 90, 250, 600, 1_100, 2_000, 4_600, 22_000)),
    ],
)
def test_each_antes_target(stakes, hundreds):
    for stake in stakes:
        assert tuple(target(ante=n, stake=stake) / 100 for n in range(1, 11)) == hundreds
    assert target(ante=0, stake=stakes[0]) == target(ante=-1, stake=stakes[0]) == 100


@pytest.mark.parametrize(
    ("options", "factor"),
    [
        ({"blind": "small"}, 1),
        ({"blind": "Big Blind"}, 1.5),
        ({"blind": "bl_hook"}, 2),
        ({"blind": "the-needle"}, 1),
        ({"blind": "the-wall"}, 4),
        ({"blind": "violet-vessel"}, 6),
        ({"blind": "violet-vessel", "joker": "chicot"}, 2),
        ({"blind": "big", "joker": "chicot"}, 1.5),
        ({"blind": "big", "plasma": True}, 3),
    ],
)
def test_each_blinds_factor(options, factor):
    assert target(ante=2, **options) == 800 * factor


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({}, (4, 3)),
        ({"stake": "blue"}, (4, 2)),
        ({"blind": "the-needle"}, (1, 3)),
        ({"blind": "the-water", "joker": "drunkard"}, (4, 0)),
        ({"blind": "the-water", "joker": "chicot"}, (4, 3)),
        ({"joker": "troubadour, merry-andy"}, (3, 6)),
        ({"joker": "burglar, drunkard"}, (7, 0)),
        ({"joker": "burglar, troubadour", "blind": "the-needle"}, (4, 0)),
        ({"joker": "burglar", "hands": 2, "discards": 1}, (2, 1)),
    ],
)
def test_the_moves_that_a_round_starts_with(options, moves):
    row = balatro.blind(Deck("As"), ante=1, **options)[0]
    assert (row.hands, row.discards) == moves


@pytest.mark.parametrize(
    ("run", "chips", "least"),
    [
        ({"joker": "baron, shoot-the-moon, half-joker"}, 6_700, 0.6),
        ({"joker": "joker, odd-todd", "blind": "the-mouth"}, 2_080, 0.6),
        ({"joker": "mystic-summit, acrobat, runner"}, 6_120, 0.6),
    ],
)
def test_the_simulated_player_plans_for_later_hands(run, chips, least):
    """A player that weighs one goal at a time, with the jokers as they stand, wins 45% of these."""
    assert balatro.blind(chips=chips, budget=0.4, **run)[0].low > least


def test_a_first_discard_raises_the_level_that_the_build_plays():
    run = {"joker": "burnt-joker, half-joker", "level": "pair=3", "hands": 4, "discards": 1}
    move = estimate(hand="2s 2d 4c 7h 9s Jd Kc Ah", chips=7_000, budget=0.1, **run)[0]
    assert move.action == "discard"
    assert {"2s", "2d"} <= set(move.cards.split())


def test_the_simulated_player_saves_cards_that_the_pile_cannot_replace():
    asked = {"hand": "8h 8h 9d 9h 9h", "joker": "dusk", "hands": 3, "discards": 0}
    deck = Deck("8h 8h 9d 9h 9h 8d")
    for chips in (400, 450):
        exact = balatro.blind(deck, **asked | {"chips": chips})[0]
        assert (
            balatro.blind(deck, **asked | {"chips": chips}, budget=0)[0].probability
            == exact.probability
        )

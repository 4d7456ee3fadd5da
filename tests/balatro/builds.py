"""Seeded random cards and runs, as the reference's objects and as our keywords."""

from contextlib import suppress
from itertools import permutations

from tests.reference.balatro_pieces import (
    CATEGORIES,
    EDITIONS,
    ENHANCEMENTS,
    JOKERS,
    RANKS,
    SEALS,
    SUITS,
    Card,
    Joker,
    Run,
    by_category,
    names,
)
from tests.reference.balatro_scoring import (
    VALUE_IS_CHIPS,
    VALUE_IS_FACTOR,
    VALUE_IS_MULT,
    scores,
)
from tests.reference.dice import TooMuchLuckError

SCORING_BOSSES = names("""
    the-club the-goad the-head the-window the-plant verdant-leaf the-flint the-arm the-psychic
    the-eye the-mouth the-hook the-tooth the-ox
""")
OTHER_BOSSES = names("""
    the-pillar crimson-heart the-serpent the-water the-manacle the-needle the-wall violet-vessel
    cerulean-bell the-house the-wheel the-fish the-mark amber-acorn
""")

# Jokers that act on one another. A run that takes most of its row from one group meets cases
# that a row drawn from all 150 almost never would.
MONEY = names("""
    bull bootstraps bull bootstraps rough-gem golden-ticket business-card reserved-parking
    to-do-list matador mail-in-rebate midas-mask mime blueprint oops-all-6s chicot
""")
HELD = names("""
    raised-fist raised-fist baron shoot-the-moon blackboard mime dna hologram erosion blueprint
    brainstorm smeared-joker splash half-joker square-joker
""")
PLAYED = names("""
    photograph hanging-chad bloodstone vampire midas-mask pareidolia sock-and-buskin hack hiker
    wee-joker lucky-cat ride-the-bus smiley-face triboulet the-idol ancient-joker fibonacci
    lusty-joker blueprint brainstorm splash
""")
SHAPE = names("""
    four-fingers four-fingers shortcut smeared-joker splash flower-pot seeing-double square-joker
    half-joker runner spare-trousers the-order the-tribe the-duo obelisk card-sharp supernova
    vampire hanging-chad space-joker
""")
ROW = names("""
    blueprint brainstorm blueprint brainstorm baseball-card joker cavendish abstract-joker vampire
    midas-mask ride-the-bus fibonacci photograph smiley-face baron shoot-the-moon dna bull matador
""")
DISCARDED = names("""
    green-joker castle ramen hit-the-road yorick mail-in-rebate bull burnt-joker trading-card
    blueprint raised-fist blackboard baron smeared-joker
""")
GROUPS = (JOKERS, JOKERS, MONEY, HELD, PLAYED, SHAPE, ROW, DISCARDED)


def random_cards(rng, count, modified=None):
    """Cards from a few ranks and suits, so that the rare categories turn up."""
    ranks = rng.choice([RANKS, RANKS, "TJQKA", "A23456", "2468TQ", "QK2", rng.sample(RANKS, 2)])
    suits = rng.choice([list(SUITS), list(SUITS), rng.sample(list(SUITS), 2), "hhhhhsdc"])
    modified = rng.choice([0, 0.3, 0.7]) if modified is None else modified
    return tuple(
        with_modifiers(rng, Card(rng.choice(ranks), rng.choice(suits)), modified)
        for _ in range(count)
    )


def with_modifiers(rng, card, chance):
    def maybe(options, share):
        return rng.choice(options) if rng.random() < chance * share else ""

    return card._replace(
        enhancement=maybe((*ENHANCEMENTS, "steel", "glass", "mult", "wild"), 1),
        edition=maybe(EDITIONS[:3], 0.5),
        seal=maybe((*SEALS, "red-seal"), 0.4),
        extra=maybe((5, 15), 0.2) or 0,
        debuffed=rng.random() < chance * 0.15,
    )


def random_joker(rng, name, cards):
    card = rng.choice(cards)
    aims = {
        "ancient-joker": card.suit,
        "castle": card.suit,
        "mail-in-rebate": card.rank,
        "the-idol": card.rank + card.suit,
        "to-do-list": rng.choice(["high_card", "pair", "two_pair", "flush"]),
        "yorick": rng.choice([1, 2, 3, 23]),
    }
    values = {
        **dict.fromkeys(VALUE_IS_CHIPS, (0, 25, 100)),
        **dict.fromkeys(VALUE_IS_MULT, (0, 4, 12)),
        **dict.fromkeys(VALUE_IS_FACTOR, (1, 1.2, 2, 3.4)),
        "ice-cream": (5, 100),
        "ramen": (1.01, 1.02, 1.03, 1.87, 2),
        "seltzer": (1, 10),
        "loyalty-card": (0, 0, 1, 5),
        "drivers-license": (15, 16),
    }
    return Joker(
        name,
        rng.choice(values.get(name, [None])),
        aims.get(name),
        rng.choice(EDITIONS) if rng.random() < 0.25 else "",
        rng.random() < 0.06,
    )


def random_run(rng, cards, group=None, most_jokers=6):
    """A run whose jokers mostly come from `group`, and aim at some of `cards`."""
    group = group or rng.choice(GROUPS)
    jokers = tuple(
        random_joker(rng, rng.choice(group if rng.random() < 0.85 else JOKERS), cards)
        for _ in range(rng.randint(most_jokers // 3, most_jokers))
    )
    blind = rng.choice([None, None, "the-hook", *rng.sample(SCORING_BOSSES, 3)])
    if rng.random() < 0.05:
        blind = rng.choice(OTHER_BOSSES)
    if group is DISCARDED and rng.random() < 0.7:
        blind = "the-hook"
    common = list(CATEGORIES)[-6:]
    this_round = {rng.choice(common): rng.randint(1, 2)} if rng.random() < 0.4 else {}

    def some(count, most):
        return {name: rng.randint(1, most) for name in rng.sample(list(CATEGORIES), count)}

    times = some(rng.choice([0, 8]), 3)
    return Run(
        jokers=jokers,
        levels=by_category(some(rng.choice([0, 6]), 8), 1),
        times_played=by_category({n: times.get(n, 0) + this_round.get(n, 0) for n in CATEGORIES}),
        played_this_round=by_category(this_round),
        planets=by_category(some(rng.choice([0, 0, 0, 5]), 2)),
        blind=blind,
        hands=rng.choice([1, 2, 4]),
        discards=rng.choice([0, 3]),
        money=rng.choice([-6, 0, 4, 23]),
        pile=rng.randint(0, 44),
        plasma=rng.random() < 0.12,
        most_played=rng.choice(common) if blind == "the-ox" else None,
        first_played=next(iter(this_round), None),
    )


def keywords(run):
    """The run as keywords, but for the pile, which `count` works out for itself."""

    def named(numbers, default=0):
        return {name: n for name, n in zip(CATEGORIES, numbers, strict=True) if n != default}

    return {
        "joker": [str(joker) for joker in run.jokers],
        "level": named(run.levels, 1),
        "times_played": named(run.times_played),
        "played_this_round": named(run.played_this_round),
        "planet": named(run.planets),
        "blind": run.blind,
        "hands": run.hands,
        "discards": run.discards,
        "money": run.money,
        "plasma": run.plasma,
        "most_played": run.most_played,
    }


def retried(make_case, rng):
    """The first random case whose rolls the reference can list in good time."""
    while True:
        with suppress(TooMuchLuckError):
            return make_case(rng)


def mean(chances):
    return sum(score * chance for score, chance in chances.items())


def best_score(run, hand, limit=None):
    """The highest mean score over every choice of cards, with played and held in every order."""
    orders = set(permutations(hand))
    return max(
        mean(scores(run, order[:size], order[size:], limit))
        for order in orders
        for size in range(1, min(5, len(hand)) + 1)
    )

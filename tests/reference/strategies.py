"""Hypothesis strategies for rules and small decks, in the terms of the reference."""

from dataclasses import asdict

from hypothesis import strategies as st

import everyhand
from tests.reference import categories as reference


@st.composite
def rules(draw):
    rule_set = draw(st.sampled_from(["balatro", "balatro", "poker", "short-deck"]))
    # With up to eight ranks a run can reach from ace to ace, and over 16 take wider fields.
    own = [0] if rule_set == "short-deck" else [0, 0, 0, 0, 0, 5, 6, 17, 1, 4, 7, 8, 2, 15, 32]
    names = st.sampled_from(reference.ranking(reference.Rules(rule_set)))
    return reference.Rules(
        rule_set,
        four_fingers=draw(st.booleans()),
        shortcut=draw(st.booleans()),
        smeared=draw(st.booleans()),
        low_ace=draw(st.sampled_from([True, True, False])),
        order=tuple(draw(st.just([]) | st.lists(names, unique=True, max_size=6))),
        own_ranks=draw(st.sampled_from(own)),
    )


@st.composite
def decks(draw, rules, max_size):
    """Cards from a few ranks and suits: a small deck of any cards would seldom make a hand."""
    ranks = reference.ranks_of(rules)
    # Hypothesis favours simple, repeated values, which a seeded generator does not.
    random = draw(st.randoms(use_true_random=True))
    start = random.choice([random.randrange(len(ranks)), max(len(ranks) - 5, 0), len(ranks) - 1])
    pool = (ranks * 2)[start : start + random.choice([1, 2, 2, 3, 5, 5, 5, 6, 7, 9])]
    every = list(reference.OWN_SUITS if rules.own_ranks else reference.SUITS)
    suits = random.sample(random.choice([every[:4], every]), random.choice([1, 2, 2, 3, 4]))
    suits += random.choice([[], [], [], every])
    wilds, jokers, stones, suitless, rankless = (random.choice([0, 0, 1, 3]) for _ in range(5))

    def card(rank):
        suit = random.choice(suits)
        plain = f"{rank}_{suit}" if rules.own_ranks else rank + suit
        weights = {
            plain: 10,
            f"{plain}:wild": wilds,
            "joker": jokers,
            "stone": stones / 2,
            f"X:rank={rank}": suitless,
            f"X:suit={suit}": rankless,
        }
        return random.choices(list(weights), list(weights.values()))[0]

    # Every rank of the pool comes once before any repeats, so that straights are common.
    size = random.randint(max_size - 3, max_size)
    cards = [card(rank) for rank in [*pool, *random.choices(pool, k=size)][:size]]
    # The reference tries every rank for each joker, which takes too long with many of both.
    while len(ranks) > 13 and cards.count("joker") > 2:
        cards[cards.index("joker")] = "stone"
    # A deck keeps its own ranks only if some card has a rank or a suit.
    if set(cards) <= {"joker", "stone"}:
        cards[0] = f"X:rank={pool[0]}"
    random.shuffle(cards)
    return cards


@st.composite
def games(draw, max_size):
    """Rules, and a deck that is legal under them."""
    chosen = draw(rules())
    return chosen, draw(decks(chosen, max_size))


def typed(cards, rules):
    """The reference's cards as a text for the package."""
    scheme = f"{{ranks=1-{rules.own_ranks} suits={','.join(reference.OWN_SUITS)}}} "
    return scheme * bool(rules.own_ranks) + " ".join(cards).replace("X:", '"X":')


def package_rules(rules):
    options = asdict(rules)
    del options["own_ranks"]
    return everyhand.Rules(**options)

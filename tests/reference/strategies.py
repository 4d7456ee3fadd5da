"""Hypothesis strategies for rules and small decks, in the terms of the reference."""

from hypothesis import strategies as st

from tests.reference import categories as reference


@st.composite
def rules(draw):
    rule_set = draw(st.sampled_from(["balatro", "balatro", "poker", "short-deck"]))
    names = st.sampled_from(reference.ranking(reference.Rules(rule_set)))
    return reference.Rules(
        rule_set,
        four_fingers=draw(st.booleans()),
        shortcut=draw(st.booleans()),
        smeared=draw(st.booleans()),
        low_ace=draw(st.sampled_from([True, True, False])),
        order=tuple(draw(st.just([]) | st.lists(names, unique=True, max_size=6))),
    )


@st.composite
def decks(draw, rule_set, max_size):
    """Cards from a few ranks and suits: a small deck of any cards would seldom make a hand."""
    ranks = "6789TJQKA" if rule_set == "short-deck" else "23456789TJQKA"
    # Hypothesis favours simple, repeated values, which a seeded generator does not.
    random = draw(st.randoms(use_true_random=True))
    start = random.choice([random.randrange(len(ranks)), len(ranks) - 5, len(ranks) - 1])
    pool = (ranks * 2)[start : start + random.choice([1, 2, 2, 3, 5, 5, 5, 6, 7, 9])]
    suits = random.sample(
        random.choice(["shdc", reference.SUITS]), random.choice([1, 2, 2, 3, 4])
    ) + random.choice([[], [], [], list(reference.SUITS)])
    wilds, jokers, stones = (random.choice([0, 0, 1, 3]) for _ in range(3))

    def card(rank):
        kinds = [rank + random.choice(suits), f"{rank}{random.choice(suits)}:wild"]
        return random.choices([*kinds, "joker", "stone"], [10, wilds, jokers, stones / 2])[0]

    # Every rank of the pool comes once before any repeats, so that straights are common.
    size = random.randint(max_size - 3, max_size)
    cards = [card(rank) for rank in [*pool, *random.choices(pool, k=size)][:size]]
    random.shuffle(cards)
    return cards


@st.composite
def games(draw, max_size):
    """Rules, and a deck that is legal under them."""
    chosen = draw(rules())
    return chosen, draw(decks(chosen.rule_set, max_size))

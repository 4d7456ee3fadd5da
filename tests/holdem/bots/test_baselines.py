"""What holds for every bot, and the two baselines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from everyhand.holdem import BOTS, Game
from tests.holdem.bots.tables import STYLES, make, play_hand, play_hands, seated, shares, spot


def test_the_roster_is_read_only_and_describes_each_bot():
    assert set(BOTS) == {*STYLES, "everyhand", "rate-of-return", "groups", "caller", "random"}
    assert all(len(bot.__doc__.splitlines()[0]) > 20 for bot in BOTS.values())
    with pytest.raises(TypeError):
        BOTS["mine"] = BOTS["caller"]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["everyhand", *BOTS]),
            st.integers(1, 40) | st.integers(1, 3000) | st.integers(1, 10**9),
        ),
        min_size=2,
        max_size=10,
    ),
    st.sampled_from([(1, 1), (1, 2), (5, 10), (3, 100)]),
    st.sampled_from([0, 1, 25]),
    st.integers(0, 99),
)
def test_every_action_is_legal(seats, blinds, ante, seed):
    names, chips = zip(*seats, strict=True)
    game = Game(len(names), chips=chips, blinds=blinds, ante=ante, rise_every=2, seed=seed)
    bots = seated(names, seed)
    while game.hands < 8 and not game.is_over:
        play_hand(game, bots)
    assert sum(game.stacks) == sum(chips)


def test_play_depends_on_the_seed_alone():
    first = play_hands(seated(BOTS), 25)
    assert play_hands(seated(BOTS, seed=1), 25) != first
    assert play_hands(seated(BOTS), 25) == first


def test_the_baselines():
    assert shares(make("caller"), spot("7h 2c", bets=[5000])) == {"call": 1}
    assert shares(make("caller"), spot("Ah Ac", "As Ad 2c")) == {"check": 1}
    thirds = dict.fromkeys(("fold", "call", "raise"), 1 / 3)
    assert shares(make("random"), spot("Ah Ac", bets=[30]), 3000) == pytest.approx(thirds, abs=0.03)

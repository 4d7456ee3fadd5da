"""Random plays, in the order given, against the reference."""

import json
from random import Random

import pytest

from everyhand import balatro
from tests.balatro.builds import keywords, mean, random_cards, random_run, retried
from tests.reference.balatro_moves import category_of
from tests.reference.balatro_pieces import written
from tests.reference.balatro_scoring import scores

PLAYS_PER_SEED = 40


def random_play(rng):
    size = rng.choice([1, 1, 2, 3, 4, 4, 5, 5, 5, 5])
    cards = random_cards(rng, size + rng.randint(0, 4))
    run, played, held = random_run(rng, cards), cards[:size], cards[size:]
    return run, played, held, scores(run, played, held, limit=300)


@pytest.mark.parametrize("seed", range(33))
def test_a_play_has_the_reference_distribution(seed):
    rng = Random(seed)
    for _ in range(PLAYS_PER_SEED):
        run, played, held, expected = retried(random_play, rng)
        asked = {"play": written(played), "held": written(held), "pile": run.pile} | keywords(run)
        [row] = balatro.score(**asked, explain=True)
        assert row.category == category_of(run, played), asked
        assert (row.least, row.most) == (min(expected), max(expected)), asked
        assert row.score == pytest.approx(mean(expected), rel=1e-12), asked
        assert dict(json.loads(row.outcomes)) == pytest.approx(expected, rel=1e-9), asked
        last = json.loads(row.steps)[-1]
        assert int(last["chips"] * last["mult"]) == row.least, asked

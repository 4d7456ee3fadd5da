from random import Random

import numpy as np
import pytest

from benchmarks import train_player


@pytest.fixture(scope="module")
def weights():
    return np.fromfile(train_player.WEIGHTS, "<f4")


@pytest.fixture(scope="module")
def examples(weights):
    random = Random(0)
    return np.concatenate([train_player.examples(random, weights) for _ in range(2)])


def test_the_trainer_and_the_player_have_the_same_network(weights, examples):
    chances = train_player.forward(weights, examples[..., :-1])[-1][..., 0]
    is_open = chances[:, 0] > 0.05
    assert is_open.sum() > 100
    # The player chose the first move of each position, with a small margin for the table's.
    assert np.all(chances[is_open, :1] >= chances[is_open] - 0.018)


def test_training_improves_on_the_tables_guess(examples):
    generator = np.random.default_rng(0)
    first = train_player.first_weights(generator)
    errors = [
        np.mean((train_player.forward(w, examples[..., :-1])[-1][..., 0] - examples[..., -1]) ** 2)
        for w in (first, train_player.trained(first, np.tile(examples, (8, 1, 1)), 3e-3, generator))
    ]
    assert errors[1] < 0.9 * errors[0]

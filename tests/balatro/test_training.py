from random import Random

import numpy as np
import pytest

from benchmarks import train_player


@pytest.fixture(scope="module")
def weights():
    return train_player.read_weights(train_player.WEIGHTS)


@pytest.fixture(scope="module")
def examples(weights):
    random = Random(0)
    return np.concatenate([train_player.examples(random, weights) for _ in range(2)])


@pytest.fixture
def trainer(monkeypatch, tmp_path):
    """With files of its own, and a short measurement."""
    monkeypatch.setattr(train_player, "WEIGHTS", tmp_path / "weights.bin")
    monkeypatch.setattr(train_player, "CHECKPOINT", tmp_path / "checkpoint.bin")
    monkeypatch.setattr(train_player, "TEST_BUILDS", 8)
    monkeypatch.setattr(train_player, "TEST_EFFORT", (1e6, 20))
    return train_player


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
        for w in (first, train_player.fitted(first, np.tile(examples, (8, 1, 1)), 3e-3, generator))
    ]
    assert errors[1] < 0.9 * errors[0]


@pytest.mark.parametrize(
    ("present", "new", "kept"),
    [("good", "bad", "good"), ("bad", "good", "good"), ("good", "alike", "good")],
)
def test_only_weights_that_win_more_are_kept(trainer, weights, tmp_path, present, new, kept):
    named = {name: weights.copy() for name in ("good", "alike", "bad")}
    trainer.layers(named["alike"])[-1][-1] += 1e-6
    # These prefer the moves that the table likes least.
    named["bad"][:] = 0
    first, second, last = trainer.layers(named["bad"])
    first[trainer.GUESS, 0], first[-1, 0], second[0, 0], last[0, 0] = 1, 10, 1, -8
    trainer.write_weights(trainer.WEIGHTS, named[present])
    trainer.write_weights(tmp_path / "new.bin", named[new])
    trainer.main(["--generations", "0", "--resume", str(tmp_path / "new.bin")])
    assert np.array_equal(trainer.read_weights(trainer.WEIGHTS), named[kept])


def test_training_itself_leaves_the_present_weights(trainer, weights, monkeypatch):
    monkeypatch.setattr(trainer, "BUILDS", 1)
    trainer.write_weights(trainer.WEIGHTS, weights)
    new = trainer.train(weights, 1, Random(0), np.random.default_rng(0))
    assert not np.array_equal(new, weights)
    assert np.array_equal(trainer.read_weights(trainer.CHECKPOINT), new)
    assert np.array_equal(trainer.read_weights(trainer.WEIGHTS), weights)


def test_weights_for_other_inputs_are_refused(trainer, weights, capsys):
    trainer.WEIGHTS.write_bytes(trainer.NETWORK.header[:8] + bytes(8) + weights.tobytes())
    with pytest.raises(SystemExit):
        trainer.main(["--resume"])
    assert "leave out --resume" in capsys.readouterr().err


def test_each_input_has_a_name_of_its_own():
    names = train_player.NETWORK.inputs
    assert len(set(names)) == train_player.NETWORK.sizes[0]

"""Trains the simulated Balatro player's network: `python -m benchmarks.train_player`.

Each generation plays games on new random builds with the latest weights. The network then learns
to predict, for a move, its own opinion one move later (temporal-difference learning). No save is
used, so that the saves can measure the result.

The new weights replace the present ones only if they then win clearly more games, on builds that
were not trained on. Build the extension again afterwards, and add the run to `weights.md`.
"""

import argparse
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from benchmarks.random_rounds import random_round
from everyhand import _core
from everyhand._base.intervals import Z
from everyhand._base.work import Run

Floats = NDArray[np.float32]
T = TypeVar("T")

ROOT = Path(__file__).parents[1]
WEIGHTS = ROOT / "rust/balatro/src/blind/policy/weights.bin"
# Each generation's weights go here, so that a run that is stopped or rejected is not lost.
CHECKPOINT = ROOT / "target/player-weights.bin"
NETWORK = _core.balatro_network()
# The network's output is added to this input, times its weight, as in network.rs.
GUESS, GUESS_WEIGHT = NETWORK.inputs.index("table_guess"), 4

BUILDS, GAMES = 100, 100
GENERATIONS_KEPT = 40
STEPS, BATCH = 4_000, 384
# An error that all moves of a position share changes no choice, so it counts for less.
SHARED_ERROR = 0.5
# For measuring: the builds, and for each the work of fitting the player and the games.
TEST_BUILDS, TEST_EFFORT = 400, (1e8, 200)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.train_player")
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--resume",
        nargs="?",
        const=WEIGHTS,
        type=Path,
        metavar="FILE",
        help="start from the present weights, or from this file",
    )
    options = parser.parse_args(arguments)
    generator = np.random.default_rng(options.seed)
    start = read_weights(options.resume) if options.resume else first_weights(generator)
    if start is None:
        parser.error(f"{options.resume} holds no weights for this network; leave out --resume")
    present = read_weights(WEIGHTS)
    if present is None:
        print("The present weights are for another network, so the table alone is the one to beat.")
        present = first_weights(generator)
    weights = train(start, options.generations, Random(options.seed), generator)
    gain, margin = measured_gain(present, weights, Random(f"measuring {options.seed}"))
    print(f"The new weights gain {100 * gain:.2f} \N{PLUS-MINUS SIGN} {100 * margin:.2f} points.")
    if gain > margin:
        write_weights(WEIGHTS, weights)
        print(f"Wrote {WEIGHTS}.")
    else:
        write_weights(CHECKPOINT, weights)
        print(f"That is not clearly better, so they are only in {CHECKPOINT}.")


def read_weights(path: Path) -> Floats | None:
    """None unless the file is for the inputs and layers that the extension was built with."""
    data = path.read_bytes() if path.is_file() else b""
    if not data.startswith(NETWORK.header) or len(data) != len(NETWORK.header) + 4 * weight_count():
        return None
    return np.frombuffer(data, "<f4", offset=len(NETWORK.header))


def write_weights(path: Path, weights: Floats) -> None:
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(NETWORK.header + weights.astype("<f4").tobytes())
    unfinished.replace(path)


def train(
    weights: Floats, generations: int, random: Random, generator: np.random.Generator
) -> Floats:
    kept: deque[Floats] = deque(maxlen=GENERATIONS_KEPT)
    for generation in range(generations):
        new = np.concatenate(for_each_build(partial(examples, weights=weights), BUILDS, random))
        misses = forward(weights, new[..., :-1])[-1][..., 0] - new[..., -1]
        error = misses.std(axis=1).mean()
        print(f"{generation}: {len(new):,} positions, error {error:.4f}", flush=True)
        kept.append(new)
        rate = 1e-3 * (1.05 - generation / generations)
        weights = fitted(weights, np.concatenate(kept), rate, generator)
        write_weights(CHECKPOINT, weights)
    return weights


def for_each_build(work: Callable[[Random], T], builds: int, random: Random) -> list[T]:
    """Each build has random numbers of its own, so threads cannot change the result."""
    streams = [Random(random.random()) for _ in range(builds)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, streams))


def examples(random: Random, weights: Floats) -> Floats:
    """By position and move: the inputs, and then the chance to learn."""
    round_, seed = random_round(random), random.getrandbits(32)
    effort = 10 ** random.uniform(7.3, 8.4), GAMES
    rows = _core.balatro_examples(round_, weights.tolist(), effort, seed, Run.of(1))
    return np.frombuffer(rows, "<f4").reshape(-1, NETWORK.compared_moves, len(NETWORK.inputs) + 1)


def measured_gain(old: Floats, new: Floats, random: Random) -> tuple[float, float]:
    """In the share of games won on the same shuffles, with its 95% margin over the builds."""
    both, (_, games) = [old.tolist(), new.tolist()], TEST_EFFORT

    def gain_on_a_build(random: Random) -> float:
        round_, seed = random_round(random), random.getrandbits(32)
        old_wins, new_wins = _core.balatro_compare(round_, both, TEST_EFFORT, seed, Run.of(1))
        return (new_wins - old_wins) / games

    gains = for_each_build(gain_on_a_build, TEST_BUILDS, random)
    return mean(gains), Z * stdev(gains) / sqrt(len(gains))


def weight_count() -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(NETWORK.sizes))


def layers(weights: Floats) -> list[Floats]:
    """Views of the weights. Each has a row for each input, and then one of biases."""
    shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise(NETWORK.sizes)]
    parts = np.split(weights, np.cumsum([rows * columns for rows, columns in shapes])[:-1])
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def first_weights(generator: np.random.Generator) -> Floats:
    """They leave the table's guess as it is."""
    weights = np.zeros(weight_count(), np.float32)
    for layer in layers(weights)[:-1]:
        layer[:-1] = generator.normal(0, len(layer) ** -0.5, layer[:-1].shape)
    return weights


def forward(weights: Floats, inputs: Floats) -> list[Floats]:
    """The inputs of each layer, and then the chances."""
    *hidden, last = layers(weights)
    values = [inputs]
    for layer in hidden:
        values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
    log_odds = GUESS_WEIGHT * inputs[..., [GUESS]] + values[-1] @ last[:-1] + last[-1]
    return [*values, 1 / (1 + np.exp2(-log_odds.clip(-40, 40)))]


def gradient(weights: Floats, batch: Floats) -> Floats:
    """Of the cross-entropy."""
    rows = batch.reshape(-1, batch.shape[-1])
    *values, chances = forward(weights, rows[:, :-1])
    errors = chances.reshape(-1, NETWORK.compared_moves) - batch[..., -1]
    errors = (errors - (1 - SHARED_ERROR) * errors.mean(axis=1, keepdims=True)).reshape(-1, 1)
    slopes = np.empty_like(weights)
    steps = list(zip(layers(weights), layers(slopes), values, strict=True))
    for layer, slope, inputs in reversed(steps):
        slope[:-1], slope[-1] = inputs.T @ errors, errors.sum(axis=0)
        errors = np.where(inputs > 0, errors @ layer[:-1].T, 0)
    return slopes / len(batch)


def fitted(weights: Floats, data: Floats, rate: float, generator: np.random.Generator) -> Floats:
    """By Adam. The result is the mean of the later half of the steps, which is steadier."""
    weights, total = weights.copy(), np.zeros_like(weights)
    momentum, square = np.zeros_like(weights), np.zeros_like(weights)
    half = max(1, min(STEPS, 4 * len(data) // BATCH) // 2)
    for step in range(1, 2 * half + 1):
        slopes = gradient(weights, data[generator.integers(len(data), size=BATCH)])
        momentum += 0.1 * (slopes - momentum)
        square += 0.01 * (slopes**2 - square)
        spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights -= rate * (momentum / (1 - 0.9**step) / spread + 0.01 * weights)
        if step > half:
            total += weights
    return total / half


if __name__ == "__main__":
    main()

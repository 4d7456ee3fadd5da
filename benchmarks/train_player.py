"""Trains the simulated Balatro player's network: `python -m benchmarks.train_player`.

Each generation plays games on new random builds with the latest weights. The network then learns
to predict, for a move, its own opinion one move later (temporal-difference learning). No save is
used, so that the saves can measure the result. Build the extension again afterwards.
"""

import argparse
import os
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.blind_wins import before_deal
from everyhand import Deck, InputError, _core
from everyhand._base.work import Run
from everyhand._sources.saves.blinds import BLINDS
from everyhand.balatro._position import Position
from everyhand.balatro._round import RoundSpec, round_of
from tests.balatro import builds
from tests.reference.balatro_pieces import CATEGORIES, JOKERS, RANKS, SUITS, Card, names

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).parents[1] / "rust/balatro/src/blind/policy/weights.bin"
# As in network.rs and training.rs.
SIZES = (80, 64, 32, 1)
COMPARED = 4
BUILDS, GAMES = 100, 100
GENERATIONS_KEPT = 40
STEPS, BATCH = 4_000, 384
# An error that all moves of a position share changes no choice, so it counts for less.
SHARED_ERROR = 0.5
# Jokers whose worth changes within a round, which makes for the hardest choices.
CHANGING = names("""
    acrobat dusk mystic-summit banner card-sharp loyalty-card ice-cream green-joker burnt-joker
    castle runner supernova square-joker spare-trousers wee-joker ride-the-bus obelisk ramen
    hit-the-road blue-joker
""")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.train_player")
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    options = parser.parse_args()
    random, generator = Random(options.seed), np.random.default_rng(options.seed)
    weights = np.fromfile(WEIGHTS, "<f4") if options.resume else first_weights(generator)
    weights.tofile(WEIGHTS)
    kept: deque[Floats] = deque(maxlen=GENERATIONS_KEPT)
    for generation in range(options.generations):
        streams = [Random(random.random()) for _ in range(BUILDS)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            new = np.concatenate(list(pool.map(partial(examples, weights=weights), streams)))
        misses = forward(weights, new[..., :-1])[-1][..., 0] - new[..., -1]
        error = misses.std(axis=1).mean()
        print(f"{generation}: {len(new):,} positions, error {error:.4f}", flush=True)
        kept.append(new)
        rate = 1e-3 * (1.05 - generation / options.generations)
        weights = trained(weights, np.concatenate(kept), rate, generator)
        weights.tofile(WEIGHTS)


def random_round(random: Random) -> RoundSpec:
    """A deck as a run may leave it, with jokers, levels and a boss. Its target is not yet set."""
    cards = [Card(rank, suit) for rank in RANKS for suit in SUITS]
    if random.random() < 0.2:
        return before_deal("standard", 1)
    if random.random() < 0.5:
        ranks, suits = random.sample(RANKS, random.randint(1, 3)), random.sample(list(SUITS), 2)
        for at in random.sample(range(len(cards)), random.randint(0, 22)):
            rank, suit = random.choice(ranks), random.choice([*suits, suits[0]])
            cards[at] = cards[at]._replace(**random.choice([{"rank": rank}, {"suit": suit}]))
    modified = random.choice([0, 0, 0.1, 0.25, 0.5])
    cards = [builds.with_modifiers(random, card, modified) for card in cards]
    size = random.choices([random.randint(11, 24), random.randint(30, 70), 52], [1, 4, 8])[0]
    cards = random.sample(cards + random.sample(cards, max(0, size - len(cards))), size)
    group = random.choice([JOKERS, JOKERS, CHANGING, CHANGING, CHANGING, *builds.GROUPS])
    jokers = [random.choice(random.choice([group, JOKERS])) for _ in range(random.randint(0, 6))]
    raised = random.sample(list(CATEGORIES)[3:], random.choice([0, 1, 1, 2, 4]))
    run = {
        "joker": [str(builds.random_joker(random, name, cards)) for name in jokers],
        "level": {category: random.randint(2, 10) for category in raised},
        "blind": random.choice(list(BLINDS)) if random.random() < 0.4 else None,
        "hands": random.choice([2, 3, 3, 4, 4, 4, 4, 5, 6]),
        "discards": random.choice([0, 1, 2, 3, 3, 3, 4, 4, 5]),
        "money": random.randint(0, 30),
        "plasma": random.random() < 0.1,
    }
    deck = Deck.load([str(card._replace(debuffed=False)) for card in cards])
    hand_size = random.choice([5, 6] if size < 16 else [7, 8, 8, 8, 8, 8, 9, 9, 10, 12])
    return round_of(Position.of(deck, run, main), None, hand_size, 1)


def examples(random: Random, weights: Floats) -> Floats:
    """By position and move: the inputs, and then the chance to learn."""
    try:
        round_ = random_round(random)
    except InputError:
        return examples(random, weights)
    run, seed = Run.of(1), random.getrandbits(32)
    scores = _core.balatro_count(round_.build, round_.cards, round_.hand_size, (0, seed, 24), run)
    usual = max(1, float(np.median([score for score, _ in scores[0]])))
    round_ = replace(round_, needed=50 * usual * round_.build.hands)
    effort = 10 ** random.uniform(7.3, 8.4), GAMES
    rows = _core.balatro_examples(round_, weights.tolist(), effort, seed, run)
    return np.frombuffer(rows, "<f4").reshape(-1, COMPARED, SIZES[0] + 1)


def layers(weights: Floats) -> list[Floats]:
    """Views of the weights. Each has a row for each input, and then one of biases."""
    shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise(SIZES)]
    parts = np.split(weights, np.cumsum([rows * columns for rows, columns in shapes])[:-1])
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def first_weights(generator: np.random.Generator) -> Floats:
    """They leave the table's guess as it is."""
    weights = np.zeros(sum((a + 1) * b for a, b in pairwise(SIZES)), np.float32)
    for layer in layers(weights)[:-1]:
        layer[:-1] = generator.normal(0, len(layer) ** -0.5, layer[:-1].shape)
    return weights


def forward(weights: Floats, inputs: Floats) -> list[Floats]:
    """The inputs of each layer, and then the chances."""
    *hidden, last = layers(weights)
    values = [inputs]
    for layer in hidden:
        values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
    log_odds = 4 * inputs[..., :1] + values[-1] @ last[:-1] + last[-1]
    return [*values, 1 / (1 + np.exp2(-log_odds.clip(-40, 40)))]


def gradient(weights: Floats, batch: Floats) -> Floats:
    """Of the cross-entropy."""
    rows = batch.reshape(-1, batch.shape[-1])
    *values, chances = forward(weights, rows[:, :-1])
    errors = chances.reshape(-1, COMPARED) - batch[..., -1]
    errors = (errors - (1 - SHARED_ERROR) * errors.mean(axis=1, keepdims=True)).reshape(-1, 1)
    slopes = np.empty_like(weights)
    steps = list(zip(layers(weights), layers(slopes), values, strict=True))
    for layer, slope, inputs in reversed(steps):
        slope[:-1], slope[-1] = inputs.T @ errors, errors.sum(axis=0)
        errors = errors @ layer[:-1].T * (inputs > 0)
    return slopes / len(batch)


def trained(weights: Floats, data: Floats, rate: float, generator: np.random.Generator) -> Floats:
    """By Adam. The result is the mean of the later steps, which is steadier than the last."""
    weights, total = weights.copy(), np.zeros_like(weights)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    steps = min(STEPS, 4 * len(data) // BATCH)
    for step in range(1, 2 * (steps // 2) + 1):
        slopes = gradient(weights, data[generator.integers(len(data), size=BATCH)])
        mean += 0.1 * (slopes - mean)
        square += 0.01 * (slopes**2 - square)
        spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights -= rate * (mean / (1 - 0.9**step) / spread + 0.01 * weights)
        total += weights * (step > steps // 2)
    return total / (steps // 2)


if __name__ == "__main__":
    main()

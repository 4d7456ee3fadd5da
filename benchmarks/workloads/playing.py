"""Bots at a no-limit table."""

import sys
import tempfile
import time
from collections.abc import Sequence
from random import Random

from benchmarks.workloads import Timing
from benchmarks.workloads.commands import time_command

# The bots were tuned on seeds below 100.
SEED = 1_000


def match(bots: Sequence[str], hands: int) -> Timing:
    """The whole command on two cores, with the start of its workers and their tables."""
    options = ["--hands", str(hands), "--seed", str(SEED), "--threads", "2"]
    command = [sys.executable, "-m", "everyhand", "holdem", "match", *bots, *options]
    with tempfile.TemporaryDirectory() as folder:
        return time_command(command, folder)


def slowest_decision(bots: Sequence[str], hands: int) -> Timing:
    """By the wall clock, from the first decision of a fresh process on."""
    from everyhand.holdem import BOTS, Game

    players = [BOTS[name](Random(SEED + seat)) for seat, name in enumerate(bots)]
    slowest = 0.0
    for hand in range(hands):
        game = Game(len(players), seed=SEED + hand, button=hand % len(players))
        game.deal()
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            start = time.perf_counter()
            action = players[seat].act(view)
            slowest = max(slowest, time.perf_counter() - start)
            game.act(action)
        for seat, player in enumerate(players):
            if hasattr(player, "observe"):
                player.observe(game.view(seat))
    return Timing(slowest, {})

"""Hold'em equity, by `everyhand.holdem` and by OMPEval, which the package pokerfast wraps.

Without `repeat_for`, a time is that of the first call after import, with the tables that it builds.
"""

from collections.abc import Mapping, Sequence

from benchmarks.workloads import Timing, time_call

# Equities travel as counts of so many parts.
PARTS = 10**12
PEER_SECONDS = 1.0


def timing(seconds: float, equities: Mapping[object, float]) -> Timing:
    return Timing(seconds, {"equity": {str(k): round(v * PARTS) for k, v in equities.items()}})


def exact(players: Sequence[str], repeat_for: float = 0, threads: int = 1) -> Timing:
    from everyhand.holdem import equity

    seconds, table = time_call(
        lambda: equity(*players, method="exact", threads=threads), repeat_for
    )
    return timing(seconds, {row.player: row.equity for row in table})


def exact_by_peer(players: Sequence[str], repeat_for: float = 0) -> Timing:
    from pokerfast.equity import equity

    seconds, equities = time_call(lambda: equity(players, exact=True, threads=1), repeat_for)
    return timing(seconds, dict(enumerate(equities, 1)))


def starting_table() -> Timing:
    """Its mean over all holdings is the first player's equity in any hand against any."""
    from everyhand.holdem import Range, starting_hands

    seconds, table = time_call(lambda: starting_hands(threads=1))
    mean = sum(row.equity * Range(row.hand).combos for row in table) / Range("random").combos
    return timing(seconds, {1: mean, 2: 1 - mean})


def simulate(players: Sequence[str], trials: int, threads: int) -> Timing:
    from everyhand.holdem import equity

    seconds, table = time_call(
        lambda: equity(*players, method="monte-carlo", trials=trials, threads=threads)
    )
    return timing(seconds, {row.player: row.equity for row in table})


def simulate_by_peer(players: Sequence[str], trials: int) -> Timing:
    """OMPEval stops by the clock, so its time is its start-up plus `trials` at its measured rate.

    `pokerfast.equity.equity` drops the number of deals, so this makes the C call that it makes.
    """
    import ctypes

    from pokerfast.equity import _load

    start_up, library = time_call(_load)
    texts = (ctypes.c_char_p * len(players))(*(player.encode() for player in players))
    equities, deals = (ctypes.c_double * len(players))(), ctypes.c_uint64()
    # Board, dead cards, exact, target error, threads and time limit.
    settings = b"", b"", 0, 0.0, 1, PEER_SECONDS
    seconds, status = time_call(
        lambda: library.pf_equity(texts, len(players), *settings, equities, ctypes.byref(deals))
    )
    if status:
        raise RuntimeError(f"OMPEval failed with status {status}")
    return timing(start_up + seconds * trials / deals.value, dict(enumerate(equities, 1)))

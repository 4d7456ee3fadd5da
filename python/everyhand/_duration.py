"""How long foreseen work would take, for the message that refuses it."""

from everyhand import _core

HOUR = 3_600
HOURS_A_YEAR = 8_766


def hours_on(threads: int, core_seconds: float) -> float:
    return core_seconds / min(threads, _core.usable_cores()) / HOUR


def estimated(hours: float) -> str:
    amount, unit = (hours, "hours") if hours < HOURS_A_YEAR else (hours / HOURS_A_YEAR, "years")
    return f"an estimated {amount:,.{1 if amount < 100 else 0}f} {unit}"

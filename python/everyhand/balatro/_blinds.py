"""The blinds: their names, their targets, and how they set up a round."""

from math import floor, inf, log10

from everyhand._base.values import choose, plain_name, whole_number
from everyhand._sources.saves.blinds import BLINDS, NO_BLIND, Blind

DEBUFFING = ("club", "goad", "head", "window", "plant", "pillar", "final_leaf", "final_heart")

# For antes 1 to 8, by the lowest stake that has them.
_BASES = {
    6: (300, 1_000, 3_200, 9_000, 25_000, 60_000, 110_000, 200_000),
    3: (300, 900, 2_600, 8_000, 20_000, 36_000, 60_000, 100_000),
    1: (300, 800, 2_000, 5_000, 11_000, 20_000, 35_000, 50_000),
}
STAKES = ("white", "red", "green", "black", "blue", "purple", "orange", "gold")
FEWER_DISCARDS_STAKE = 5


def blind_named(name: object) -> Blind:
    by_name = {blind.name.lower().replace(" ", "-"): blind for blind in BLINDS.values()}
    by_key = {plain_name(prefix + key): BLINDS[key] for key in BLINDS for prefix in ("", "bl")}
    if isinstance(name, str) and plain_name(name) in by_key:
        return by_key[plain_name(name)]
    return choose("blind", name, {**by_name, "none": NO_BLIND})


def read_stake(stake: object) -> int | None:
    if stake is None:
        return None
    if isinstance(stake, str) and not (stake.isascii() and stake.isdigit() and len(stake) < 9):
        colour = stake.lower().removesuffix(" stake")
        return choose("stake", colour, {name: at + 1 for at, name in enumerate(STAKES)})
    return whole_number("stake", int(stake) if isinstance(stake, str) else stake, 1, len(STAKES))


def base_target(ante: int, stake: int) -> float:
    bases = next(bases for lowest, bases in _BASES.items() if stake >= lowest)
    if ante <= len(bases):
        return bases[ante - 1] if ante >= 1 else 100
    past = ante - len(bases)
    try:
        amount = floor(bases[-1] * (1.6 + (0.75 * past) ** (1 + 0.2 * past)) ** past)
    except OverflowError:
        return inf
    return float(amount - amount % 10 ** (floor(log10(amount)) - 1))

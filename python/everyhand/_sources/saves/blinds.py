"""The game's own blinds."""

from typing import NamedTuple


class Blind(NamedTuple):
    name: str
    # In a save, less its `bl_`.
    key: str
    factor: float = 2


NO_BLIND = Blind("", "", 1)
_FACTORS = {"wall": 4, "needle": 1}
_BOSSES = (
    "club goad head window plant pillar flint arm psychic eye mouth hook tooth ox serpent water "
    "manacle needle wall house wheel fish mark"
)
BLINDS = {
    blind.key: blind
    for blind in (
        Blind("Small Blind", "small", 1),
        Blind("Big Blind", "big", 1.5),
        *(Blind(f"The {key.title()}", key, _FACTORS.get(key, 2)) for key in _BOSSES.split()),
        Blind("Verdant Leaf", "final_leaf"),
        Blind("Crimson Heart", "final_heart"),
        Blind("Violet Vessel", "final_vessel", 6),
        Blind("Cerulean Bell", "final_bell"),
        Blind("Amber Acorn", "final_acorn"),
    )
}

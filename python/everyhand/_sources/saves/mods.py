"""What a save holds that is not the game's own, and so could change any figure."""

from everyhand import _core
from everyhand._base.wording import harmless
from everyhand._sources.saved import Save
from everyhand._sources.saves.blinds import BLINDS
from everyhand._sources.saves.lua import at


def modded_parts(save: Save) -> list[str]:
    """The working jokers, the boss and the cards' modifiers, as in "the joker cry_m"."""
    if save.tables is None:
        return []
    own = {f"j_{row.key}" for row in _core.balatro_jokers()}
    keys = {
        str(at(joker, "save_fields", "center"))
        for joker in _values(at(save.tables.jokers, "cards"))
        if not (save.keeps_debuffs and at(joker, "debuff") is True)
    }
    names = [f"the joker {key.removeprefix('j_')}" for key in sorted(keys - own)]
    boss = str(at(save.tables.blind, "config_blind") or "").removeprefix("bl_")
    if save.round and save.round.blind and boss and boss not in BLINDS:
        names.append(f"the boss {save.round.blind}")
    names += (f"the {name}" for name in save.modded_modifiers)
    return list(map(harmless, names))


def _values(table: object) -> list[object]:
    return list(table.values()) if isinstance(table, dict) else []

"""What a save holds that is not the game's own, and so could change any figure."""

from everyhand import _core
from everyhand._base.wording import harmless
from everyhand._cards.deck import Deck
from everyhand._sources.saves.blinds import BLINDS
from everyhand._sources.saves.lua import at


def modded_parts(deck: Deck) -> list[str]:
    """The working jokers, the boss and the cards' modifiers, as in "the joker cry_m"."""
    if deck._run is None:
        return []
    own = {f"j_{row.key}" for row in _core.balatro_jokers()}
    keys = {
        str(at(joker, "save_fields", "center"))
        for joker in _values(at(deck._run, "jokers", "cards"))
        if not (deck._round and at(joker, "debuff") is True and "no_debuffs" not in deck._run)
    }
    names = [f"the joker {key.removeprefix('j_')}" for key in sorted(keys - own)]
    boss = str(at(deck._run, "BLIND", "config_blind") or "").removeprefix("bl_")
    if deck._round and deck._round.blind and boss and boss not in BLINDS:
        names.append(f"the boss {deck._round.blind}")
    names += (f"the {name}" for name in _values(deck._run.get("modded")))
    return list(map(harmless, names))


def _values(table: object) -> list[object]:
    return list(table.values()) if isinstance(table, dict) else []

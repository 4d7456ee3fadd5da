"""A save's playing cards and jokers."""

from collections.abc import Iterable

from everyhand._base.errors import InputError, quoted
from everyhand._base.wording import some
from everyhand._cards.card import STONE, Card
from everyhand._cards.scheme import RANKS, SUITS
from everyhand._sources.saves.lua import Wanted, at

WANTED_OF_CARD: Wanted = {
    "base": {"value": {}, "suit": {}},
    "save_fields": {"center": {}},
    "debuff": {},
}
WANTED_IN_HAND: Wanted = {**WANTED_OF_CARD, "facing": {}}
WANTED_OF_JOKER: Wanted = {
    "ability": {"perishable": {}, "perish_tally": {}},
    "save_fields": {"center": {}},
    "debuff": {},
}

_RANK_NAMES = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_RANKS = dict(zip(_RANK_NAMES, RANKS, strict=True))
_SUITS = dict(zip(("Spades", "Hearts", "Diamonds", "Clubs"), SUITS, strict=False))
_UNMODDED = {"c_base"} | {
    f"m_{name}" for name in ("bonus", "glass", "gold", "lucky", "mult", "steel", "stone", "wild")
}
_SWITCHES = {"j_four_fingers": "four_fingers", "j_shortcut": "shortcut", "j_smeared": "smeared"}


def check_ranks_and_suits(entries: list[object]) -> None:
    """Names what is unknown in sorted order, since the order of the pile is a secret."""
    ranked = [entry for entry in entries if _center(entry) != "m_stone"]
    for kind, key, known in (("rank", "value", _RANKS), ("suit", "suit", _SUITS)):
        names = {_text(at(entry, "base", key)) for entry in ranked}
        if "" in names:
            raise InputError(f"a card has no {kind}; let the game save again, or use a backup")
        if modded := names - known.keys():
            raise InputError(
                f"cannot count the modded {kind} {some_of(modded)}; "
                "list the cards in a deck file instead"
            )


def card_of(entry: object, *, in_round: bool) -> Card:
    if _center(entry) == "m_stone":
        return STONE
    rank, suit = (_text(at(entry, "base", key)) for key in ("value", "suit"))
    is_wild = _center(entry) == "m_wild" and not _is_debuffed(entry, in_round)
    return Card(_RANKS[rank] + _SUITS[suit] + ":wild" * is_wild)


def is_face_down(entry: object) -> bool:
    return at(entry, "facing") == "back"


def debuffed_wilds(entries: list[object], *, in_round: bool) -> int:
    return sum(_center(entry) == "m_wild" and _is_debuffed(entry, in_round) for entry in entries)


def modded_enhancements(entries: list[object]) -> set[str]:
    return set(map(_center, entries)) - _UNMODDED - {""}


def joker_switches(jokers: list[object], *, in_round: bool) -> dict[str, bool]:
    """The switch of each joker that changes hands, and whether some copy of it works."""
    working = {
        _center(joker)
        for joker in jokers
        if not _is_debuffed(joker, in_round) and not _has_perished(joker)
    }
    held = set(map(_center, jokers))
    return {switch: joker in working for joker, switch in _SWITCHES.items() if joker in held}


def some_of(names: Iterable[str]) -> str:
    return some(map(quoted, sorted(names)), 3)


def _is_debuffed(entry: object, in_round: bool) -> bool:
    # Between rounds, the flag is left over from the last blind.
    return in_round and at(entry, "debuff") is True


def _has_perished(joker: object) -> bool:
    """Unlike a blind's debuff, this one lasts for the rest of the run."""
    return at(joker, "ability", "perishable") is True and at(joker, "ability", "perish_tally") == 0


def _center(entry: object) -> str:
    return _text(at(entry, "save_fields", "center"))


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""

"""A save's playing cards and jokers."""

from collections.abc import Iterable
from functools import reduce

from everyhand._base.errors import InputError, quoted
from everyhand._base.wording import some
from everyhand._cards.card import MODIFIERS, PLAIN_CARDS, STONE, Card, with_modifier
from everyhand._cards.scheme import RANKS, SUITS
from everyhand._sources.saves.lua import EACH, Wanted, at, center_of, text_at

WANTED_OF_CARD: Wanted = {
    "base": {"value": {}, "suit": {}},
    "save_fields": {"center": {}},
    "edition": {"type": {}},
    "seal": {},
    "ability": {"perma_bonus": {}},
    "debuff": {},
}
WANTED_IN_HAND: Wanted = {
    **WANTED_OF_CARD,
    "ability": {"perma_bonus": {}, "forced_selection": {}},
    "facing": {},
}
WANTED_OF_JOKER: Wanted = {
    "ability": {EACH: {EACH: {}}},
    "save_fields": {"center": {}},
    "edition": {"type": {}},
    "debuff": {},
    "facing": {},
    "sell_cost": {},
}
WANTED_ON_OFFER: Wanted = {**WANTED_OF_CARD, **WANTED_OF_JOKER, "cost": {}}

_RANK_NAMES = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_RANKS = dict(zip(_RANK_NAMES, RANKS, strict=True))
_SUITS = dict(zip(("Spades", "Hearts", "Diamonds", "Clubs"), SUITS, strict=False))
# For each kind of modifier: where a card keeps it, and our word for each of the game's.
_MODIFIERS: dict[str, tuple[tuple[str, ...], dict[str, str]]] = {
    "enhancement": (
        ("save_fields", "center"),
        {f"m_{word}": word for word in MODIFIERS["enhancement"]},
    ),
    "edition": (
        ("edition", "type"),
        {"holo": "holographic"} | {word: word for word in MODIFIERS["edition"]},
    ),
    "seal": (("seal",), {word.removesuffix("-seal").title(): word for word in MODIFIERS["seal"]}),
}
# The notation has nine digits for them.
_CHIPS_LIMIT = 10**9
_SWITCHES = {"j_four_fingers": "four_fingers", "j_shortcut": "shortcut", "j_smeared": "smeared"}


def check_ranks_and_suits(entries: list[object]) -> None:
    """Names what is unknown in sorted order, since the order of the pile is a secret."""
    ranked = [entry for entry in entries if center_of(entry) != "m_stone"]
    for kind, key, known in (("rank", "value", _RANKS), ("suit", "suit", _SUITS)):
        names = {text_at(entry, "base", key) for entry in ranked}
        if "" in names:
            raise InputError(f"a card has no {kind}", "let the game save again, or use a backup")
        if modded := names - known.keys():
            raise InputError(
                f"cannot count the modded {kind} {some_of(modded)}",
                "list the cards in a deck file instead",
            )


def card_of(entry: object, *, in_round: bool) -> Card:
    rank, suit = (text_at(entry, "base", key) for key in ("value", "suit"))
    # Only a stone gets here with a modded rank or suit, which it hides anyway.
    card = PLAIN_CARDS.get(_RANKS.get(rank, "") + _SUITS.get(suit, ""), STONE)
    words = [known.get(text_at(entry, *path)) for path, known in _MODIFIERS.values()]
    chips = at(entry, "ability", "perma_bonus")
    if isinstance(chips, float) and chips.is_integer() and 0 < chips < _CHIPS_LIMIT:
        words.append(f"+{int(chips)}")
    if _is_debuffed(entry, in_round):
        words.append("debuffed")
    return reduce(with_modifier, filter(None, words), card)


def is_games_own(entry: object) -> bool:
    """Whether a playing card has no modded rank, suit or modifier."""
    rank, suit = (text_at(entry, "base", key) for key in ("value", "suit"))
    return rank in _RANKS and suit in _SUITS and not modded_modifiers([entry])


def is_face_down(entry: object) -> bool:
    return at(entry, "facing") == "back"


def modded_modifiers(entries: list[object]) -> dict[str, set[str]]:
    """The names that are not the game's own, for each kind of modifier that has any."""
    found = {
        kind: {text_at(entry, *path) for entry in entries} - {*known, "c_base", ""}
        for kind, (path, known) in _MODIFIERS.items()
    }
    return {kind: names for kind, names in found.items() if names}


def joker_switches(jokers: list[object], *, in_round: bool) -> dict[str, bool]:
    """The switch of each joker that changes hands, and whether some copy of it works."""
    working = {
        center_of(joker)
        for joker in jokers
        if not _is_debuffed(joker, in_round) and not _has_perished(joker)
    }
    held = set(map(center_of, jokers))
    return {switch: joker in working for joker, switch in _SWITCHES.items() if joker in held}


def some_of(names: Iterable[str]) -> str:
    return some(map(quoted, sorted(names)), 3)


def _is_debuffed(entry: object, in_round: bool) -> bool:
    # Between rounds, the flag is left over from the last blind.
    return in_round and at(entry, "debuff") is True


def _has_perished(joker: object) -> bool:
    """Unlike a blind's debuff, this one lasts for the rest of the run."""
    return at(joker, "ability", "perishable") is True and at(joker, "ability", "perish_tally") == 0

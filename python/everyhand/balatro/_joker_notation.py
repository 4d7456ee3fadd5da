"""Reads jokers as people write them: `NAME[=VALUE][:PARAMETER][:EDITION][:debuffed][:eternal]`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf, isfinite
from typing import NamedTuple
from unicodedata import normalize

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.values import choose, is_list, near_miss
from everyhand._base.wording import either
from everyhand._cards.card import MODIFIERS
from everyhand._cards.notation import read_cards
from everyhand.balatro._categories import place_of
from everyhand.balatro._jokers import EDITIONS, HIGHEST_VALUES, KNOWN, MOST_JOKERS, SUITS, Joker

# A parameter is what a joker's card names besides its value. These are its kind, and an example.
PARAMETERS = {
    "ancient": ("suit", "hearts"),
    "idol": ("card", "Kh"),
    "mail": ("rank", "K"),
    "todo_list": ("category", "flush"),
    "castle": ("suit", "hearts"),
    "yorick": ("countdown", "12"),
}
_LONGEST_COUNTDOWN = 23
_MOST_GUESSES = 4
# Jokers that grow with something that another option sets.
_SET_BY = {
    "supernova": Fix("give {}", "times-played", "flush=7"),
    "bull": Fix("give {}", "money"),
    "bootstraps": Fix("give {}", "money"),
    "banner": Fix("give {}", "discards"),
}
# A comma before a bare number, as in runner=1,200, separates no jokers.
_SEPARATOR = re.compile(r",(?!\d+(?:[,:]|$))")


class WrittenJoker(NamedTuple):
    joker: Joker
    # Otherwise its value is yet to be worked out from the run.
    is_value_written: bool


def _letters(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", normalize("NFKD", name.lower()))


_KEYS_BY_LETTERS = {
    _letters(name): key for key, row in KNOWN.items() for name in (key, f"j_{key}", row.name)
}


def read_jokers(given: object, modded_keys: Iterable[str]) -> list[WrittenJoker]:
    """A save's modded jokers can be named too, by their keys."""
    modded = {_letters(key): key for key in modded_keys}
    jokers = [_read_joker(text, modded) for text in split_jokers(given)]
    if len(jokers) > MOST_JOKERS:
        raise InputError(f"that makes {len(jokers)} jokers, but the limit is {MOST_JOKERS}")
    return jokers


def check_jokers(given: object) -> None:
    """Before any save is read. A name with an underscore may be the key of a modded joker."""
    read_jokers([text for text in split_jokers(given) if "_" not in text], ())


def split_jokers(given: object) -> list[str]:
    """The text of each joker."""
    if isinstance(given, set | frozenset):
        raise InputError("a set has no order; give the jokers as a list")
    texts = []
    for text in given if is_list(given) else [given]:
        if not isinstance(text, str):
            raise InputError(f"a joker is text such as green-joker=12:foil, not {quoted(text)}")
        texts += [
            part for part in _SEPARATOR.split(text) if _letters(part) != "none" and part.strip()
        ]
    return texts


def _read_joker(text: str, modded: Mapping[str, str]) -> WrittenJoker:
    head, *words = (part.strip() for part in text.split(":"))
    name, equals, value = (part.strip() for part in head.partition("="))
    joker = Joker(modded.get(_letters(name)) or _key_of(name))
    if equals:
        joker = _with_value(joker, value)
    for word in map(str.lower, words):
        if word in EDITIONS and joker.edition:
            raise InputError(f"{quoted(text)} has two editions; keep one")
        joker = _with_word(joker, word)
    return WrittenJoker(joker, is_value_written=bool(equals) and joker.has_value)


def _with_value(joker: Joker, text: str) -> Joker:
    if joker.has_value:
        return replace(joker, value=_number(joker, text))
    if joker.key in PARAMETERS:
        return _with_parameter(joker, text)
    alone = f"write {joker.typed_name} alone"
    if fix := _SET_BY.get(joker.key):
        raise InputError(
            f"{joker.name} has no value", fix._replace(text=f"{alone}, and {fix.text}")
        )
    raise InputError(f"{joker.name} has no value", alone)


def _with_word(joker: Joker, word: str) -> Joker:
    """One of those that follow a colon."""
    if word in EDITIONS:
        return replace(joker, edition=EDITIONS[word])
    if word == "eternal":
        return replace(joker, is_eternal=True)
    if word != "debuffed" and joker.key in PARAMETERS and not near_miss(word, EDITIONS):
        return _with_parameter(joker, word)
    # Refuses any other word, and suggests the nearest.
    choose("edition", word, dict.fromkeys([*MODIFIERS["edition"], "debuffed", "eternal"]))
    return replace(joker, debuffed=True)


def _known_key(name: str) -> str | None:
    letters = _letters(name)
    spellings = (letters, f"the{letters}", f"{letters}joker") if letters else ()
    return next(filter(None, map(_KEYS_BY_LETTERS.get, spellings)), None)


def _key_of(name: str) -> str:
    if key := _known_key(name):
        return key
    raise InputError(f"unknown joker {quoted(name)}", _spelling_advice(name))


def _spelling_advice(name: str) -> str:
    words = name.lower().split()[:8]
    for at in range(1, len(words)):
        left, right = "-".join(words[:at]), "-".join(words[at:])
        for edition, joker in ((left, right), (right, left)):
            if edition in EDITIONS and _known_key(joker):
                return f"write {joker}:{edition}"
        if _known_key(left) and _known_key(right):
            return f"for two, write {left},{right}"
    names = sorted(Joker(key).typed_name for key in KNOWN)
    guess = either(longer) if (longer := _shortened_to(name, names)) else near_miss(name, names)
    return f"did you mean {guess}?" if guess else "write its name in the game, such as green-joker"


def _shortened_to(short: str, names: Sequence[str]) -> list[str]:
    """The few names with this word in them, or else with a word that starts so."""
    letters = _letters(short)
    found = [name for name in names if letters in name.split("-")]
    if not found and len(letters) > 2:
        found = [name for name in names if any(w.startswith(letters) for w in name.split("-"))]
    return found if len(found) <= _MOST_GUESSES else []


def _number(joker: Joker, text: str) -> float:
    is_factor = KNOWN[joker.key].multiplies
    # Seltzer and Ice Cream are gone once they reach 0.
    lowest = 1 if is_factor or joker.key in ("selzer", "ice_cream") else 0
    highest = HIGHEST_VALUES.get(joker.key, inf)
    try:
        value = float(text.lower().lstrip("x\N{MULTIPLICATION SIGN}" if is_factor else "+"))
    except ValueError:
        value = inf
    if isfinite(value) and lowest <= value <= highest and (is_factor or value.is_integer()):
        return value
    kind = "a number such as 2.5," if is_factor else "a whole number"
    limits = f"from {lowest} to {highest}" if isfinite(highest) else f"from {lowest}"
    raise InputError(
        f"{joker.name}'s value is the figure on its card: {kind} {limits}, not {quoted(text)}"
    )


def _with_parameter(joker: Joker, text: str) -> Joker:
    kind, example = PARAMETERS[joker.key]
    try:
        if kind == "suit":
            return replace(joker, suit=_suit(text))
        if kind == "category":
            return replace(joker, category=place_of(text))
        if kind == "countdown":
            return replace(joker, countdown=_countdown(text))
        if kind == "rank":
            # Any suit makes a card of it.
            return replace(joker, rank=_rank_and_suit(f"{text}s")[0])
        rank, suit = _rank_and_suit(text)
        return replace(joker, rank=rank, suit=suit)
    except ValueError:
        raise InputError(
            f"{joker.name} takes a {kind} such as {example}, not {quoted(text)}"
        ) from None


def _suit(text: str) -> int:
    for place, name in enumerate(SUITS):
        if text.lower() in (name, name[0], name.removesuffix("s")):
            return place
    raise ValueError(text)


def _countdown(text: str) -> int:
    if not 1 <= int(text) <= _LONGEST_COUNTDOWN:
        raise ValueError(text)
    return int(text)


def _rank_and_suit(text: str) -> tuple[int | None, int]:
    [card] = read_cards(text)
    if card.suit is None or card.suit >= len(SUITS):
        raise ValueError(text)
    return card.rank, card.suit

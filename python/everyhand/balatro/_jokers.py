"""Jokers as people write them: `NAME[=VALUE][:EDITION][:debuffed]`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import isfinite
from unicodedata import normalize

from everyhand import _core
from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose, is_list, near_miss
from everyhand._cards.card import MODIFIERS, Card
from everyhand._cards.notation import read_cards
from everyhand._cards.scheme import RANKS
from everyhand.balatro import _categories

Jokers = str | Iterable[str]

MOST_JOKERS = 64
USUAL_SLOTS = 5
KNOWN = {row.key: row for row in _core.balatro_jokers()}
SUITS = ("spades", "hearts", "diamonds", "clubs")
EDITIONS = {"holo": "holographic", "poly": "polychrome"} | {
    word: word for word in MODIFIERS["edition"]
}
# What each of these names for the round, and an example.
AIMS = {
    "ancient": ("suit", "hearts"),
    "idol": ("card", "Kh"),
    "mail": ("rank", "K"),
    "todo_list": ("category", "flush"),
    "castle": ("suit", "hearts"),
    "yorick": ("countdown", "12"),
}

# Jokers that grow with something that another option sets.
_SET_BY = {
    "supernova": "--times-played flush=7",
    "bull": "--money",
    "bootstraps": "--money",
    "banner": "--discards",
}


@dataclass(frozen=True)
class Joker:
    """The engine reads these fields. `key` is unknown to it for a modded joker."""

    key: str
    value: float = 0
    edition: str = ""
    debuffed: bool = False
    rank: int | None = None
    suit: int | None = None
    category: int | None = None
    countdown: int | None = None
    sell_value: float = 0
    # Debuffed for good, and not only by Crimson Heart.
    has_perished: bool = False
    is_eternal: bool = False
    modded_edition: str = ""

    @property
    def name(self) -> str:
        return KNOWN[self.key].name if self.key in KNOWN else self.key

    @property
    def has_value(self) -> bool:
        return self.key in KNOWN and KNOWN[self.key].field is not None

    def __str__(self) -> str:
        """As `--joker` takes it."""
        rank = "" if self.rank is None else RANKS[self.rank - 2]
        suit = "" if self.suit is None else SUITS[self.suit][: 1 if rank else None]
        category = "" if self.category is None else _categories.NAMES[self.category]
        value = f"{max(self.value, 0):.14g}" if self.has_value else ""
        given = ":".join(filter(None, [value, rank + suit + category, str(self.countdown or "")]))
        words = [_typed(self.name) + f"={given}" * bool(given), self.edition]
        return ":".join(filter(None, [*words, "debuffed" * self.debuffed]))


def _typed(name: str) -> str:
    return re.sub(r"[^\w-]", "", name.lower().replace(" ", "-"))


def _letters(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", normalize("NFKD", name.lower()))


_BY_LETTERS = {
    _letters(name): key for key, row in KNOWN.items() for name in (key, f"j_{key}", row.name)
}


def new_joker(key: str, deck: Sequence[Card], first_deck_size: int) -> Joker:
    return Joker(key, KNOWN[key].first_value + deck_value(key, deck, first_deck_size))


def deck_value(key: str, deck: Sequence[Card], first_deck_size: int) -> float:
    """The part of a joker's value that follows from the whole deck."""

    def having(*words: str) -> int:
        return sum(any(word in card.modifiers for word in words) for card in deck)

    match key:
        case "steel_joker":
            return 0.2 * having("steel")
        case "stone":
            return 25 * having("stone")
        case "drivers_license":
            return having(*MODIFIERS["enhancement"])
        case "erosion":
            return 4 * (first_deck_size - len(deck))
    return 0


def stencil_value(jokers: Sequence[Joker], slots: int) -> int:
    """`slots` leaves out those that negative jokers bring."""
    filled = sum((joker.edition != "negative") - (joker.key == "stencil") for joker in jokers)
    return max(1, slots - filled)


def read_jokers(
    given: object,
    deck: Sequence[Card],
    first_deck_size: int,
    values: Mapping[str, float],
    modded: Iterable[str] = (),
) -> list[Joker]:
    """`values` has, by key, those that the run gives to jokers that are written without one.

    `modded` has the keys of a save's modded jokers, which can be named too.
    """
    others = {_letters(key): key for key in modded}
    if isinstance(given, set | frozenset):
        raise InputError("a set has no order; give the jokers as a list")
    jokers = []
    for text in given if is_list(given) else [given]:
        if not isinstance(text, str):
            raise InputError(f"a joker is text such as green-joker=12:foil, not {quoted(text)}")
        parts = filter(str.strip, re.split(r",(?!\d+(?:[,:]|$))", text))
        jokers += [
            _read(part, deck, first_deck_size, values, others) for part in parts if part != "none"
        ]
    if len(jokers) > MOST_JOKERS:
        raise InputError(f"that makes {len(jokers)} jokers, but the limit is {MOST_JOKERS}")
    return jokers


def _read(
    text: str,
    deck: Sequence[Card],
    first_deck_size: int,
    values: Mapping[str, float],
    modded: Mapping[str, str],
) -> Joker:
    head, *words = (part.strip() for part in text.split(":"))
    name, equals, value = (part.strip() for part in head.partition("="))
    if _letters(name) in modded:
        joker = Joker(modded[_letters(name)])
    else:
        joker = new_joker(_key_of(name), deck, first_deck_size)
    if equals and joker.has_value:
        joker = replace(joker, value=_number(joker, value))
    elif equals and joker.key in AIMS:
        joker = aimed(joker, value)
    elif equals:
        other = f", and give {_SET_BY[joker.key]}" if joker.key in _SET_BY else ""
        raise InputError(f"{joker.name} has no value; write {_typed(joker.name)} alone{other}")
    elif joker.key in values:
        joker = replace(joker, value=values[joker.key])
    for word in map(str.lower, words):
        if word in EDITIONS and not joker.edition:
            joker = replace(joker, edition=EDITIONS[word])
        elif word in EDITIONS:
            raise InputError(f"{quoted(text)} has two editions; keep one")
        elif word != "debuffed" and joker.key in AIMS and not near_miss(word, EDITIONS):
            joker = aimed(joker, word)
        else:
            choose("edition", word, dict.fromkeys([*MODIFIERS["edition"], "debuffed"]))
            joker = replace(joker, debuffed=True)
    return joker


def _known_key(name: str) -> str | None:
    letters = _letters(name)
    spellings = (letters, f"the{letters}", f"{letters}joker") if letters else ()
    return next(filter(None, map(_BY_LETTERS.get, spellings)), None)


def _key_of(name: str) -> str:
    if key := _known_key(name):
        return key
    words = name.lower().split()[:8]
    for at in range(1, len(words)):
        left, right = "-".join(words[:at]), "-".join(words[at:])
        for edition, joker in ((left, right), (right, left)):
            if edition in EDITIONS and _known_key(joker):
                raise InputError(f"unknown joker {quoted(name)}; write {joker}:{edition}")
        if _known_key(left) and _known_key(right):
            raise InputError(f"unknown joker {quoted(name)}; for two, write {left},{right}")
    guess = near_miss(name, (_typed(row.name) for row in KNOWN.values()))
    fix = f"did you mean {guess}?" if guess else "write its name in the game, such as green-joker"
    raise InputError(f"unknown joker {quoted(name)}; {fix}")


def _number(joker: Joker, text: str) -> float:
    is_factor = KNOWN[joker.key].multiplies
    try:
        value = float(text.lower().lstrip("x\N{MULTIPLICATION SIGN}" if is_factor else "+"))
    except ValueError:
        value = -1
    lowest = int(is_factor or joker.key in ("selzer", "ice_cream"))
    highest = {"loyalty_card": 5, "turtle_bean": 100}.get(joker.key)
    is_in_range = isfinite(value) and lowest <= value <= (highest or value)
    if is_in_range and (is_factor or value.is_integer()):
        return value
    kind = "a number such as 2.5," if is_factor else "a whole number"
    raise InputError(
        f"{joker.name}'s value is the figure on its card: {kind} from {lowest}"
        f"{f' to {highest}' * bool(highest)}, not {quoted(text)}"
    )


def aimed(joker: Joker, text: str) -> Joker:
    """The joker with the suit, card, rank, category or countdown that it names."""
    kind, example = AIMS[joker.key]
    try:
        if kind == "suit":
            names = {name[:n]: at for at, name in enumerate(SUITS) for n in (1, -1, None)}
            return replace(joker, suit=names[text.lower()])
        if kind == "category":
            return replace(joker, category=_categories.place_of(text))
        if kind == "countdown":
            return replace(joker, countdown=range(1, 24).index(int(text)) + 1)
        [card] = read_cards(text + "s" * (kind == "rank"))
        suit = range(len(SUITS)).index(card.suit if card.suit is not None else -1)
        return replace(joker, rank=card.rank, suit=suit if kind == "card" else None)
    except (LookupError, ValueError, InputError):
        raise InputError(
            f"{joker.name} takes a {kind} such as {example}, not {quoted(text)}"
        ) from None

"""Names a list of cards in plain words, such as "a 5 or 10" or "any card but a spade"."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from everyhand._base.wording import either
from everyhand._cards.scheme import RANKS, SUIT_NAMES, SUITS

_FACE = re.compile(rf"(?:(\d+|[TJQKA])([{SUITS}])|([^\W_]+)_([^\W_]+))((?::[a-z-]+)*)")
_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_NAMES = {"joker": "joker", "stone": "stone card"}
_NUMBERS = {2: "two", 3: "three"}
_SHORTEST_RUN = 4
_MOST_LISTED = 8


class _Face(NamedTuple):
    rank: str
    suit: str
    modifiers: tuple[str, ...]


class _Noun(NamedTuple):
    one: str
    several: str
    # A name takes no article.
    is_name: bool = False


class Phrases:
    """Words such as "a heart" stand for all the hearts `among` these cards, as they are listed."""

    def __init__(self, among: Iterable[str]) -> None:
        self._among = list(dict.fromkeys(among))
        self._faces = {card: face for card in self._among if (face := _face(card))}
        self._twins: dict[tuple[str, str], set[_Face]] = {}
        for face in self._faces.values():
            self._twins.setdefault(face[:2], set()).add(face)
        self._known: dict[tuple[object, ...], str] = {}

    def name(self, cards: Iterable[str], number: int = 1, *, is_new: bool = False) -> str:
        """Any `number` of these cards."""
        cards = tuple(dict.fromkeys(cards))
        if (key := (cards, number, is_new)) not in self._known:
            self._known[key] = self._name(cards, number, is_new)
        return self._known[key]

    def _name(self, cards: Sequence[str], number: int, is_new: bool) -> str:
        if len(cards) == 1 and number == 1 and not is_new and cards[0] in self._faces:
            return f"the {self._nouns(cards)[0].one}"
        named = _phrase(self._nouns(cards), number)
        if len(cards) == 1:
            return named
        every = "any card" if number == 1 else f"any {_NUMBERS[number]} cards"
        chosen = set(cards)
        if not (others := [card for card in self._among if card not in chosen]):
            return every
        excepting = f"{every} but {_phrase(self._nouns(others), 1)}"
        return min(named, excepting, key=len) if len(others) < len(cards) else named

    def _nouns(self, cards: Sequence[str]) -> list[_Noun]:
        ways = (list(self._cover(cards, sides)) for sides in ((0, 1), (1, 0), (0,), (1,), ()))
        return min(ways, key=lambda nouns: sum(len(noun.one) + 8 for noun in nouns))

    def _cover(self, cards: Sequence[str], sides: Sequence[int]) -> Iterator[_Noun]:
        """First whole ranks (side 0) and whole suits (side 1), and then what is left."""
        chosen, left = set(cards), dict.fromkeys(cards)
        for side in sides:
            for adjective in ("", "non-wild "):
                groups: dict[str, list[str]] = {}
                for card, face in self._faces.items():
                    if not (adjective and "wild" in face.modifiers):
                        groups.setdefault(face.suit if side else face.rank, []).append(card)
                whole = {
                    label: group
                    for label, group in groups.items()
                    if group[1:] and chosen.issuperset(group) and left.keys() & group
                }
                if whole:
                    noun = (_suits if side else _ranks)(list(whole))
                    yield _Noun(adjective + noun.one, adjective + noun.several)
                    for card in (card for group in whole.values() for card in group):
                        left.pop(card, None)
        yield from self._blocks([self._faces[card] for card in left if card in self._faces])
        yield from (_Noun(_NAMES[card], f"{_NAMES[card]}s") for card in left if card in _NAMES)
        if names := [card for card in left if card not in self._faces and card not in _NAMES]:
            if len(names) > _MOST_LISTED:
                names[_MOST_LISTED // 2 :] = [f"{len(names) - _MOST_LISTED // 2:,} others"]
            yield _Noun(either(names), f"of {either(names)}", is_name=True)

    def _blocks(self, faces: Sequence[_Face]) -> Iterator[_Noun]:
        suits: dict[tuple[str, str], dict[str, None]] = {}
        for face in faces:
            suits.setdefault((self._adjective(face, faces), face.rank), {})[face.suit] = None
        blocks: dict[tuple[str, str], list[str]] = {}
        for (adjective, rank), own in suits.items():
            names = either([_suit_name(suit) for suit in own])
            blocks.setdefault((adjective, names), []).append(rank)
        for (adjective, names), ranks in blocks.items():
            one, several, _ = _ranks(ranks)
            yield _Noun(f"{adjective}{one} of {names}", f"{adjective}{several} of {names}")

    def _adjective(self, face: _Face, chosen: Sequence[_Face]) -> str:
        """What tells a card from others of its rank and suit."""
        twins = self._twins[face[:2]]
        if len(twins) > 1 and twins.issubset(chosen):
            return ""
        if face.modifiers or len(twins) == 1:
            return "".join(f"{word} " for word in face.modifiers)
        return "non-wild " if all("wild" in t.modifiers for t in twins - {face}) else "plain "


def _face(card: str) -> _Face | None:
    if not (found := _FACE.fullmatch(card)):
        return None
    return _Face(found[1] or found[3], found[2] or found[4], tuple(found[5].split(":")[1:]))


def _phrase(nouns: Sequence[_Noun], number: int) -> str:
    if number > 1:
        return f"{_NUMBERS[number]} {' or '.join(noun.several for noun in nouns)}"
    return ", or ".join(noun.one if noun.is_name else _with_article(noun.one) for noun in nouns)


def _with_article(noun: str) -> str:
    return ("an " if re.match(r"(?i)[aeiou]|(8|11|18)\b", noun) else "a ") + noun


def _ranks(ranks: Sequence[str]) -> _Noun:
    def place(rank: str) -> float:
        if rank.isdigit():
            return int(rank)
        return RANKS.index(rank) + 2 if rank in _RANK_NAMES else float("nan")

    def named(word: Callable[[str], str]) -> str:
        names = []
        for _, run in groupby(enumerate(ranks), key=lambda pair: place(pair[1]) - pair[0]):
            own = [word(_RANK_NAMES.get(rank, rank)) for _, rank in run]
            names += own if len(own) < _SHORTEST_RUN else [f"{own[0]} to {own[-1]}"]
        return either(names)

    return _Noun(named(str), named("{}s".format))


def _suits(suits: Sequence[str]) -> _Noun:
    suits = sorted(suits, key=SUITS.find)
    names = either([_suit_name(suit) for suit in suits])
    if not SUIT_NAMES.keys() >= set(suits):
        return _Noun(f"card of {names}", f"cards of {names}")
    return _Noun(either([SUIT_NAMES[suit].removesuffix("s") for suit in suits]), names)


def _suit_name(suit: str) -> str:
    return SUIT_NAMES.get(suit, f"suit {suit}" if suit in tuple(SUITS) else suit)

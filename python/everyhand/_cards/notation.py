"""Reads cards in every form that people type them."""

import re
from collections.abc import Iterable, Iterator

from everyhand._base.errors import InputError, located, quoted
from everyhand._base.values import choose, is_list
from everyhand._cards.card import JOKER, MAX_CARDS, RANKS, STONE, SUITS, Card, check_size

EXAMPLES = "As, 10h, Kh:wild or As*3"

Cards = str | Iterable[str]

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    "deuce": "2",
    "10": "T",
    **{rank.lower(): rank for rank in RANKS},
}
_SUIT_WORDS = {"spade": "s", "heart": "h", "diamond": "d", "club": "c"}
_SUIT_SIGNS = dict(zip("♠♥♦♣♤♡♢♧❤", "shdcshdch", strict=True))
_SUITS = {
    **{f"{word}s": suit for word, suit in _SUIT_WORDS.items()},
    **_SUIT_WORDS,
    **_SUIT_SIGNS,
    **{suit: suit for suit in SUITS},
}
# Only the first two bear on rank or suit.
_ENHANCEMENTS = ["wild", "stone", "bonus", "mult", "glass", "steel", "gold", "lucky"]

_RANK = f"(?:10|[{RANKS.lower()}])"
_SUIT = f"[{SUITS}{''.join(_SUIT_SIGNS)}]"
_NAMED_SUIT = f"(?:(?:{'|'.join(_SUIT_WORDS)})s?|[{''.join(_SUIT_SIGNS)}])"
_ENHANCEMENT = r"(?: ?: ?(?P<enhancement>[a-z]+)(?: card\b)?)?"
_FORMS = [
    re.compile(form + _ENHANCEMENT, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<special>stone|joker)s?(?: cards?)?(?![a-wyz])",
        rf"(?P<rank>{'|'.join(_RANKS)})(?:[ _-]of[ _-]|[ _])(?P<suit>{_NAMED_SUIT})(?![a-wyz0-9])",
        rf"(?P<rank>{_RANK})_?(?P<suit>{_SUIT})",
        rf"(?P<suit>{_SUIT})_?(?P<rank>{_RANK})",
    )
]
_SUIT_FIRST = _FORMS[-1]
_COPIES_BEFORE = re.compile(r"([0-9]+) ?[x*\u00d7] ?", re.IGNORECASE)
# A count may touch the next card only where that starts with a letter of rank.
_COPIES_AFTER = re.compile(r" ?[x*\u00d7] ?([0-9]+)(?=$|[ tjqka])(?! [x*\u00d7])", re.IGNORECASE)
_TIMES = re.compile(r" ?[x*\u00d7]", re.IGNORECASE)
_INVISIBLE = [0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF]
# Unicode's own folding goes too far: it would turn a footnote mark into one more digit of a count.
_TIDIED = {
    **dict.fromkeys(_INVISIBLE),
    **{0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)},
    0xA0: ord(" "),
}


def read_cards(cards: Cards) -> list[Card]:
    """The cards in a text or a list of texts, with each copy on its own."""
    texts = cards if is_list(cards) else [cards]
    found: list[Card] = []
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"cards are text such as 'As Kh', not {quoted(text)}")
        for item in re.split(r"[,;\r\n]", tidy(text)):
            for card, copies in _scan(" ".join(item.split())):
                check_size(len(found) + copies)
                found += [card] * copies
    return found


def tidy(text: str) -> str:
    """Text without the invisible and full-width characters that copying brings along."""
    return text.translate(_TIDIED).strip()


def read_rank(text: str) -> str:
    if rank := _RANKS.get(tidy(text).lower()):
        return rank
    raise InputError(f"{quoted(text)} is not a rank; write 2 to 10, J, Q, K or A")


def read_suit(text: str) -> str:
    if suit := _SUITS.get(tidy(text).lower()):
        return suit
    raise InputError(f"{quoted(text)} is not a suit; write its name or one of {' '.join(SUITS)}")


def enhanced(card: Card, enhancement: str) -> Card:
    """The card with one of Balatro's enhancements."""
    kind = choose("enhancement", enhancement, {name: name for name in _ENHANCEMENTS})
    if kind == "stone":
        return STONE
    if kind != "wild" or card.wild or card == JOKER:
        return card
    if card == STONE:
        raise InputError("a stone has no rank, so it cannot be wild; write Kh:wild or stone")
    return Card(f"{card}:wild")


def _scan(item: str) -> Iterator[tuple[Card, int]]:
    """The cards of text that has no commas, and only single spaces."""
    position = 0
    touching: re.Match[str] | None = None
    while position < len(item):
        before = None if touching else _COPIES_BEFORE.match(item, position)
        start = before.end() if before else position
        match = next(filter(None, (form.match(item, start) for form in _FORMS)), None)
        # Cards that run together keep to one order, or "cats" would be two of them.
        if not match or (touching and (touching.re is _SUIT_FIRST) != (match.re is _SUIT_FIRST)):
            word = _word_at(item, min(start, len(item) - 1))
            raise InputError(f"{quoted(word)} is not a card; write {EXAMPLES}")
        after = _COPIES_AFTER.match(item, match.end())
        if (before and after) or (not after and _TIMES.match(item, match.end())):
            raise InputError(
                f"the copies in {quoted(item[position:])} are unclear; write them as As*2 Kh*3"
            )
        copies = before or after
        yield _card(match), _copies(copies[1]) if copies else 1
        position = (after or match).end()
        touching = None if item[position : position + 1] == " " else match
        position += touching is None


def _card(match: re.Match[str]) -> Card:
    parts = match.groupdict()
    special = parts.get("special")
    card = Card(special.lower() if special else read_rank(match["rank"]) + read_suit(match["suit"]))
    if not parts["enhancement"]:
        return card
    with located(match[0][:40]):
        return enhanced(card, parts["enhancement"])


def _copies(digits: str) -> int:
    if len(digits) > 18:
        raise InputError(f"{quoted(digits)} copies are too many; a deck holds {MAX_CARDS:,} cards")
    return int(digits)


def _word_at(item: str, position: int) -> str:
    """The word at a position, or the whole phrase if it reads like `Ace of Spadez`."""
    words = item[item.rfind(" ", 0, position) + 1 :].split(" ", 3)
    return " ".join(words[:3]) if [word.lower() for word in words[1:2]] == ["of"] else words[0]

"""Reads the text of a range as a list of weighted terms."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss
from everyhand._cards.card import Card
from everyhand._cards.notation import read_cards, tidy
from everyhand.holdem._cards import POSITIONS, check_distinct, read_holding
from everyhand.holdem._ranges.terms import Term, read_term
from everyhand.holdem._ranges.weights import Weight, bracketed, split_weight

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_SPACED_SIGN = re.compile(r" ?([-:@]) ?| (?=[+%])")


def read_terms(text: str) -> Iterator[tuple[Term, Weight | None]]:
    # A comma may separate the two cards of one hand, as in any list of cards.
    if len(cards := _cards(text)) == 2:
        yield _hand(text, cards), None
        return
    for section, outer in bracketed(tidy(text).translate(_DASHES)):
        for item in re.split(r"[,;\r\n]", section):
            words = _SPACED_SIGN.sub(lambda match: match[1] or "", " ".join(item.split())).split()
            for term, own in _terms(words):
                if own and outer:
                    raise InputError(
                        f"'{term.printed}' has a weight of its own inside brackets; give it one"
                    )
                yield term, own or outer


def _terms(words: Sequence[str]) -> Iterator[tuple[Term, Weight | None]]:
    """Words that are not terms alone, such as `Ah Kh`, must together make one hand."""
    loose: list[str] = []
    for before, word in pairwise(["", *words]):
        body, weight = split_weight(word)
        term = read_term(body)
        if term and before and body.endswith("%"):
            note = f"{body} adds hands of its own; as a weight, write {before}@{body[:-1]}"
            term = term._replace(notes=(*term.notes, note))
        if not term and len(cards := _cards(body)) == 2:
            term = _hand(body, cards)
        if not term:
            loose.append(body)
        if loose and (term or weight):
            yield _loose_hand(loose), None if term else weight
            loose = []
        if term:
            yield term, weight
    if loose:
        yield _loose_hand(loose), None


def _cards(text: str) -> list[Card]:
    """Nothing, if the text is not a list of cards."""
    try:
        return read_cards(text)
    except InputError:
        return []


def _loose_hand(words: Sequence[str]) -> Term:
    text = " ".join(words)
    if cards := _cards(text):
        return _hand(text, cards)
    if near_miss(text, ["random"]) or text.lower() in ("any", "any two", "all", "xx", "*"):
        raise InputError(f"{quoted(text)} is not a hand or a range; did you mean random?")
    raise InputError(
        f"{quoted(text)} is not a hand or a range; write AhKh, AKs, QQ+, 99-22, 15% or random"
    )


def _hand(text: str, cards: Sequence[Card]) -> Term:
    if len(cards) != 2 or not all(card in POSITIONS for card in cards):
        # This raises, and says what is wrong.
        read_holding(cards)
    if cards[0] == cards[1]:
        check_distinct({quoted(text): cards})
    low, high = sorted(POSITIONS[card] for card in cards)
    return Term("".join(cards), [(high, low)])

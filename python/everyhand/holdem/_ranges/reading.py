"""Reads the text of a range as a list of weighted terms."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss
from everyhand._cards.card import Card
from everyhand._cards.notation import tidy
from everyhand.holdem._cards import HOLDINGS, POSITIONS, check_distinct, read_holding, read_listed
from everyhand.holdem._ranges.terms import Term, read_term
from everyhand.holdem._ranges.weights import (
    Weight,
    bracketed,
    is_prefixed,
    split_prefix,
    split_weight,
)

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_SPACED_SIGN = re.compile(r" ?([-:@]) ?| (?=[+%])")


def read_terms(text: str) -> Iterator[tuple[Term, Weight | None]]:
    # A comma may separate the two cards of one hand, as in any list of cards.
    if len(cards := _cards(text)) == 2:
        yield _hand(text, cards), None
        return
    items = [
        (_words(item), outer)
        for section, outer in bracketed(tidy(text).translate(_DASHES))
        for item in re.split(r"[,;\r\n]", section)
    ]
    has_prefixes = any(is_prefixed(word) for words, _ in items for word in words)
    # A percentage in front holds until the next.
    standing: Weight | None = None
    for words, outer in items:
        for prefix, run in _runs(words, has_prefixes=has_prefixes):
            standing = prefix or standing
            for term, own in _terms(run):
                yield term, _only_weight(term, own, outer, standing)


def check_no_heading(terms: Sequence[Term]) -> None:
    """Push-or-fold charts start with the range's size, which as a term would add other hands."""
    if len(terms) < 2 or not (first := terms[0].printed).endswith("%"):
        return
    rest = {holding for term in terms[1:] for holding in term.holdings}
    is_size = abs(100 * len(rest) / len(HOLDINGS) - float(first[:-1])) < 1
    if is_size and not rest.issuperset(terms[0].holdings):
        raise InputError(
            f"{first} at the start reads two ways; if it only gives the size of the range, "
            "leave it out, and to add the best hands, put it last"
        )


def _words(item: str) -> list[str]:
    return _SPACED_SIGN.sub(lambda match: match[1] or "", " ".join(item.split())).split()


def _runs(words: Sequence[str], *, has_prefixes: bool) -> list[tuple[Weight | None, list[str]]]:
    """The words, divided before each that has a percentage in front."""
    runs: list[tuple[Weight | None, list[str]]] = [(None, [])]
    for word in words:
        prefix, rest = split_prefix(word, has_prefixes=has_prefixes)
        if prefix:
            runs.append((prefix, []))
        runs[-1][1].append(rest)
    return runs


def _only_weight(
    term: Term, own: Weight | None, outer: Weight | None, standing: Weight | None
) -> Weight | None:
    if own and outer:
        raise InputError(f"'{term.printed}' has a weight of its own inside brackets; give it one")
    if standing and (own or outer):
        raise InputError(
            f"'{term.printed}' has a weight of its own, but a percentage in front holds until "
            "the next; write all the weights in one way"
        )
    return own or outer or standing


def _terms(words: Sequence[str]) -> Iterator[tuple[Term, Weight | None]]:
    """Words that are not terms alone, such as `Ah Kh`, must together make one hand."""
    loose: list[str] = []
    for before, word in pairwise(["", *words]):
        body, weight = split_weight(word)
        term = read_term(body)
        if term and before and body.endswith("%") and not weight and not re.search("[:@]", before):
            raise InputError(
                f"{quoted(f'{before} {body}')} reads two ways; as a weight, write "
                f"{before}@{body[:-1]}, and to add the best hands, put a comma before {body}"
            )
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
        return read_listed(text)
    except InputError:
        return []


def _loose_hand(words: Sequence[str]) -> Term:
    text = " ".join(words)
    if cards := _cards(text):
        return _hand(text, cards)
    if near_miss(text, ["random"]) or text.lower() in ("any", "any two", "all", "*"):
        raise InputError(f"{quoted(text)} is not a hand or a range; did you mean random?")
    raise InputError(
        f"{quoted(text)} is not a hand or a range; "
        "terms look like AhKh, AKs, QQ+, 99-22, Kx+, 15% or random"
    )


def _hand(text: str, cards: Sequence[Card]) -> Term:
    if len(cards) != 2 or not all(card in POSITIONS for card in cards):
        # This raises, and says what is wrong.
        read_holding(cards)
    if cards[0] == cards[1]:
        check_distinct({quoted(text): cards})
    low, high = sorted(POSITIONS[card] for card in cards)
    return Term("".join(cards), [(high, low)])

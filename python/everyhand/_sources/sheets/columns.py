"""What a sheet's columns mean, and what their cells hold."""

import re
from collections.abc import Mapping

from everyhand._base.errors import InputError, quoted
from everyhand._cards.card import JOKER, STONE, Card
from everyhand._cards.notation import modified, read_cards
from everyhand._cards.scheme import USUAL

_ROLES = {
    **{role: role for role in ("card", "rank", "suit", "enhancement", "value")},
    **dict.fromkeys(("count", "qty", "quantity", "copies"), "count"),
}
_NOTHING = {"", "-", "\u2013", "\u2014", "none", "n/a", "na", "nan", "null"}
_UNENHANCED = {"base", "normal", "plain", "no"}
# Three zeros are left out: 1.000 is one in some countries and a thousand in others.
_COUNT = re.compile(r"\+?([0-9]{1,18})(?:[.,](?!000$)0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e\+?0*[0-9]", re.IGNORECASE)


def roles(header: list[str]) -> list[str | None]:
    """The role of each column, None where it has none. Empty if the row is not a header."""
    found = [_ROLES.get(name.lower().rstrip(":.*")) for name in header]
    value = None if "rank" in found or "card" in found else "rank"
    found = [value if role == "value" else role for role in found]
    if "suit" not in found:
        found = [None if role == "rank" else role for role in found]
    return found if "card" in found or "rank" in found else []


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def cards_in(cell: str) -> list[Card]:
    """The cards that a cell lists, or none if it holds anything else."""
    try:
        return read_cards(cell) if cell else []
    except InputError:
        return []


def read_count(cell: str) -> int:
    if match := _COUNT.fullmatch(cell):
        return int(match[1])
    if _SCIENTIFIC.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    raise InputError(f"the count {quoted(cell)} is unclear; write a whole number, 0 or more")


def row_cards(cells: Mapping[str, str]) -> list[Card]:
    """The cards that one row names, given its cells by role, before its count applies."""
    card, rank, suit, enhancement = (
        "" if is_blank(cell := cells.get(role, "")) else cell
        for role in ("card", "rank", "suit", "enhancement")
    )
    enhancement = "" if enhancement.lower() in _UNENHANCED else enhancement.lower()
    enhancement = enhancement.removeprefix("m_").removesuffix("card").strip()
    if rank or suit:
        cards = [_card_from_parts(card, rank, suit)]
    else:
        cards = read_cards(card or ("stone" if enhancement == "stone" else ""))
    if not cards and not card:
        raise InputError("the row names no card; add one, or delete the row")
    return [modified(card, enhancement) for card in cards] if enhancement else cards


def _card_from_parts(card: str, rank: str, suit: str) -> Card:
    """Beside a rank and a suit, the card column may hold the same card, or just a title."""
    listed = cards_in(card)
    for special in (JOKER, STONE):
        if (listed or cards_in(rank)) == [special]:
            return special
    if listed and not rank:
        rank = listed[0][0]
    elif not (rank := rank or card):
        raise InputError(f"the suit {quoted(suit)} has no rank beside it; add one")
    if not suit and not listed:
        raise InputError(f"the rank {quoted(rank)} has no suit beside it; add one")
    parts = USUAL.rank(re.sub(r"[.,]0$", "", rank)) + USUAL.suit(suit or listed[0][1])
    if listed and [other[:2] for other in listed] != [parts]:
        raise InputError(f"the card is {quoted(card)}, but its rank and suit say {parts}; fix one")
    return listed[0] if listed else Card(parts)

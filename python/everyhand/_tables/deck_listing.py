"""A deck's distinct cards, as rows and as people read them. `deck` and reports both show these."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import shorten

from everyhand._base.wording import counted
from everyhand._cards.card import JOKER, STONE, Card, printed
from everyhand._cards.job import Job
from everyhand._cards.notation import read_cards
from everyhand._cards.rules import DEFAULT_RULE_SET
from everyhand._cards.scheme import SUIT_NAMES, SUITS, USUAL, Scheme
from everyhand._tables.columns import Int32
from everyhand._tables.view import View

_LONGEST_DETAILS = 44


@dataclass(frozen=True, slots=True)
class DeckRow:
    """One distinct card. `rank` and `suit` are as printed, and None where the card lacks them.

    `details` lists its copies with their modifiers, tags and attributes, if they have any.
    `scheme` lists the deck's own ranks and suits, if it has any.
    """

    card: str
    rank: str | None
    suit: str | None
    count: Int32
    deck: str
    rules: str
    details: str | None
    scheme: str | None


def deck_rows(job: Job) -> list[DeckRow]:
    return [_row(job, list(copies)) for _, copies in groupby(job.pile)]


def _row(job: Job, copies: list[Card]) -> DeckRow:
    card, details = copies[0], printed(copies, in_full=True)
    return DeckRow(
        str(card),
        *card.labels,
        count=len(copies),
        deck=job.deck.name,
        rules=job.rules.text,
        details=None if details == printed(copies) else details,
        scheme=job.deck.scheme.text or None,
    )


def deck_views(rows: Sequence[DeckRow]) -> Iterator[View]:
    first = rows[0]
    scheme = Scheme.parse(first.scheme) if first.scheme else USUAL
    size = counted(sum(row.count for row in rows), "card")
    title = f"{first.deck}: {size}{_rules_in_full(first.rules)}"
    named = [row for row in rows if not (row.rank and row.suit) and row.card not in (JOKER, STONE)]
    if named and not any(row.rank and row.suit for row in rows):
        yield _list(title, rows, scheme)
        return
    yield _grid(title, [row for row in rows if row not in named], scheme)
    if named:
        yield _list("Named cards", named, scheme)


def _rules_in_full(text: str) -> str:
    """Not as brief as in other titles, since the printed deck can be read back as a file."""
    chosen = text.removeprefix(DEFAULT_RULE_SET).strip()
    return f" ({chosen})" if chosen else ""


def _grid(title: str, rows: Sequence[DeckRow], scheme: Scheme) -> View:
    high_to_low = scheme.ranks[::-1]
    copies = Counter({(r.rank, r.suit, r.card.endswith(":wild")): r.count for r in rows})
    lines = []
    for is_wild in (False, True):
        for suit in scheme.suits:
            if any(counts := [copies[rank, suit, is_wild] for rank in high_to_low]):
                name = SUIT_NAMES.get(suit, f"suit {suit}" if suit in tuple(SUITS) else suit)
                if is_wild:
                    name = f"wild {name}"
                lines.append(_line(name[0].upper() + name[1:], counts, sum(counts)))
    for row in rows:
        if row.rank is None:
            lines.append([f"{row.card.capitalize()}s", *[""] * len(high_to_low), f"{row.count:,}"])
    by_rank = [sum(row.count for row in rows if row.rank == rank) for rank in high_to_low]
    total = _line("Total", by_rank, sum(row.count for row in rows))
    return View(title, ["Suit", *high_to_low, "Total"], [*lines, total])


def _line(name: str, counts: Sequence[int], total: int) -> list[str]:
    return [name, *(f"{count:,}" if count else "." for count in [*counts, total])]


def _list(title: str, rows: Sequence[DeckRow], scheme: Scheme) -> View:
    columns = {
        "Card": [row.card.split(":rank=")[0].split(":suit=")[0] for row in rows],
        "Count": [f"{row.count:,}" for row in rows],
        "Rank": [row.rank or "" for row in rows],
        "Suit": [SUIT_NAMES.get(row.suit or "", row.suit or "") for row in rows],
        "Details": [_details(row, scheme) for row in rows],
    }
    shown = {header: cells for header, cells in columns.items() if any(cells)}
    return View(title, list(shown), list(zip(*shown.values(), strict=True)), left={0, 2, 3, 4})


def _details(row: DeckRow, scheme: Scheme) -> str:
    cards = read_cards(row.details or (), scheme=scheme)
    words = [f"#{tag}" for card in cards for tag in card.tags]
    words += [f"{key}={value}" for card in cards for key, value in card.attributes.items()]
    return shorten(" ".join(dict.fromkeys(words)), _LONGEST_DETAILS, placeholder=" ...")

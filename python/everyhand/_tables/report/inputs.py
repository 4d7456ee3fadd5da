"""What a table was asked, as its columns tell: the question, the cards and the rules."""

import json
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from everyhand._cards.card import printed_deck
from everyhand._cards.category import title
from everyhand._cards.deck import Deck
from everyhand._cards.job import Job
from everyhand._cards.naming import read_categories, read_deal, read_definitions
from everyhand._cards.notation import read_cards
from everyhand._cards.rules import Rules, read_order
from everyhand._tables.deck_listing import deck_rows, deck_views
from everyhand._tables.report.blocks import Block, Code, Facts, Paragraph
from everyhand._tables.view import View

if TYPE_CHECKING:
    from everyhand._tables.table import Table

_MOST_SHOWN = 6
_RULE_SETS = {
    "poker": "As usual",
    "balatro": "As usual, with Flush House and Flush Five above the rest",
    "short-deck": "For a short deck, with a flush above a full house",
}
_SWITCHES = {
    ("four_fingers", True): ("Four Fingers", "Flushes and straights need four cards"),
    ("shortcut", True): ("Shortcut", "A straight may skip single ranks"),
    ("smeared", True): ("Smeared", "Suits of one colour are one suit"),
    ("low_ace", True): ("Low ace", "The top rank may start a straight"),
    ("low_ace", False): ("No low ace", "The ace cannot start a straight"),
}


class Inputs(NamedTuple):
    """The columns that say what was asked. One that a table lacks is empty."""

    game: str
    deck: str
    cards: str
    held: str
    rules: str
    questions: str
    script: str
    pays: str
    build: str
    sees: str
    # Whether `cards` are only those that are left to draw.
    is_pile: bool = False

    @classmethod
    def of(cls, row: Any) -> "Inputs":
        texts: list[Any] = [_text(row, column) for column in cls._fields[:-1]]
        asked = cls(*texts)
        if cell(row, "pile") is not None:
            return asked._replace(cards=row.pile, held=row.hand, is_pile=bool(row.hand))
        # Elsewhere these two are the cards of a move or a hand.
        if cell(row, "deck_size") is None and not asked.game:
            asked = asked._replace(cards="", held="")
        # A game's own table shows its pays.
        return asked if asked.script else asked._replace(pays="")

    @property
    def name(self) -> str:
        return self.game or self.deck


def cell(row: Any, column: str) -> Any:
    """None if this kind of row has no such column, though a user's question may have the name."""
    return getattr(row, column) if column in row.__dataclass_fields__ else None


def _text(row: Any, column: str) -> str:
    value = cell(row, column)
    return value if isinstance(value, str) else ""


def jobs_of(table: "Table[Any]") -> list[Inputs]:
    return list(dict.fromkeys(map(Inputs.of, table)))


def subject(jobs: Sequence[Inputs]) -> str:
    if len({job.name for job in jobs}) != 1:
        return ""
    job = jobs[0]
    is_bare_name = job.deck.isalpha() and not job.script and "deck" not in job.deck.lower()
    return f"{job.deck} deck" if is_bare_name else job.name


def question_blocks(jobs: Sequence[Inputs], matched: Sequence[str]) -> Iterator[Block]:
    blocks = (block for job in jobs[:_MOST_SHOWN] for block in _asked(job))
    yield from dict.fromkeys(blocks)
    if matched:
        yield View("What the words matched", [], [], matched)


def _asked(job: Inputs) -> Iterator[Block]:
    rules = Rules(job.rules or None)
    if job.script:
        yield Code(job.script.strip("\n"))
    if job.sees:
        yield Paragraph(f"The player sees: {', '.join(json.loads(job.sees)) or 'no card'}.")
    categories = read_categories(rules.categories or ())
    groups = {
        "Questions": json.loads(job.questions or "{}").items(),
        "Categories, in the order tested": [(title(name), text) for name, text in categories],
        "Definitions": read_definitions(rules.define or ()),
        "Deal": read_deal(rules.deal or ()),
        "Condition": [("given", rules.given)] if rules.given else [],
        "Pays": [(title(name), pay) for name, pay in json.loads(job.pays or "{}").items()],
    }
    for name, pairs in groups.items():
        if pairs:
            yield Facts(name, tuple((key, str(value)) for key, value in pairs), is_code=True)
    if job.build:
        yield Paragraph(f"With {job.build}.")


def deck_blocks(jobs: Sequence[Inputs], known: Deck | None) -> Iterator[Block]:
    """A table may name its deck without listing the cards. Then the caller may know them."""
    decks: dict[str, set[str]] = {}
    first_cards: dict[str, str] = {}
    for job in filter(attrgetter("cards"), jobs):
        decks.setdefault(job.name, set()).add(job.cards)
        first_cards.setdefault(job.name, job.cards)
    if known and (not decks or len(decks.get(known.name, ())) > 1):
        yield from _deck(Deck(known.cards, name=known.name))
    else:
        for name in list(decks)[:_MOST_SHOWN]:
            yield from _deck(Deck(tuple(read_cards(first_cards[name])), name=name))
            if len(decks[name]) > 1:
                yield Paragraph(f"This is the first of {len(decks[name]):,} versions of the deck.")
    if len(decks) > _MOST_SHOWN:
        yield Paragraph(f"These are the first {_MOST_SHOWN} of {len(decks):,} decks.")
    hands = (_hand_text(job) for job in jobs[:_MOST_SHOWN] if job.held)
    yield from map(Paragraph, dict.fromkeys(hands))


def _hand_text(job: Inputs) -> str:
    if job.is_pile:
        return f"These are left to draw. The hand is {job.held}."
    return f"Of these, every draw has {job.held}."


def _deck(deck: Deck) -> Iterator[Block]:
    if not deck.cards:
        return
    yield from deck_views(deck_rows(Job.of(deck, None)))
    # A grid shows only faces.
    if any(card.full_text != card.short_text and card.rank_label for card in deck):
        yield Code(printed_deck(deck.cards, in_full=True))


def rule_blocks(jobs: Sequence[Inputs]) -> Iterator[Block]:
    blocks = (_rules(Rules(job.rules)) for job in jobs[:_MOST_SHOWN] if job.rules)
    yield from dict.fromkeys(blocks)


def _rules(rules: Rules) -> Facts:
    name = str(rules.rule_set)
    pairs = [("Poker hands, if used", f"{_RULE_SETS[name]} (rule set {name})")]
    pairs += [words for (field, on), words in _SWITCHES.items() if getattr(rules, field) is on]
    if order := read_order(rules.order or ()):
        pairs.append(("Ranked first", ", ".join(title(str(category)) for category in order)))
    return Facts("", (("Shuffle", "Every order of the cards is equally likely"), *pairs))

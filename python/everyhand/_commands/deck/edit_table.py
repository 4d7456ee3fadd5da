"""The table of `deck --improve`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from everyhand._base.wording import counted, percent, times
from everyhand._cards.card import PLAIN_CARDS, split_printed
from everyhand._cards.category import Category, title
from everyhand._cards.rules import brief_rules
from everyhand._cards.scheme import RANKS
from everyhand._tables.columns import Exact, Int32
from everyhand._tables.table import Table
from everyhand._tables.view import View

_VERBS = {"wild": "make wild", "stone": "make stone"}
_LINES_FOR_A_TIE = 2
_LONGEST_CARDS = 38
_MOST_LISTED = 8
_NAMED_QUESTION = re.compile(r"(\w+)=(?!=)")


@dataclass(frozen=True, slots=True)
class EditRow:
    """Equally good edits: `edit` done to any one of `cards`, which `becomes` any one of those.

    `contains` of the edited deck's `total` draws hit the target, `category`. `before` is the
    probability without the edit, and `ratio` is None where that is zero.
    """

    place: Int32
    edit: str
    cards: str
    becomes: str | None
    deck: str
    deck_seed: int | None
    rules: str
    draw: Int32
    category: str
    contains: Exact
    total: Exact
    before: float
    after: float
    ratio: float | None


class EditTable(Table[EditRow]):
    """The edits of one card, best first. Rows with equal odds share a place."""

    _kind = "edits"
    _row_type = EditRow

    def _views(self) -> Iterator[View]:
        questions = groupby(self, key=lambda r: (r.deck, r.deck_seed, r.rules, r.draw, r.category))
        return (_view(list(rows)) for _, rows in questions)


def _view(rows: Sequence[EditRow]) -> View:
    first = rows[0]
    ties = groupby(rows, key=lambda row: (row.place, row.edit))
    seed = "" if first.deck_seed is None else f", seed {first.deck_seed}"
    remarks = [] if first.after > first.before else ["No edit of one card raises these odds."]
    name = re.sub(r"^(\w+)\+$", r"\1", first.category)
    is_usual = name in map(str, Category)
    named = _NAMED_QUESTION.match(name)
    aim = f"contain {title(name)}" if is_usual else f"pass {named[1] if named else name}"
    aim += " or better" * (name != first.category)
    return View(
        title=f"{first.deck}{seed}: {percent(first.before)} of draws of "
        f"{counted(first.draw, 'card')} {aim} ({brief_rules(first.rules)})",
        headers=["Place", "Edit", "Any one of", "Contains" if is_usual else "Chance", "Change"],
        rows=[line for _, tie in ties for line in _lines(list(tie))],
        remarks=remarks,
        left=(1, 2, 4),
    )


def _lines(tie: Sequence[EditRow]) -> Iterator[list[str]]:
    from textwrap import wrap

    first = tie[0]
    shown = tie if len(tie) <= _LINES_FOR_A_TIE + 1 else tie[:_LINES_FOR_A_TIE]
    texts = [
        _named(row.cards) + (f" into {_named(row.becomes)}" if row.becomes else "") for row in shown
    ]
    if rest := sum(
        len(split_printed(r.cards)) * len(split_printed(r.becomes or "-"))
        for r in tie[len(shown) :]
    ):
        texts.append(f"or {rest:,} more, as good")
    head, *tail = (
        line
        for text in texts
        for line in wrap(text, _LONGEST_CARDS, subsequent_indent="  ", break_on_hyphens=False)
    )
    odds = [percent(first.contains, first.total), times(first.ratio, first.after)]
    yield [str(first.place), _VERBS.get(first.edit, first.edit), head, *odds]
    yield from (["", "", line, "", ""] for line in tail)


def _named(cards: str) -> str:
    """A list of cards as briefly as it goes: `2-9/A of h/d`."""
    plain = [card for card in split_printed(cards) if len(card) == 2 and card in PLAIN_CARDS]
    ranks_by_suits: dict[str, str] = {}
    for rank, alike in groupby(plain, key=lambda card: card[0]):
        suits = "/".join(card[1] for card in alike)
        ranks_by_suits[suits] = ranks_by_suits.get(suits, "") + rank
    blocks = [f"{_runs(ranks)} of {suits}" for suits, ranks in ranks_by_suits.items()]
    others = [card for card in split_printed(cards) if card not in plain]
    if len(others) > _MOST_LISTED:
        shown = _MOST_LISTED // 2
        return f"{', '.join(blocks + others[:shown])} or {len(others) - shown:,} more"
    brief = ", ".join(blocks + others)
    return brief if len(brief) <= len(cards) + 1 else cards


def _runs(ranks: str) -> str:
    runs = "".join(rank if rank in ranks else " " for rank in RANKS).split()
    return "/".join(
        re.sub(r"(.).+(.)", r"\1-\2", run) if run[2:] else "/".join(run) for run in runs
    )

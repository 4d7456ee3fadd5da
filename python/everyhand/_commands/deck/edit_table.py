"""The table of `deck --improve`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from everyhand._base.wording import counted, percent, times
from everyhand._cards.card import split_printed
from everyhand._cards.category import Category, title
from everyhand._cards.rules import rules_in_title
from everyhand._cards.scheme import RANKS, SUIT_NAMES
from everyhand._commands.deck.actions import edit_action
from everyhand._commands.deck.phrases import Phrases
from everyhand._commands.deck.tarots import TAROTS
from everyhand._tables.columns import Exact, Int32
from everyhand._tables.table import RankedTable
from everyhand._tables.view import View

_LINES_FOR_A_TIE = 2
# What 80 columns leave for the action, without and with a Tarot's name.
_ACTION_WIDTH = 52
_TAROT_ACTION_WIDTH = 40
_NAMED_QUESTION = re.compile(r"(\w+)=(?!=)")
_SEARCHED = (
    "Best found: that Tarot has too many uses to try them all. The odds are exact, but a better "
    "use may exist; --hand narrows the choice."
)


@dataclass(frozen=True, slots=True)
class EditRow:
    """Equally good edits: `edit` done to any one of `cards`, which `becomes` any one of those.

    Where `edit` is a Tarot, it is used on all of `cards`, and `becomes` has what each turns into.
    `ties` is then the number of rows as good, listed or not, and `exhaustive` is False if only some
    uses were tried. `action` says what to do in words, and `hand` which cards could be taken.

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
    action: str
    hand: str | None
    ties: int | None
    exhaustive: bool


def _add_tarots(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
    def action(kind: str, cards: str, becomes: str | None) -> str:
        own, into = split_printed(cards), split_printed(becomes or "")
        # The file does not have the deck, so a whole rank or suit is that of the standard one.
        among = Phrases([*(rank + suit for rank in RANKS for suit in SUIT_NAMES), *own, *into])
        return edit_action(kind, own, into, among, among)

    actions = list(map(action, columns["edit"], columns["cards"], columns["becomes"]))
    constants = {"hand": None, "ties": None, "exhaustive": True}
    return columns | {"action": actions} | {k: [v] * len(actions) for k, v in constants.items()}


class EditTable(RankedTable[EditRow]):
    """The edits of one card or the uses of Tarots, best first. Equal odds share a place."""

    _kind = "edits"
    _row_type = EditRow
    _upgrades = (_add_tarots,)

    def _views(self) -> Iterator[View]:
        def question(r: EditRow) -> tuple[object, ...]:
            return r.deck, r.deck_seed, r.rules, r.draw, r.category, r.hand, r.edit in TAROTS

        return (_view(list(rows)) for _, rows in groupby(self, key=question))


def _view(rows: Sequence[EditRow]) -> View:
    first = rows[0]
    is_tarot, is_exhaustive = first.edit in TAROTS, all(row.exhaustive for row in rows)
    ties = groupby(rows, key=lambda row: (row.place, row.edit))
    seed = "" if first.deck_seed is None else f", seed {first.deck_seed}"
    remarks = [f"Only the cards in hand are changed: {first.hand}."] if first.hand else []
    if first.after <= first.before:
        tried = "use of a Tarot" if is_tarot else "edit of one card"
        remarks.append(f"No {tried}{'' if is_exhaustive else ' that was tried'} raises these odds.")
    aim, odds = _aim_and_header(first.category)
    labels = ["Place", "Tarot"] if is_tarot else ["Place"]
    return View(
        title=f"{first.deck}{seed}: {percent(first.before)} of draws of "
        f"{counted(first.draw, 'card')} {aim}{rules_in_title(first.rules)}",
        headers=[*labels, "What to do", odds, "Change"],
        rows=[line for _, tie in ties for line in _lines(list(tie))],
        remarks=remarks if is_exhaustive else [*remarks, _SEARCHED],
        left=(1, 2, 4) if is_tarot else (1, 3),
    )


def _aim_and_header(target: str) -> tuple[str, str]:
    """What the draws are to do, as in "contain Flush", and the header of their odds."""
    name = re.sub(r"^(\w+)\+$", r"\1", target)
    or_better = "" if name == target else " or better"
    if name in map(str, Category):
        return f"contain {title(name)}{or_better}", "Contains"
    named = _NAMED_QUESTION.match(name)
    return f"pass {named[1] if named else name}{or_better}", "Chance"


def _alternatives(tie: Sequence[EditRow]) -> list[str]:
    """The first few edits of a tie in words, and how many more there are."""
    first, is_tarot = tie[0], tie[0].edit in TAROTS
    shown = tie if len(tie) <= _LINES_FOR_A_TIE + 1 else tie[: 1 if is_tarot else _LINES_FOR_A_TIE]
    if is_tarot:
        rest = sum({row.total: row.ties or 1 for row in tie}.values()) - len(shown)
    else:
        rest = sum(map(_ways, tie[len(shown) :]))
    texts = [first.action if first.exhaustive else f"{first.action} (best found)"]
    texts += [f"or {row.action[:1].lower()}{row.action[1:]}" for row in shown[1:]]
    if rest:
        texts.append(f"or {rest:,} other ways, as good")
    return texts


def _ways(row: EditRow) -> int:
    """Changing a card into itself is no edit."""
    cards, becomes = split_printed(row.cards), split_printed(row.becomes or "-")
    return len(cards) * len(becomes) - len(set(cards) & set(becomes))


def _lines(tie: Sequence[EditRow]) -> Iterator[list[str]]:
    from textwrap import wrap

    first, tarot = tie[0], TAROTS.get(tie[0].edit)
    width = _TAROT_ACTION_WIDTH if tarot else _ACTION_WIDTH
    head, *tail = (
        line
        for text in _alternatives(tie)
        for line in wrap(text, width, subsequent_indent="  ", break_on_hyphens=False)
    )
    labels = [str(first.place), *([tarot.title] if tarot else [])]
    yield [*labels, head, percent(first.contains, first.total), times(first.ratio, first.after)]
    yield from ([*[""] * len(labels), line, "", ""] for line in tail)

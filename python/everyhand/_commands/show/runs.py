"""Tells apart the runs of a sweep whose file was edited in between.

Such runs share a folder, and may share their `varied` column. Only the other columns differ.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from everyhand._base.values import plain_name
from everyhand._base.wording import as_json
from everyhand._cards.card import split_printed
from everyhand._cards.deck import Deck
from everyhand._commands.odds.rows import OddsRow
from everyhand._commands.show.varied import RUN_KEYS, setting_of, values_of
from everyhand._sources.options import RULE_FIELDS

_DECK_KEYS = (
    "deck",
    "ranks",
    "suits",
    "debuffs",
    "copies",
    "remove",
    "add",
    "name",
    "card-data",
    "vary",
)
# The varied keys that explain a difference in each column.
_CAUSES = {
    "deck": _DECK_KEYS,
    "held": ("hold",),
    "rules": ("deck", "ranks", "suits", "debuffs", "categories", *RULE_FIELDS),
    "questions": ("deck", "question", "questions"),
}


class Pool(NamedTuple):
    """What jobs must share to be averaged. Those from no sweep share the defaults."""

    setting: str = "{}"
    deck: str = ""
    held: str = ""
    rules: str = ""
    questions: str = ""
    # As `without_seed` gives them.
    cards: str = ""


def without_seed(cards: str, seed: int | None) -> str:
    """The same for the erratic decks of all seeds, if they were edited alike."""
    if seed is None or not cards:
        return cards
    dealt = Counter(card.short_text for card in Deck.load("erratic", seed=seed).cards)
    found: Counter[str] = Counter()
    for entry in split_printed(cards):
        card, star, copies = entry.rpartition("*")
        if star and copies.isdigit():
            found[card] += int(copies)
        else:
            found[entry] += 1
    # Few cards are edited, so most have their copies in the shoe as they were dealt.
    [(shoe, _)] = Counter(found[card] // copies for card, copies in dealt.items()).most_common(1)
    edits = ((card, found[card] - shoe * dealt[card]) for card in {*found, *dealt})
    return repr((shoe, sorted(edit for edit in edits if edit[1])))


def differences(pools: Iterable[Pool]) -> dict[Pool, dict[str, str]]:
    """For each pool, the columns that differ for no reason that the sweep varied."""
    found: dict[Pool, dict[str, str]] = {pool: {} for pool in pools}
    values = {pool: values_of(pool.setting) for pool in found}

    def causes(pool: Pool, keys: Collection[str]) -> str:
        plain = set(map(plain_name, keys))
        return json.dumps({k: v for k, v in values[pool].items() if plain_name(k) in plain})

    for column, keys in _CAUSES.items():
        pairs = {(causes(pool, keys), getattr(pool, column)) for pool in found}
        if len(pairs) > len({cause for cause, _ in pairs}):
            for pool in found:
                if pool.deck:
                    found[pool][RUN_KEYS[column]] = getattr(pool, column)
    # A deck may keep its label though its cards change.
    versions: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for pool in found:
        known = versions[causes(pool, _DECK_KEYS), pool.deck]
        known.setdefault(pool.cards, len(known) + 1)
    for pool in found:
        known = versions[causes(pool, _DECK_KEYS), pool.deck]
        if len(known) > 1:
            found[pool][RUN_KEYS["cards"]] = str(known[pool.cards])
    return found


def extended(varied: str | None, more: dict[str, str]) -> str | None:
    return as_json(values_of(varied) | more) if more else varied


def told_apart(rows: Sequence[OddsRow]) -> list[str | None]:
    """The `varied` column of these rows, with whatever else sets their runs apart."""
    pools = list(map(_pool_of, rows))
    more = differences(pools)
    return [extended(row.varied, more[pool]) for row, pool in zip(rows, pools, strict=True)]


def _pool_of(row: OddsRow) -> Pool:
    if row.varied is None:
        return Pool()
    questions = "; ".join(json.loads(row.questions).values())
    cards = without_seed(row.cards, row.deck_seed)
    return Pool(setting_of(row.varied), row.deck, row.held, row.rules, questions, cards)

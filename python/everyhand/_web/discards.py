"""Discard advice, and random hands to try it on."""

import random
from dataclasses import replace

from everyhand import Card, Deck
from everyhand._base.values import choose, switch, whole_number
from everyhand._base.work import Progress, Run
from everyhand._cards.category import category_named
from everyhand._cards.job import Job
from everyhand._cards.notation import read_cards
from everyhand._commands.discard.api import advise
from everyhand._commands.discard.options import DiscardOptions
from everyhand._commands.discard.outcomes import chances, stronger_in_hand
from everyhand._commands.discard.position import BOSSES, MAX_DISCARDS, MAX_HAND, DiscardPosition
from everyhand._commands.discard.request import Request
from everyhand._commands.discard.rows import DiscardRow
from everyhand._commands.discard.view import chance_text, interval_text, target_title, verdict_text
from everyhand._sources.loaded import Loaded
from everyhand._web.decks import DECK_KEYS, deck_of, number
from everyhand._web.protocol import Fields, Route

# Lower than the command's default, to keep the page responsive. Larger searches are estimated.
_BUDGET = 2
_CHOICES = 5
_ROUND_KEYS = ("hand", "spent", "discards", "refill", "boss", "forced", "modded", "target")


def routes() -> list[Route]:
    return [
        Route("/discard", _advice, (*DECK_KEYS, *_ROUND_KEYS, "hand-size", "or-made")),
        Route("/deal", _dealt, (*DECK_KEYS, "hand-size")),
        Route("/round", _read, _ROUND_KEYS),
    ]


def _advice(fields: Fields, progress: Progress) -> object:
    """The best choices for the target, or without a target the best choice for each one.

    Without a hand, the odds before the deal. With `or-made`, a stronger category that the hand
    already makes replaces the target.
    """
    deck = deck_of(fields).remove(fields.get("spent", ()))
    hand, refill, target = read_cards(fields.get("hand", ())), _refill(fields), fields.get("target")
    size = (refill and max(refill, len(hand))) if hand else _deal_size(fields, deck)
    position = replace(
        DiscardPosition.of(Loaded(deck), hand or None, size), is_modded=_is_modded(fields)
    )
    made = _stronger(position.job, target) if hand and target is not None else None
    question = DiscardOptions.of(
        made if made and switch("or-made", fields.get("or-made", False)) else target,
        _discards_left(fields),
        top=_CHOICES if "target" in fields else 1,
        budget=_BUDGET,
        seed=0,
    )
    if hand:
        position = position.under(_boss(fields), _forced(fields))
    table = advise(Request.of(position, question), Run.of(None, progress=progress))
    return {"rows": list(map(_choice, table)), "made": made and [made, target_title(made)]}


def _stronger(job: Job, target: object) -> str | None:
    """The best category that the hand makes, where `discard` would note that it beats `target`."""
    wanted = category_named(target)
    if wanted not in job.rules.order or not stronger_in_hand(job, [[wanted]]):
        return None
    return str(min(chances(job, 0), key=job.rules.order.index))


def _choice(row: DiscardRow) -> object:
    return {
        "target": row.target,
        "title": target_title(row.target),
        "discard": read_cards(row.discard),
        "probability": row.probability,
        "exact": row.exact,
        "chance": chance_text(row),
        "interval": interval_text(row),
        "verdict": verdict_text(row),
    }


def _dealt(fields: Fields, _progress: Progress) -> object:
    deck = deck_of(fields)
    return {"hand": random.sample(deck.cards, _deal_size(fields, deck) or 0)}


def _deal_size(fields: Fields, deck: Deck) -> int | None:
    size = whole_number("hand-size", number(fields.get("hand-size", 8)), 1, MAX_HAND)
    return min(size, len(deck)) or None


def _read(fields: Fields, _progress: Progress) -> object:
    """Parses the round in a link, which may use any card notation."""
    return {
        **{key: read_cards(fields.get(key, ())) for key in ("hand", "spent")},
        "discards": _discards_left(fields),
        **({"refill": _refill(fields)} if "refill" in fields else {}),
        **({"boss": _boss(fields)} if "boss" in fields else {}),
        **({"forced": _forced(fields)} if "forced" in fields else {}),
        **({"modded": True} if _is_modded(fields) else {}),
        "target": str(category_named(fields["target"])) if "target" in fields else None,
    }


def _boss(fields: Fields) -> str | None:
    if "boss" not in fields:
        return None
    return choose("boss", fields["boss"], {key: key for key in BOSSES.values()})


def _forced(fields: Fields) -> Card | None:
    return next(iter(read_cards(fields.get("forced", ()))), None)


def _is_modded(fields: Fields) -> bool:
    """A link has only text."""
    return fields.get("modded") in (True, "true")


def _refill(fields: Fields) -> int | None:
    """The size that a short hand grows to at the first discard."""
    if "refill" not in fields:
        return None
    return whole_number("refill", number(fields["refill"]), 1, MAX_HAND)


def _discards_left(fields: Fields) -> int:
    return whole_number("discards", number(fields.get("discards", 1)), 0, MAX_DISCARDS)

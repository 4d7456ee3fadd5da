"""The odds of typed questions, and draws that show what they mean."""

import json
import re
from itertools import groupby, zip_longest
from typing import Any

from everyhand import Card, Deck, EstimateTable, InputError, OddsTable, odds
from everyhand._base.intervals import estimate_cells
from everyhand._base.notes import matched_words
from everyhand._base.values import Numbers, plain_name, whole_number
from everyhand._base.work import Progress
from everyhand._cards.card import split_printed
from everyhand._cards.category import Category, title
from everyhand._cards.deck import take
from everyhand._cards.naming import items_of, read_deal
from everyhand._cards.notation import read_cards
from everyhand._commands.odds.estimates import EstimateRow, estimated_mean
from everyhand._commands.odds.rows import (
    Answer,
    OddsRow,
    WithAnswers,
    answer_types,
    by_job,
    yes_count,
)
from everyhand._commands.odds.view import Summary, answer_text, labels
from everyhand._web.counts import figure
from everyhand._web.decks import any_deck_of, draw_of, number
from everyhand._web.downloads import table_file
from everyhand._web.faces import face
from everyhand._web.protocol import Fields, Reply
from everyhand._web.wording import notes_for_page

MOST_ROWS = 300
_SAMPLES = 3
# The chart of a yes-or-no question goes this many cards either side of the draw.
_DRAWS_AROUND = 3
_KINDS = {bool: "test", int: "number", float: "number", str: "text"}
_UNNAMED = re.compile(r"^value(_[0-9]+)?$")
_CATEGORIES = set(map(str, Category))


def _asked(
    deck: Deck, fields: Fields, draw: Numbers | None, progress: Progress, examples: int = 0
) -> OddsTable | EstimateTable:
    """The page never refuses what it can estimate."""
    questions: list[Any] = items_of(fields.get("question", ""))
    return odds(
        *questions,
        deck=deck,
        draw=draw,
        hold=fields.get("hold"),
        seed=number(fields.get("seed", 0)),
        progress=progress,
        estimate=True,
        examples=examples,
    )


def distribution(fields: Fields, progress: Progress) -> object:
    table = _asked(any_deck_of(fields), fields, draw_of(fields), progress)
    first = next(iter(table))
    figures = _exact(list(table)) if isinstance(table, OddsTable) else _estimated(list(table))
    return {
        "labels": [_UNNAMED.sub(r"answer\1", label) for label in labels(first)[0]],
        "kinds": [_KINDS[each] for each in answer_types(first)],
        "draw": first.draw,
        "outcomes": len(table),
        **figures,
        "matched": matched_words(table.notes),
        "notes": notes_for_page(table.notes),
    }


def _exact(outcomes: list[OddsRow]) -> dict[str, object]:
    total, types = outcomes[0].total, answer_types(outcomes[0])
    summary = Summary.of(outcomes) if types in ([int], [float]) else None
    rows = []
    for at, row in enumerate(outcomes[:MOST_ROWS]):
        at_least, at_most = summary.tails(at) if summary else (None, None)
        tails = {"at_least": at_least, "at_most": at_most}
        rows.append({**_answers(row), **figure(row.count, total), **tails})
    return {
        "exact": True,
        "total": total,
        "rows": rows,
        "yes": figure(yes_count(outcomes), total) if types == [bool] else None,
        "mean": summary and summary.mean,
        "deviation": summary and summary.deviation,
    }


def _estimated(outcomes: list[EstimateRow]) -> dict[str, object]:
    rows = []
    for row in outcomes[:MOST_ROWS]:
        percent, interval = estimate_cells(row.probability, row.low, row.high)
        chance = {"probability": row.probability, "percent": percent, "interval": interval}
        rows.append({**_answers(row), **chance})
    return {
        "exact": False,
        "total": outcomes[0].trials,
        "rows": rows,
        "yes": rows[-1] if answer_types(outcomes[0]) == [bool] else None,
        "mean": estimated_mean(outcomes),
    }


def _answers(row: WithAnswers) -> dict[str, object]:
    values = [answer for _, answer in row._answers]
    return {"values": values, "answers": list(map(_text, values))}


def _text(answer: Answer) -> str:
    return title(str(answer)) if answer in _CATEGORIES else answer_text(answer)


def by_draw(fields: Fields, progress: Progress) -> object:
    """How often the first question holds, for the draw sizes near the one asked for."""
    deck, draw = any_deck_of(fields), draw_of(fields)
    pile = len(deck) - len(read_cards(fields.get("hold", ()), deck.cards))
    near = draw and range(max(1, draw - _DRAWS_AROUND), min(draw + _DRAWS_AROUND, pile) + 1)
    table = _asked(deck, fields, near, progress)
    if not isinstance(table, OddsTable):
        raise InputError("the nearby draws are too costly to count; ask about one at a time")
    return [{"draw": job[0].draw, **figure(yes_count(job), job[0].total)} for job in by_job(table)]


def samples(fields: Fields, progress: Progress) -> object:
    """Random draws of one row. Each is a list of parts: any held cards, then those of the deal."""
    deck = any_deck_of(fields)
    table = _asked(deck, fields, draw_of(fields), progress, _SAMPLES)
    rows: list[WithAnswers] = list(table)
    if isinstance(table, OddsTable):
        row = rows[whole_number("row", fields.get("row", 0), 0, len(rows) - 1)]
    # With other random deals, an estimate may have other rows.
    elif same := [row for row in rows if _answers(row)["answers"] == fields.get("answers")]:
        [row, *_] = same
    else:
        return []
    names = [name for name, _ in read_deal(deck.rules.deal or ())]
    if row.held:
        names.insert(0, "held")
    asked = plain_name(str([fields.get(key) for key in ("question", "given", "define")]))

    def part(printed: list[Card], name: str | None) -> object:
        # The deck's own cards have the tags and columns.
        cards = take(deck.cards, printed, "hold")[0][::-1]
        details = [_details(card, asked) for card in cards]
        return {"name": name, "cards": list(map(face, cards)), "details": details}

    def parts(draw: str) -> list[object]:
        runs = groupby(split_printed(draw), lambda entry: entry in ("+", "|"))
        found = (read_cards(list(run), deck.cards) for is_sign, run in runs if not is_sign)
        return [part(cards, name) for cards, name in zip_longest(found, names)]

    return list(map(parts, json.loads(row.examples or "[]")))


def _details(card: Card, asked: str) -> list[str]:
    """What its face does not show: its modifiers, and the tags and columns that are asked about."""
    return [
        *(word.replace("-", " ") for word in card.modifiers if word not in ("wild", "stone")),
        *(tag for tag in card.tags if plain_name(tag) in asked),
        *(f"{key} {cell}" for key, cell in card.attributes.items() if plain_name(key) in asked),
    ]


def odds_file(fields: Fields, progress: Progress) -> Reply:
    table = _asked(any_deck_of(fields), fields, draw_of(fields), progress)
    return table_file(table, fields.get("format", "csv"))

"""The best edits of a deck, each with what the page needs to make it."""

from dataclasses import replace
from itertools import groupby

import everyhand
from everyhand import Deck
from everyhand._base.notes import matched_words
from everyhand._base.wording import percent, times
from everyhand._base.work import Progress
from everyhand._cards.card import STONE, split_printed, with_modifier
from everyhand._cards.deck import take
from everyhand._cards.notation import read_cards
from everyhand._commands.deck.edit_table import EditRow
from everyhand._commands.deck.tarots import TAROTS
from everyhand._web.decks import any_deck_of, draw_of, edits_between, unedited_deck
from everyhand._web.protocol import Fields
from everyhand._web.wording import notes_for_page

_ROWS_FOR_A_TIE = 2


def best_edits(fields: Fields, progress: Progress) -> object:
    """The best of each kind of edit, or of each Tarot."""
    source, deck = unedited_deck(fields), any_deck_of(fields)
    table = everyhand.deck(
        deck,
        improve=fields.get("improve", ""),
        tarot=fields.get("tarot"),
        draw=draw_of(fields),
        top=1,
        progress=progress,
    )
    most = 1 if "tarot" in fields else _ROWS_FOR_A_TIE
    ties = (list(tie) for _, tie in groupby(table, lambda row: (row.place, row.edit)))
    rows = [
        {
            "tarot": TAROTS[row.edit].title if row.edit in TAROTS else None,
            "action": row.action,
            "others": len(tie) > most and row is tie[most - 1],
            "percent": percent(row.contains, row.total),
            "change": times(row.ratio, row.after).replace("x", "\N{MULTIPLICATION SIGN}"),
            "gain": row.after - row.before,
            "edits": edits_between(source, _after(deck, row)) if row.cards else None,
        }
        for tie in ties
        for row in tie[:most]
    ]
    remarks = [remark for view in table._views() for remark in view.remarks]
    return {
        "before": next((percent(row.before) for row in table), None),
        "rows": rows,
        "notes": [*matched_words(table.notes), *notes_for_page([*remarks, *table.notes])],
    }


def _after(deck: Deck, row: EditRow) -> Deck:
    """The deck once the edit is made, on the first of the cards that it may take."""
    named = slice(None if row.edit in TAROTS else 1)
    cards, new = (
        read_cards(split_printed(text or "")[named], deck.cards)
        for text in (row.cards, row.becomes)
    )
    if row.edit == "add":
        return deck.add(cards)
    taken, _ = take(deck.cards, cards, "remove")
    if row.edit in ("wild", "stone"):
        new = [STONE if row.edit == "stone" else with_modifier(taken[0], "wild")]
    # Added first, so that a new card gets the details of a copy that goes.
    return replace(deck, cards=take(deck.add(new).cards, taken, "remove")[1])

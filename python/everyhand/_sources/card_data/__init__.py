"""Gives named cards their columns, from a file that describes many cards.

`files` finds each card's record in a JSON file or a sheet, with the help of an `index`, which
`cache` keeps for large files. `columns` picks what a deck should hold of a record.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from everyhand._base.errors import Fix, InputError, MissingCardError, quoted
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import plain_name
from everyhand._base.wording import counted, some
from everyhand._cards.card import Card, changed, merged_tags
from everyhand._cards.deck import Deck
from everyhand._sources.card_data.columns import Described, LeftOut, described, lands_without_mana
from everyhand._sources.card_data.files import index_of, records_at
from everyhand._sources.card_data.index import Entry, Index


def with_card_data(deck: Deck, path: Path, *, needs_all: bool = True) -> Deck:
    """The deck with the file's columns. What a card says of itself already stays."""
    names = list(dict.fromkeys(card.name for card in deck if card.name))
    if needs_all and not names:
        raise InputError(
            f"card data is looked up by name, but the cards of {quoted(deck.name)} have none",
            Fix("give a list of names with {}", "deck", "FILE"),
            Fix("leave out {}", "card-data"),
        )
    index = index_of(path)
    entries = {name: entry for name in names if (entry := index.find(name))}
    if needs_all and len(entries) < len(names):
        raise _lacking([name for name in names if name not in entries], index, path)
    places = {name: index.places(entry) for name, entry in entries.items()}
    found, left_out = described(records_at(places, path))
    headings = {plain_name(key): key for card in deck for key in card.attributes}
    completed = {
        text: _completed(card, entries[card.name], found[card.name], headings)
        for text, card in {card.full_text: card for card in deck}.items()
        if card.name in entries
    }
    cards = tuple(completed.get(card.full_text, card) for card in deck)
    notes = _notes(found, entries, left_out, path) if needs_all else []
    return replace(deck, cards=cards, notes=tuple(dict.fromkeys([*deck.notes, *notes])))


def _completed(card: Card, entry: Entry, data: Described, headings: Mapping[str, str]) -> Card:
    """`headings` has the deck's own spellings. A card that is listed by its id gets its name."""
    cells = {headings.get(plain_name(key), key): cell for key, cell in data.cells.items()}
    return changed(
        card,
        name=entry.name if entry.is_by_id else card.name,
        tags=merged_tags(card.tags, data.tags),
        attributes=tuple((cells | dict(card.attributes)).items()),
    )


def _lacking(names: list[str], index: Index, path: Path) -> InputError:
    first, *others = names
    problem = f"{path} has no card {quoted(first)}"
    if others:
        problem += f" (nor {some(map(quoted, others), 3)})"
    if guess := index.nearest(first):
        return MissingCardError(f"{problem}; did you mean {guess}?")
    return MissingCardError(problem, "check the list", "get a newer file")


def _notes(
    found: Mapping[str, Described], entries: Mapping[str, Entry], left_out: LeftOut, path: Path
) -> list[Note]:
    kept = list(dict.fromkeys(key for data in found.values() for key in data.cells))
    reading = f"{path.name}: gave {counted(len(found), 'name')} the columns {some(kept, 20)}"
    if not kept:
        reading = f"{path.name}: gave the cards no columns"
    if left_out.unasked:
        reading += f"; left out {some(left_out.unasked, 20)}"
    notes = [Note(f"{reading}.", NoteKind.READING)]
    if modal := [entries[name].name for name, data in found.items() if data.is_modal]:
        notes.append(Note(f"Either face can be played, so both types count: {some(modal, 3)}."))
    if left_out.unsure:
        columns = some((f"{heading} ({name})" for heading, name in left_out.unsure.items()), 6)
        notes.append(Note(f"{path.name}: cards of one name differ, so left out {columns}."))
    if lands := lands_without_mana(found):
        notes.append(Note(f"Lands with no produced_mana count for no colour: {some(lands, 3)}."))
    return notes

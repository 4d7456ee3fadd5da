"""Opens the decks that the first two releases pickled, which held a whole file in their fields."""

from typing import Any

from everyhand._base.notes import Note, NoteKind
from everyhand._cards.deck import Deck
from everyhand._sources.loaded import Loaded
from everyhand._sources.saved import Save, SaveTables

# Those releases kept notes as plain text, and always began this one so.
_DEBUFF_HEADING = "Debuffed: "


def migrated(state: dict[str, Any]) -> Deck:
    """Today's deck for a pickled `__dict__`. The first release's has only `_round` of the parts."""
    deck = Deck(
        state["cards"],
        name=state["name"],
        rules=state["rules"],
        draw=state["draw"],
        hand_size=state["hand_size"],
        seed=state["seed"],
        notes=tuple(map(_with_kind, state["notes"])),
    )
    return Loaded(
        deck,
        _save(state),
        questions=state.get("_questions", ()),
        pays=state.get("_pays", ()),
        redraw=state.get("_redraw", False),
    ).as_deck()


def _with_kind(note: str) -> str:
    return Note(note, NoteKind.DEBUFFS) if note.startswith(_DEBUFF_HEADING) else note


def _save(state: dict[str, Any]) -> Save | None:
    round_, run = state["_round"], state.get("_run")
    if run is None:
        return Save(round_, tables=None) if round_ else None
    tables = SaveTables(
        version=run["VERSION"],
        back=run["BACK"],
        blind=run["BLIND"],
        game=run["GAME"],
        jokers=run["jokers"],
        consumables=run["consumeables"],
        shop=run["shop_jokers"],
    )
    return Save(
        round_,
        tables,
        discards=state["_discards"],
        debuffed_jokers=state["_debuffed_jokers"],
        modded_modifiers=tuple(run["modded"].values()),
        are_debuffs_lifted="no_debuffs" in run,
    )

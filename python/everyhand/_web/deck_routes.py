"""The requests about a deck itself: what is in it, its tags, and its files."""

from collections import Counter

from everyhand import Deck, InputError
from everyhand._base.notes import NoteKind, kind_of, worded
from everyhand._base.wording import counted
from everyhand._base.work import Progress
from everyhand._cards.card import in_order
from everyhand._cards.category import title
from everyhand._cards.rules import (
    SWITCH_DEFAULTS,
    brief_rules,
    given,
    option_name,
)
from everyhand._commands.discard.position import MAX_DISCARDS, DiscardPosition
from everyhand._sources.loaded import Loaded
from everyhand._sources.saves.mods import modded_parts
from everyhand._web.decks import (
    DECK_KEYS,
    any_deck_of,
    contents,
    edited,
    edits_between,
    settled_rules,
    unedited_deck,
)
from everyhand._web.downloads import deck_file
from everyhand._web.faces import layout
from everyhand._web.lists import opening_hand, with_opening_hand, with_tag_toggled
from everyhand._web.protocol import Fields, Reply, Route, UploadRoute
from everyhand._web.wording import as_control, error_for_page


def routes() -> list[Route | UploadRoute]:
    return [
        Route("/deck", _described, DECK_KEYS),
        Route("/deck/tag", _tagged, (*DECK_KEYS, "card", "tag")),
        Route("/deck/download", _list_file, DECK_KEYS),
        UploadRoute("/upload", _uploaded),
    ]


def _described(fields: Fields, _progress: Progress) -> object:
    source = unedited_deck(fields)
    deck = edited(source, fields)
    rules = settled_rules(deck)
    seen = in_order({card.full_text: card for card in (*source, *deck)}.values())
    edits = edits_between(source, deck)
    categories = [name for name, _ in rules.categories] or list(map(str, rules.order))
    return {
        "label": deck.name,
        "copies": Counter(card.short_text for card in deck),
        "edits": edits,
        # An edit keeps a card's details, such as `Ks:steel`, but the page shows only its face.
        "edited_faces": {
            card.full_text: card.short_text for card in seen if card.full_text in edits
        },
        "layout": layout(seen),
        "opening": opening_hand(deck),
        "rules": {
            "rules": rules.rule_set.name,
            **{option_name(switch): getattr(rules, switch) for switch in SWITCH_DEFAULTS},
        },
        "categories": [{"name": name, "title": title(name)} for name in categories],
    }


def _tagged(fields: Fields, _progress: Progress) -> object:
    """The fields of the deck after a press on one card. Its edits become part of its list."""
    deck = with_tag_toggled(any_deck_of(fields), fields.get("card"), fields.get("tag"))
    return contents(Loaded(deck))["fields"]


def _list_file(fields: Fields, _progress: Progress) -> Reply:
    return deck_file(any_deck_of(fields), ".txt")


def _uploaded(data: bytes, name: str) -> object:
    loaded = Loaded.of(with_opening_hand(Deck.parse(data, name), name))
    deck, discards = loaded.deck, loaded.save.discards if loaded.save else None
    round_, round_notes = _round(loaded)
    # A save and a plain list have their own notes of what was read.
    is_plain_list = opening_hand(deck) and not given(deck.rules) and not deck.draw
    is_noted = is_plain_list and NoteKind.READING in map(kind_of, deck.notes)
    summary = [] if is_noted or name.lower().endswith(".jkr") else [_summary(deck, name)]
    return {
        **contents(loaded),
        "hand_size": deck.hand_size,
        "discards": None if discards is None else min(discards, MAX_DISCARDS),
        "round": round_,
        "modded": bool(loaded.save and modded_parts(loaded.save)),
        "notes": [worded(note, as_control) for note in (*summary, *deck.notes, *round_notes)],
    }


def _summary(deck: Deck, name: str) -> str:
    """What was read from a deck file."""
    parts = [counted(len(deck), "card")]
    if given(deck.rules):
        parts.append(f"rules ({brief_rules(settled_rules(deck).text)})")
    if deck.draw:
        parts.append(f"a draw of {deck.draw[0]}")
    return f"Read {name}: {', '.join(parts)}."


def _round(loaded: Loaded) -> tuple[object, list[str]]:
    """The position that `discard` takes from a save in mid-round, and notes about it."""
    if loaded.round is None:
        return None, []
    try:
        position = DiscardPosition.of(loaded, None, None)
    except InputError as error:
        return None, [f"The round in this save was not loaded: {error_for_page(error)}."]
    hand, pile = position.job.held, position.job.pile
    summary = (
        f"In mid-round: {len(hand)} in hand, {len(pile):,} in the pile, "
        f"{counted(position.discards, 'discard')} left."
    )
    spent = loaded.deck.remove(hand).remove(pile)
    round_: Fields = {"hand": hand, "spent": spent.cards, "discards": position.discards}
    if position.hand_size > len(hand):
        round_["refill"] = position.hand_size
    if position.boss is not None:
        round_["boss"] = position.boss
    if position.forced is not None:
        round_["forced"] = hand[position.forced]
    if position.is_modded:
        round_["modded"] = True
    return round_, [summary, *position.notes]

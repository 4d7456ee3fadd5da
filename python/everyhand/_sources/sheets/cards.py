"""Turns a sheet's entries into cards."""

import re
from collections.abc import Sequence

from everyhand._base.errors import InputError, quoted
from everyhand._cards.card import (
    JOKER,
    STONE,
    Card,
    Traits,
    card_of,
    changed,
    check_size,
    merged_tags,
)
from everyhand._cards.notation import modified, read_cards
from everyhand._cards.scheme import USUAL, Scheme
from everyhand._sources.named import Shape
from everyhand._sources.names import cards_in, is_cardlike, is_playing_card, special_in
from everyhand._sources.sheets.entries import Entry, Sheet
from everyhand._sources.sheets.labels import sheet_scheme
from everyhand._sources.text import with_alternative

_JOKER = re.compile(r"(?:(?:red|black|big|little|small) )?joker(?: ?\d| \(?\w+\)?)?", re.IGNORECASE)


def sheet_cards(sheet: Sheet, shape: Shape) -> tuple[list[Card], Scheme]:
    is_ranked = any(entry.rank or is_playing_card(entry.card) for entry in sheet.entries)
    specials = [_special(entry, is_ranked) for entry in sheet.entries]
    plain = [entry for entry, special in zip(sheet.entries, specials, strict=True) if not special]
    scheme = sheet_scheme(sheet, plain, shape)
    maker = _Maker(sheet, plain, scheme)
    cards: list[Card] = []
    for entry, special in zip(sheet.entries, specials, strict=True):
        with sheet.at(entry.line):
            found = [maker.detailed(c, entry) for c in ([special] if special else maker.of(entry))]
            check_size(len(cards) + len(found) * entry.count)
        cards += found * entry.count
    if named := sum(None in card.labels and card not in (JOKER, STONE) for card in cards):
        sheet.describe("cards that have a name, and lack a rank or a suit:", f"{named:,}")
    return cards, scheme


def _special(entry: Entry, is_ranked: bool) -> Card | None:
    """The joker or stone that a row is, whatever rank and suit it has."""
    if "joker" in entry.modifiers:
        return JOKER
    title = entry.card or ("" if entry.rank and entry.suit else entry.name)
    for text in (entry.rank, entry.suit, title):
        if special := special_in(text):
            # Stone may be a suit of the deck's own.
            if text is not entry.suit or special == JOKER or not entry.rank:
                return special
        elif is_ranked and _JOKER.fullmatch(text) and not cards_in(text):
            return changed(JOKER, name=text)
    if entry.card or entry.name or entry.rank or entry.suit:
        return None
    return STONE if "stone" in entry.modifiers else JOKER if entry.is_wild else None


class _Maker:
    def __init__(self, sheet: Sheet, entries: Sequence[Entry], scheme: Scheme) -> None:
        self._sheet, self._scheme = sheet, scheme
        self._spellings: dict[str, str] = {}
        self._has_parts = any(entry.rank or entry.suit for entry in entries)
        self._has_cards = any(is_playing_card(entry.card, scheme) for entry in entries)
        names = [entry.name for entry in entries if entry.name][:300]
        self._are_names_cards = 2 * sum(is_playing_card(n, scheme) for n in names) >= len(names)

    def of(self, entry: Entry) -> Sequence[Card]:
        """The cards of a row, before its count and its details apply."""
        scheme = self._scheme
        if entry.card and not entry.may_be_name:
            return read_cards(entry.card, scheme=scheme)
        title = entry.card or entry.name
        if not (title or entry.rank or entry.suit):
            raise InputError("the row names no card; add one, or delete the row")
        listed = self._listed(entry)
        rank = scheme.rank(entry.rank) if entry.rank else None
        suit = scheme.suit(entry.suit) if entry.suit else None
        if listed and (rank or suit):
            was_rank, was_suit = listed[0].labels
            if listed[0] not in (JOKER, STONE) and (
                listed[1:] or (rank or was_rank, suit or was_suit) != (was_rank, was_suit)
            ):
                said = card_of(Traits(rank, suit, scheme=scheme)) if rank and suit else rank or suit
                raise InputError(
                    f"the card is {quoted(title)}, but its rank and suit say {said}; fix one"
                )
        if listed:
            return listed
        if not (rank and suit):
            self._check_name(entry, title)
        name = entry.name or entry.card or None
        return [card_of(Traits(rank, suit, name and self._spelt(name), scheme=scheme))]

    def _listed(self, entry: Entry) -> Sequence[Card]:
        """The cards that a row's title is, if it is not just a name."""
        if entry.card:
            is_word = entry.card.isalpha() and not self._has_cards
            return () if is_word else cards_in(entry.card, self._scheme)
        is_clear = self._are_names_cards or (not entry.suit and not entry.name.isalpha())
        if entry.name.startswith('"') or (is_clear and is_playing_card(entry.name, self._scheme)):
            return cards_in(entry.name, self._scheme)
        return ()

    def _check_name(self, entry: Entry, title: str) -> None:
        """Makes sure that a card without a rank or a suit is not a slip."""
        if not title and entry.rank:
            raise InputError(f"the rank {quoted(entry.rank)} has no suit; add one, or a name")
        if not title:
            raise InputError(f"the suit {quoted(entry.suit)} has no rank; add one, or a name")
        if re.fullmatch(r"#(?:N/A|[A-Z/0]+[!?])", title):
            raise InputError(f"{quoted(title)} is a formula's error; put the card in its place")
        among_cards = self._has_cards if entry.card else self._are_names_cards
        is_usual = self._scheme == USUAL and not (entry.rank or entry.suit)
        if (among_cards and not self._has_parts) or (is_usual and is_cardlike(title)):
            try:
                read_cards(title, scheme=self._scheme)
            except InputError as error:
                raise with_alternative(error, 'put a name in "double quotes"') from None
            if not cards_in(title, self._scheme):
                # It has no copies, as in As*0.
                entry.count = 0

    def _spelt(self, name: str) -> str:
        return self._spellings.setdefault(name.lower(), name)

    def detailed(self, card: Card, entry: Entry) -> Card:
        modifiers = [word for word in entry.modifiers if word != "joker"]
        if entry.is_wild is False and (card.wild or "wild" in modifiers):
            raise InputError(
                "one column says that the card is wild, and one that it is not; fix one"
            )
        is_wild = entry.is_wild or "wild" in modifiers
        if is_wild and card.rank is None and card not in (JOKER, STONE):
            self._sheet.note("took as a joker, being wild and without a rank:", quoted(card.name))
            card = changed(card, is_joker=True, suit=None)
        if entry.name or entry.tags or entry.attributes:
            card = changed(
                card,
                name=card.name or (entry.name if special_in(entry.name) != card else "") or None,
                tags=merged_tags(card.tags, entry.tags),
                attributes=(*(dict(card.attributes) | dict(entry.attributes)).items(),),
            )
        for word in modifiers + ["wild"] * bool(entry.is_wild):
            card = modified(card, word)
        return card

"""What is on offer: in a save's shop or pack, among its consumables, or named by the user."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isfinite
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import harmless
from everyhand._cards.card import Card
from everyhand._cards.notation import read_cards
from everyhand._commands.deck.tarots import TAROTS
from everyhand._sources.saves.cards import card_of, is_games_own
from everyhand._sources.saves.lua import at
from everyhand.balatro._build import check_cards
from everyhand.balatro._categories import PLANETS
from everyhand.balatro._consumables import consumable_with_key
from everyhand.balatro._joker_notation import split_jokers
from everyhand.balatro._jokers import KNOWN, Joker
from everyhand.balatro._position import Position
from everyhand.balatro._saved import in_lua_order, offered_joker
from everyhand.balatro._typed_jokers import check_suits, typed_jokers

_VOUCHERS = (
    *("Overstock", "Overstock Plus", "Clearance Sale", "Liquidation", "Hone", "Glow Up"),
    *("Reroll Surplus", "Reroll Glut", "Crystal Ball", "Omen Globe", "Telescope", "Observatory"),
    *("Grabber", "Nacho Tong", "Wasteful", "Recyclomancy", "Tarot Merchant", "Tarot Tycoon"),
    *("Planet Merchant", "Planet Tycoon", "Seed Money", "Money Tree", "Blank", "Antimatter"),
    *("Magic Trick", "Illusion", "Hieroglyph", "Petroglyph", "Director's Cut", "Retcon"),
    *("Paint Brush", "Palette"),
)
_PACK_KEY = re.compile(r"p_(arcana|celestial|spectral|standard|buffoon)_(normal|jumbo|mega)(_\d+)?")
_STARTS_AS_CARD = re.compile(r"\s*(10|[2-9tjqka])([shdc]\b|[^\w\s-])", re.IGNORECASE)


class _Good(NamedTuple):
    kind: str
    name: str


def _spelling(name: str) -> str:
    return plain_name(name).replace("'", "").removeprefix("the")


# A save spells one key otherwise than its name.
_VOUCHERS_BY_SPELLING = {_spelling(name): name for name in _VOUCHERS} | {
    "overstocknorm": "Overstock"
}


def _good(text: str) -> _Good | None:
    """The consumable or voucher with this name, or with this key in a save."""
    spelling = _spelling(re.sub("^[cv]_", "", text.strip().lower()))
    if spelling in _VOUCHERS_BY_SPELLING:
        return _Good("voucher", _VOUCHERS_BY_SPELLING[spelling])
    consumable = consumable_with_key(spelling)
    return _Good(consumable.kind, consumable.name) if consumable.kind else None


@dataclass(frozen=True)
class Offer:
    # "pack", "shop", "named" or "held".
    source: str
    # "joker", "planet", "tarot", "spectral", "voucher", "card", "pack", or "modded" for any other.
    kind: str
    name: str
    # None where no save states it.
    price: float | None = None
    joker: Joker | None = None
    card: Card | None = None
    stickers: tuple[str, ...] = ()


def saved_offers(position: Position) -> Iterator[Offer]:
    if (tables := position.loaded.tables) is None:
        return
    shelves = [
        ("pack", tables.pack),
        *(("shop", shelf) for shelf in (tables.shop, tables.vouchers, tables.boosters)),
        ("held", tables.consumables),
    ]
    for source, shelf in shelves:
        for entry in in_lua_order(at(shelf, "cards")):
            price = _finite(at(entry, "cost")) if source == "shop" else 0.0
            yield replace(_saved_offer(source, entry, position, tables.game), price=price)


def spendable(position: Position) -> float:
    """The money, and any debt that Credit Card allows."""
    tables = position.loaded.tables
    lowest = _finite(at(tables.game, "bankrupt_at")) if tables else None
    return position.build.money - (lowest or 0)


def _finite(value: object) -> float | None:
    return value if isinstance(value, float) and isfinite(value) else None


def _saved_offer(source: str, entry: object, position: Position, game: object) -> Offer:
    key = harmless(str(at(entry, "save_fields", "center") or "unnamed"))
    if key.startswith("j_"):
        joker = offered_joker(entry, game, position.deck.cards, position.saved)
        stickers = ("eternal", "perishable", "rental")
        worn = tuple(word for word in stickers if at(entry, "ability", word) is True)
        return Offer(source, "joker", joker.name, joker=joker, stickers=worn)
    if good := _good(key):
        return Offer(source, *good)
    if match := _PACK_KEY.fullmatch(key):
        size = "" if match[2] == "normal" else match[2]
        return Offer(source, "pack", f"{size} {match[1]} pack".strip().title())
    if key != "c_base" and not key.startswith("m_"):
        return Offer(source, "modded", key)
    if not is_games_own(entry):
        return Offer(source, "modded", "A playing card")
    card = card_of(entry, in_round=False)
    return Offer(source, "card", card.full_text, card=card)


def named_offers(typed: object, position: Position) -> Iterator[Offer]:
    for text in () if typed is None else split_jokers(typed):
        if good := _good(text):
            yield Offer("named", *good)
        elif _STARTS_AS_CARD.match(text):
            cards = read_cards(text)
            check_cards(cards)
            yield from (Offer("named", "card", card.full_text, card=card) for card in cards)
        else:
            joker = _named_joker(text, position)
            yield Offer("named", "joker", joker.name, joker=joker)


def _named_joker(text: str, position: Position) -> Joker:
    try:
        [joker] = typed_jokers(text, position.loaded, position.saved)
    except InputError:
        _refuse_misspelt_good(text)
        raise
    check_suits([joker])
    return joker


def _refuse_misspelt_good(text: str) -> None:
    goods = [*_VOUCHERS, *PLANETS, *(tarot.full_title for tarot in TAROTS.values())]
    name = re.split("[=:]", text)[0]
    guess = near_miss(name, [*goods, *(row.name for row in KNOWN.values())])
    if guess in goods:
        raise InputError(f"nothing to buy is called {quoted(text)}", f"did you mean {guess}?")

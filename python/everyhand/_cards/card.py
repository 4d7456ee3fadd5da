"""Cards, and their printed form."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._base.wording import as_json
from everyhand._cards.scheme import RANKS, SUITS, USUAL, Scheme

MAX_CARDS = 1_000

# Balatro's modifiers. A card has at most one of each kind, and they are written in this order.
MODIFIERS = {
    "enhancement": ("wild", "stone", "bonus", "mult", "glass", "steel", "gold", "lucky"),
    "edition": ("foil", "holographic", "polychrome", "negative"),
    "seal": ("red-seal", "gold-seal", "blue-seal", "purple-seal"),
    "chips": (),
    "debuff": ("debuffed",),
}

Value = int | Decimal | str

QUOTED = r'"(?:[^"\\]|\\.)*+"'

_PLAIN = {f"{rank}{suit}{wild}" for rank in RANKS for suit in SUITS for wild in ("", ":wild")}
_BARE_WORD = re.compile(r"[^\W\d]\w*")


class Traits(NamedTuple):
    """All that is known of a card. `rank` and `suit` are labels of its scheme."""

    rank: str | None = None
    suit: str | None = None
    name: str | None = None
    is_joker: bool = False
    modifiers: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    attributes: tuple[tuple[str, Value], ...] = ()
    scheme: Scheme = USUAL


class Card(str):
    """A card in printed form: `As`, `Kh:wild`, `joker`, `stone`, `3_Cups` or `Lightning Bolt`.

    It equals that string, whatever its modifiers, tags and attributes. Cards sort by rank, then
    suit; those without a rank follow, with jokers and stones last.
    """

    def __new__(cls, printed: str) -> "Card":
        if isinstance(printed, Card):
            return printed
        if not isinstance(printed, str) or not (printed in _PLAIN or printed in ("joker", "stone")):
            raise InputError(f"{quoted(printed)} is not a card in printed form, such as As or Td")
        return super().__new__(cls, printed)

    @cached_property
    def traits(self) -> Traits:
        """`card_of` sets this, so only a card that is no more than its printed form gets here."""
        if self in _PLAIN:
            return Traits(self[0], self[1], modifiers=("wild",) if self.endswith(":wild") else ())
        return Traits(is_joker=True) if self == "joker" else Traits(modifiers=("stone",))

    @cached_property
    def labels(self) -> tuple[str | None, str | None]:
        """The rank and suit that count. A stone hides its own."""
        traits = self.traits
        return (None, None) if self == "stone" else (traits.rank, traits.suit)

    @cached_property
    def rank_label(self) -> str | None:
        """The rank as its scheme spells it, such as `K` or `Knave`."""
        return self.labels[0]

    @cached_property
    def suit_label(self) -> str | None:
        """The printed suit as its scheme spells it, such as `h` or `Cups`."""
        return self.labels[1]

    @property
    def rank(self) -> int | None:
        """2 to 14 (the ace), or the deck's own number for it. None if the card has no rank."""
        label = self.rank_label
        return None if label is None else self.traits.scheme.values[label]

    @property
    def suit(self) -> int | None:
        """The printed suit's place in `shdcuvyz`, or in the deck's own suits. None without one."""
        label = self.suit_label
        return None if label is None else self.traits.scheme.suits.index(label)

    @property
    def wild(self) -> bool:
        """Whether it is a Wild Card, with its own rank and every suit."""
        return _is_wild(self.traits)

    @property
    def name(self) -> str | None:
        """The name that its deck file gave it."""
        return self.traits.name

    @property
    def modifiers(self) -> tuple[str, ...]:
        """Balatro's enhancement, edition, seal, extra chips and debuff: `("glass", "red-seal")`."""
        return self.traits.modifiers

    @property
    def tags(self) -> tuple[str, ...]:
        """Its tags, each as often as it was mentioned."""
        return self.traits.tags

    @property
    def attributes(self) -> Mapping[str, Value]:
        """Its cells in a sheet's further columns."""
        return dict(self.traits.attributes)

    @cached_property
    def face_order(self) -> tuple[int, int, int, bool, str]:
        """What cards compare by. Copies that differ only in their details tie."""
        ranks, label = self.traits.scheme.ranks, self.rank_label
        group = 0 if label else {"joker": 2, "stone": 3}.get(self, 1)
        suit = -1 if self.suit is None else self.suit
        return group, ranks.index(label) if label else 0, suit, self.wild, str(self)

    @cached_property
    def short_text(self) -> str:
        """As it stands in a list, where a name has quotes."""
        return _text(self.traits, _quoted)

    @cached_property
    def full_text(self) -> str:
        """With everything that the card holds, as `Kh:glass:points=10`."""
        traits = self.traits
        plain = traits._replace(modifiers=())
        face = _text(plain, _quoted) if _has_face(traits) else "stone"
        details = [*([("name", traits.name)] if traits.name and face[0] != '"' else [])]
        details += [("tags", ",".join(traits.tags))] if traits.tags else []
        pairs = (f"{_word(key)}={_word(value)}" for key, value in (*details, *traits.attributes))
        return ":".join([face, *(word for word in traits.modifiers if word != face), *pairs])

    @cached_property
    def sort_key(self) -> tuple[object, ...]:
        """As `face_order`, with the plainest copy first."""
        return *self.face_order, len(self.full_text), self.full_text

    def __reduce__(self) -> tuple[Any, ...]:
        is_plain = self.full_text == self and self.traits.scheme == USUAL
        return (Card, (str(self),)) if is_plain else (card_of, (self.traits,))

    def __lt__(self, other: str) -> bool:
        return self.face_order < Card(other).face_order

    def __le__(self, other: str) -> bool:
        return self.face_order <= Card(other).face_order

    def __gt__(self, other: str) -> bool:
        return self.face_order > Card(other).face_order

    def __ge__(self, other: str) -> bool:
        return self.face_order >= Card(other).face_order


def _plain(printed: str) -> Card:
    """With its cached properties filled in, since working them out would outlast a small count."""
    card, rank, suit = Card(printed), printed[0], printed[1]
    is_wild = len(printed) > 2
    place = 0, RANKS.index(rank), SUITS.index(suit), is_wild, printed
    vars(card).update(labels=(rank, suit), short_text=printed, full_text=printed)
    vars(card).update(rank_label=rank, suit_label=suit)
    vars(card).update(traits=Traits(rank, suit, modifiers=("wild",) if is_wild else ()))
    vars(card).update(face_order=place, sort_key=(*place, len(printed), printed))
    return card


JOKER, STONE = Card("joker"), Card("stone")
# Shared, so that what each works out about itself is worked out once.
PLAIN_CARDS = {printed: _plain(printed) for printed in _PLAIN}


def card_of(traits: Traits) -> Card:
    if "wild" in traits.modifiers and traits.rank is None:
        if not traits.is_joker:
            raise InputError("a card without a rank cannot be wild; give it a rank, or use a joker")
        traits = traits._replace(modifiers=traits.modifiers[1:])
    if traits.rank is None and traits.suit is None:
        traits = traits._replace(scheme=USUAL)
    text = _text(traits, str)
    if (shared := PLAIN_CARDS.get(text)) and shared.traits == traits:
        return shared
    is_named = not (traits.is_joker or "stone" in traits.modifiers or (traits.rank and traits.suit))
    if is_named and (text in _PLAIN or text in (JOKER, STONE)):
        raise InputError(f"{quoted(text)} is a playing card, so it cannot be a name; change it")
    card = str.__new__(Card, text)
    card.__dict__["traits"] = traits
    return card


def changed(card: Card, **traits: Any) -> Card:
    return card_of(card.traits._replace(**traits))


def merged_tags(tags: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    """Two accounts of one card's tags. Each comes as often as it does in the fuller one."""
    unmatched = Counter(map(plain_name, tags))
    merged = list(tags)
    for tag in others:
        if unmatched[plain_name(tag)]:
            unmatched[plain_name(tag)] -= 1
        else:
            merged.append(tag)
    return tuple(merged)


def with_modifier(card: Card, modifier: str) -> Card:
    """In place of any that the card has of the same kind."""
    by_kind = {modifier_kind(word): word for word in (*card.modifiers, modifier)}
    return changed(card, modifiers=tuple(by_kind[kind] for kind in MODIFIERS if kind in by_kind))


def modifier_kind(modifier: str) -> str:
    return next((kind for kind, words in MODIFIERS.items() if modifier in words), "chips")


def _is_wild(traits: Traits) -> bool:
    return "wild" in traits.modifiers and "debuffed" not in traits.modifiers


def _has_face(traits: Traits) -> bool:
    is_named = bool(traits.name) and "stone" not in traits.modifiers
    return is_named or traits.is_joker or bool(traits.rank and traits.suit)


def _text(traits: Traits, name: Any) -> str:
    """What tells the card from others. `name` writes a name."""
    rank, suit = (label and label.replace(" ", "_") for label in (traits.rank, traits.suit))
    if "stone" in traits.modifiers:
        return "stone"
    if traits.is_joker:
        return "joker"
    if rank and suit:
        is_brief = suit in USUAL.suits and (rank.isdigit() or not traits.scheme.has_own_ranks)
        face = f"{rank}{'' if is_brief else '_'}{suit}"
    else:
        parts = (("rank", traits.rank), ("suit", traits.suit))
        face = name(traits.name) + "".join(f":{k}={_label(v)}" for k, v in parts if v)
    return f"{face}:wild" if _is_wild(traits) else face


def _quoted(text: str) -> str:
    return as_json(text)


def _label(label: str) -> str:
    return label if label.isascii() and label.isdigit() else _word(label)


def _word(value: Value) -> str:
    if isinstance(value, str):
        return value if _BARE_WORD.fullmatch(value) else _quoted(value)
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=attrgetter("sort_key")))


def scheme_in(cards: Iterable[Card]) -> Scheme:
    """The scheme that the cards share."""
    schemes = {id(c.traits.scheme): c.traits.scheme for c in cards if c.labels != (None, None)}
    first, *others = schemes.values() or [USUAL]
    if any(other != first for other in others):
        raise InputError("the cards are from decks with different ranks or suits; use one deck's")
    return first


def printed(cards: Iterable[Card], *, in_full: bool = False) -> str:
    """The cards in order, with copies as `As*3`."""
    texts = map(attrgetter("full_text" if in_full else "short_text"), in_order(cards))
    runs = ((text, len(list(copies))) for text, copies in groupby(texts))
    return " ".join(text if copies == 1 else f"{text}*{copies}" for text, copies in runs)


def printed_deck(cards: Iterable[Card], *, in_full: bool = False) -> str:
    """As `printed`, after any ranks and suits of their own, so that the text stands alone."""
    cards = tuple(cards)
    return f"{scheme_in(cards).text} {printed(cards, in_full=in_full)}".lstrip()


def split_printed(text: str) -> list[str]:
    """The entries of a printed list, such as `As*3` or `"Hill Giant"`, without its scheme."""
    return re.findall(rf'(?:{QUOTED}|[^ "])+', re.sub(r"^\{.*?\}", "", text))


def check_size(cards: int) -> None:
    if cards > MAX_CARDS:
        raise InputError(f"that makes {cards:,} cards, but a deck holds at most {MAX_CARDS:,}")

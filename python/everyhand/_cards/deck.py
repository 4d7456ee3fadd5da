"""The deck."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Unpack

from everyhand._base.errors import InputError, MissingCardError, quoted
from everyhand._base.files import FilePath, as_path
from everyhand._base.values import ranges, whole_number
from everyhand._cards.card import (
    MAX_CARDS,
    Card,
    changed,
    check_size,
    in_order,
    printed,
    printed_deck,
    scheme_in,
)
from everyhand._cards.notation import Cards, read_cards
from everyhand._cards.rules import Rules
from everyhand._cards.scheme import USUAL, Scheme

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from everyhand._sources.keywords import LoadKeywords

USUAL_HAND = 8
_LONGEST_NAME = 48
_EDITED = " (edited)"


@dataclass(frozen=True, eq=False, repr=False)
class Deck:
    """An immutable multiset of cards, with the defaults that it brings. Make one with `load`.

    Decks are equal when their cards and defaults are, whatever their names. As with `Card`,
    modifiers, tags and attributes do not count.

    Attributes:
        cards: Every card, sorted, with each copy on its own.
        name: The label in tables and file names.
        rules: Its default rules.
        draw: Its default draw sizes, if it has any.
        hand_size: The hand size of the save that it came from. Held cards count toward it.
        seed: The seed of an erratic deck.
        notes: What was taken from its file, and what was left.
    """

    cards: tuple[Card, ...]
    name: str = field(default="custom", kw_only=True)
    rules: Rules = field(default=Rules(), kw_only=True)
    draw: tuple[int, ...] | None = field(default=None, kw_only=True)
    hand_size: int | None = field(default=None, kw_only=True)
    seed: int | None = field(default=None, kw_only=True)
    notes: tuple[str, ...] = field(default=(), kw_only=True)
    scheme: Scheme = field(default=USUAL, init=False)

    def __post_init__(self) -> None:
        cards = self.cards
        is_read = isinstance(cards, tuple) and all(type(card) is Card for card in cards)
        put = partial(object.__setattr__, self)
        put("cards", in_order(cards if is_read else read_cards(cards)))
        check_size(len(self.cards))
        put("scheme", scheme_in(self.cards))
        if not isinstance(self.name, str):
            raise InputError(f"a deck's name is text, not {quoted(self.name)}")
        if not isinstance(self.rules, Rules):
            put("rules", Rules(self.rules))
        if self.draw is not None:
            put("draw", _read_sizes(self.draw))
        if self.hand_size is not None:
            put("hand_size", whole_number("hand-size", self.hand_size, 1, MAX_CARDS))
        if self.seed is not None:
            put("seed", read_seed(self.seed))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_round" in state:
            from everyhand._sources.old_pickles import migrated

            deck = migrated(state)
            # Pickle has already made this object, so it has to become the migrated one.
            object.__setattr__(self, "__class__", type(deck))
            state = vars(deck)
        vars(self).update(state)

    @classmethod
    def load(
        cls,
        source: "DeckSource" = "standard",
        *,
        ranks: str | Iterable[int | str] | None = None,
        suits: int | str | Iterable[str] | None = None,
        seed: int | None = None,
        copies: int = 1,
        rules: Rules | str | None = None,
        **options: "Unpack[LoadKeywords]",
    ) -> "Deck":
        """The deck that `source` names: a named deck, `last-save`, a file, or a list of cards.

        It may also be a data frame or a dict of columns, which is read as a sheet is, or a dict of
        each card's copies.

        Args:
            ranks: The ranks, lowest first, such as `"7-A"`, `"1-15"` or `"1-7,Knave,Knight,King"`.
            suits: How many suits, up to 16, or their names. With a sheet, both say how to read it.
            seed: Picks the erratic deck; 0 by default. The same as `deck_seed`.
            copies: Makes a shoe of so many such decks.
            rules: `Rules`, or the name of a rule set, in place of the deck's defaults.
            options: The commands' other deck and rule options, such as `add="Kh:wild"` or
                `four_fingers=True`.
        """
        from everyhand._sources.keywords import load_deck

        if seed is not None:
            if options.get("deck_seed") is not None:
                raise InputError("seed and deck_seed are the same option; give one of them")
            options["deck_seed"] = seed
        shoe = None if type(copies) is int and copies == 1 else copies
        named = {"ranks": ranks, "suits": suits, "copies": shoe, "rules": rules}
        return load_deck(source, {**named, **options}, cls.load)

    @classmethod
    def parse(cls, data: bytes, name: str) -> "Deck":
        """The deck in the bytes of a deck file or a save, such as an upload. Opens no file.

        Args:
            name: The file's name, whose suffix gives the format.
        """
        from everyhand._sources.loading import parse_file

        if not isinstance(data, bytes):
            raise InputError(f"data is the bytes of a file, not {quoted(data)}")
        if not isinstance(name, str) or not name.isprintable() or not 0 < len(name) < 256:
            raise InputError(f"name is a file's name, such as deck.csv, not {quoted(name)}")
        return parse_file(data, Path(name)).as_deck()

    def add(self, cards: Cards) -> "Deck":
        """A deck with these cards too."""
        added = [_like_its_copies(card, self.cards) for card in read_cards(cards, self.cards)]
        return self._edited((*self.cards, *added), f"+{printed(added)}") if added else self

    def remove(self, cards: Cards) -> "Deck":
        """A deck with one copy fewer for each mention. `Kh` never matches `Kh:wild`."""
        removed, kept = take(self.cards, read_cards(cards, self.cards), "remove")
        return self._edited(kept, f"-{printed(removed)}") if removed else self

    def save(self, path: FilePath, *, overwrite: bool = False) -> str | None:
        """Writes a `.txt`, `.csv`, `.tsv` or `.toml` deck file, whole or not at all.

        Only TOML keeps more than the cards. Returns a note if a default was left out.
        Without `overwrite`, it replaces only a deck file that holds nothing more than this one.
        """
        from everyhand._sources.writing import save_deck

        return save_deck(self, as_path(path), overwrite=overwrite)

    def shoe(self, copies: object) -> "Deck":
        """So many copies of this deck, shuffled together."""
        copies = whole_number("copies", copies, 1, 1_000)
        check_size(len(self) * copies)
        return self if copies == 1 else self._edited(self.cards * copies, f"x{copies}")

    def _edited(self, cards: tuple[Card, ...], edit: str) -> "Deck":
        name = f"{self.name} {edit}"
        if len(name) > _LONGEST_NAME or self.name.endswith(_EDITED):
            name = self.name.removesuffix(_EDITED) + _EDITED
        return replace(self, cards=cards, name=name)

    @property
    def ranks(self) -> "NDArray[np.signedinteger[Any]]":
        """The `rank` of each of `cards`, or 0 for a card without one."""
        return _array([card.rank or 0 for card in self.cards])

    @property
    def suits(self) -> "NDArray[np.signedinteger[Any]]":
        """The printed `suit` of each of `cards`, or -1 for a card without one."""
        return _array([-1 if card.suit is None else card.suit for card in self.cards])

    def _compared(self) -> tuple[object, ...]:
        return self.cards, self.rules, self.draw, self.hand_size, self.scheme

    def __eq__(self, other: object) -> bool:
        # A dataclass's own test would tell a subclass, such as a loaded file's deck, from a Deck.
        if not isinstance(other, Deck):
            return NotImplemented
        return self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __str__(self) -> str:
        return printed_deck(self.cards)

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}, {len(self)} cards>"


class Frame(Protocol):
    """A data frame of pandas or polars, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


DeckSource = Deck | PathLike[str] | Cards | Frame | Mapping[Any, Any] | Sequence[Mapping[str, Any]]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        """Saves that a release pickled look for `Round` here."""
        if name != "Round":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from everyhand._sources.saved import Round

        return Round


def take(
    cards: Sequence[Card], wanted: Sequence[Card], verb: str
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The deck's own copies of the cards `wanted`, which must all be there, and the rest."""
    has = Counter(cards)
    for card, copies in Counter(wanted).items():
        if copies > has[card]:
            twins = [c for c in has if c != card and c.labels == card.labels != (None, None)]
            hint = f"; did you mean {twins[0].short_text}?" if twins else ""
            if twins and verb != "remove":
                hint += " If not, add it to the deck"
            found = f"only {has[card]}" if has[card] else "none"
            raise MissingCardError(
                f"cannot {verb} {printed([card] * copies)}: the deck has {found}{hint}"
            )
    return take_present(cards, wanted)


def take_present(
    cards: Sequence[Card], wanted: Sequence[Card]
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The deck's own copies of those of the cards `wanted` that it has, and the rest.

    `Kh:glass` takes a glass king if there is one, and otherwise the plainest.
    """
    taken: list[Card] = []
    left = list(cards)
    for key in (attrgetter("full_text"), str):
        found, left = _split(left, Counter(map(key, wanted)) - Counter(map(key, taken)), key)
        taken += found
    return in_order(taken), tuple(left)


def without(cards: Iterable[Card], others: Iterable[Card]) -> list[Card]:
    """Less a copy of each of the others, where there is one with the same modifiers."""
    key = attrgetter("full_text")
    return _split(cards, Counter(map(key, others)), key)[1]


def _split(
    cards: Iterable[Card], lacking: Counter[str], key: Callable[[Card], str]
) -> tuple[list[Card], list[Card]]:
    """The first cards that make up what is `lacking`, which this uses up, and the rest."""
    found: list[Card] = []
    rest: list[Card] = []
    for card in cards:
        lacking[key(card)] -= 1
        (found if lacking[key(card)] >= 0 else rest).append(card)
    return found, rest


def _like_its_copies(card: Card, cards: Sequence[Card]) -> Card:
    """An added card gets the name, tags and attributes that all its copies in the deck have."""
    details = attrgetter("name", "tags", "attributes")
    found = {details(other.traits) for other in cards if other.labels == card.labels}
    if any(details(card.traits)) or None in card.labels or len(found) != 1:
        return card
    [(name, tags, attributes)] = found
    return changed(card, name=name, tags=tags, attributes=attributes)


def read_seed(seed: object) -> int:
    return whole_number("deck-seed", seed, 0, 2**63 - 1)


def _read_sizes(draw: object) -> tuple[int, ...]:
    spans = set(ranges("draw", draw))
    whole_number("draw", min(span[0] for span in spans), 0, MAX_CARDS)
    whole_number("draw", max(span[-1] for span in spans), 0, MAX_CARDS)
    return tuple(sorted(set().union(*spans)))


def _array(values: list[int]) -> "NDArray[np.signedinteger[Any]]":
    import numpy as np

    array: NDArray[Any] = np.array(
        values, dtype=np.int8 if max(values, default=0) < 128 else np.int32
    )
    array.flags.writeable = False
    return array

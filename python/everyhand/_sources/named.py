"""The decks that have names."""

import re
from dataclasses import dataclass, replace
from hashlib import sha256

from everyhand._base.errors import InputError, located, quoted
from everyhand._base.values import plain_name, whole_number
from everyhand._cards.card import CARDS, CODES, RANKS, SUITS, Card
from everyhand._cards.deck import Deck, read_seed
from everyhand._cards.notation import read_rank
from everyhand._cards.rules import Rules

_GRIDS = {
    "standard": (RANKS, "shdc"),
    "checkered": (RANKS, "sshh"),
    "abandoned": ("23456789TA", "shdc"),
    "short": ("6789TJQKA", "shdc"),
    "piquet": ("789TJQKA", "shdc"),
    "euchre": ("9TJQKA", "shdc"),
    "pinochle": ("9TJQKA", "shdcshdc"),
}
NAMES = [*_GRIDS, "erratic", "two-suit"]


@dataclass(frozen=True)
class Shape:
    """The options that only a named deck can take."""

    ranks: str | None = None
    suits: int | None = None
    seed: int | None = None

    def refused_by(self, deck: Deck) -> Deck:
        """The deck, after making sure that no option was meant to change it."""
        if self.ranks is not None or self.suits is not None:
            raise InputError(
                f"ranks and suits shape only the standard deck, not {quoted(deck.name)}; "
                "remove or add cards instead"
            )
        if self.seed is None:
            return deck
        read_seed(self.seed)
        return replace(deck, notes=(*deck.notes, "The deck seed only affects the erratic deck."))


def named_deck(name: str, shape: Shape) -> Deck | None:
    name = plain_name(name).replace("twosuit", "checkered")
    if name == "erratic":
        return replace(shape, seed=None).refused_by(_erratic(shape.seed))
    if name == "standard":
        return Shape(seed=shape.seed).refused_by(_standard(shape))
    if name in _GRIDS:
        rules = Rules("short-deck" if name == "short" else None)
        return shape.refused_by(Deck(_grid(*_GRIDS[name]), name=name, rules=rules))
    return None


def _grid(ranks: str, suits: str) -> tuple[Card, ...]:
    return tuple(CARDS[CODES[rank + suit]] for rank in ranks for suit in suits)


def _standard(shape: Shape) -> Deck:
    ranks, suits = _GRIDS["standard"]
    name = "standard"
    if shape.ranks is not None:
        with located(f"ranks {quoted(shape.ranks)}"):
            ranks = _read_ranks(str(shape.ranks))
        name += f" {ranks[0]}-{ranks[-1]}" if ranks in RANKS and ranks[1:] else f" {ranks}"
    if shape.suits is not None:
        suits = SUITS[: whole_number("suits", shape.suits, 1, len(SUITS))]
        name += f" {len(suits)}-suit"
    return Deck(_grid(ranks, suits), name=name)


def _read_ranks(text: str) -> str:
    """Reads `7-A`, `A-5` or `2-T,A`."""
    chosen: set[str] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-\u2013]\s*", "-", text).strip()):
        first, dash, last = part.partition("-")
        low, high = read_rank(first), read_rank(last if dash else first)
        ladder = "A" + RANKS if low == "A" and dash else RANKS
        run = ladder[ladder.index(low) : ladder.rindex(high) + 1]
        if not run:
            raise InputError(f"it runs backwards; write it as {last}-{first}")
        chosen.update(run)
    return "".join(rank for rank in RANKS if rank in chosen)


def _erratic(seed: int | None) -> Deck:
    """A seed gives the same deck in every release, so nothing here may change."""
    seed = 0 if seed is None else read_seed(seed)
    standard = _grid(*_GRIDS["standard"])
    digests = (sha256(f"erratic {seed} {pick}".encode()).digest() for pick in range(52))
    cards = tuple(standard[int.from_bytes(digest) % 52] for digest in digests)
    return Deck(cards, name="erratic", seed=seed)

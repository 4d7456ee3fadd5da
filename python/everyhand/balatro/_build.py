"""What the engine is given: a build, and cards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import sqrt

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.work import Run
from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand._cards.scheme import RANKS, SUITS, USUAL
from everyhand._sources.saves.blinds import NO_BLIND, Blind
from everyhand.balatro._categories import FIRST_LEVELS, NAMES, NONE_OF_EACH, Level
from everyhand.balatro._jokers import Joker

# The rank from 2 to 14, the suit from 0 to 3, and the modifiers.
CardSpec = tuple[int, int, Sequence[str]]

LARGEST_PLAY = 5
# Of hands, and of discards.
MOST_MOVES = 100
# The rules that can hold without their joker, whose keys they share.
SWITCHES = ("four_fingers", "shortcut", "smeared")
_SUITS = SUITS[:4]


@dataclass(frozen=True)
class Build:
    """All that a score depends on, cards aside. Lists by category follow `NAMES`."""

    jokers: tuple[Joker, ...] = ()
    levels: tuple[Level, ...] = FIRST_LEVELS
    times_played: tuple[int, ...] = NONE_OF_EACH
    played_this_round: tuple[int, ...] = NONE_OF_EACH
    # Those held with the Observatory.
    planets: tuple[int, ...] = NONE_OF_EACH
    first_played: int | None = None
    most_played: int | None = None
    blind: Blind = NO_BLIND
    is_blind_disabled: bool = False
    hands: int = 4
    discards: int = 3
    has_discarded: bool = False
    money: float = 0
    # The 1 of "1 in 4", before Oops! All 6s.
    odds: float = 1
    plasma: bool = False
    # Rules that hold without their joker.
    four_fingers: bool = False
    shortcut: bool = False
    smeared: bool = False

    @property
    def boss(self) -> str:
        """The blind's key, if it is in force."""
        return "" if self.is_blind_disabled or self.has("chicot") else self.blind.key

    def has(self, key: str) -> bool:
        return any(joker.key == key and not joker.debuffed for joker in self.jokers)

    def __str__(self) -> str:
        """The parts that differ from a new run's, for titles."""
        raised = (pair for pair in zip(NAMES, self.levels, strict=True) if pair[1].level != 1)
        parts = [
            *map(str, self.jokers),
            *(f"{name}={level.level}" for name, level in raised),
            *(rule.replace("_", "-") for rule in SWITCHES if getattr(self, rule)),
        ]
        if self.plasma:
            parts.append("plasma")
        if self.boss:
            parts.append(self.blind.name)
        return ", ".join(parts)

    def raised_levels(self) -> list[str]:
        pairs = zip(NAMES, self.levels, strict=True)
        return [f"{title(name)} {level.level}" for name, level in pairs if level.level != 1]


def luck_error(build: Build, mean: float) -> float:
    """How far rounding down can take a true mean below one that was found without it."""
    return 2 * sqrt(mean) if build.plasma else 1


def specs(cards: Iterable[Card]) -> list[CardSpec]:
    return list(map(_spec, cards))


def check_cards(cards: Iterable[Card]) -> None:
    """Refuses any that Balatro does not have."""
    specs(cards)


def _spec(card: Card) -> CardSpec:
    rank, suit, _, is_joker, modifiers, _, _, scheme = card.traits
    if rank and suit and suit in _SUITS and scheme == USUAL:
        return RANKS.index(rank) + 2, _SUITS.index(suit), modifiers
    if "stone" in modifiers:
        return 0, 0, modifiers
    raise InputError(
        f"{quoted(card)} is not one of Balatro's playing cards",
        Fix("give Balatro's jokers with {}", "joker")
        if is_joker
        else "use the usual ranks and four suits",
    )


def listed(cards: Iterable[Card]) -> str:
    """In the order given, with their modifiers."""
    return " ".join(card.full_text for card in cards)


@contextmanager
def within_memory(run: Run) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise run.memory_error("this", Fix("lower {} for an estimate", "budget")) from None

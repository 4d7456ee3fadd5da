"""What the engine is given: a build, and cards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import sqrt

from everyhand._base.errors import Error, InputError, quoted
from everyhand._base.work import Run
from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand._cards.scheme import RANKS, SUITS, USUAL
from everyhand._sources.saves.blinds import NO_BLIND, Blind
from everyhand.balatro._categories import FIRST_LEVELS, NAMES, NONE_OF_EACH, Level
from everyhand.balatro._jokers import Joker

CardSpec = tuple[int, int, Sequence[str]]

LARGEST_PLAY = 5
# Of hands, and of discards.
MOST_MOVES = 100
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
        rules = (name for name in ("four_fingers", "shortcut", "smeared") if getattr(self, name))
        parts = [
            *map(str, self.jokers),
            *(f"{name}={level.level}" for name, level in raised),
            *(rule.replace("_", "-") for rule in rules),
            *["plasma"] * self.plasma,
            *[self.blind.name] * bool(self.boss),
        ]
        return ", ".join(parts)

    def raised_levels(self) -> list[str]:
        pairs = zip(NAMES, self.levels, strict=True)
        return [f"{title(name)} {level.level}" for name, level in pairs if level.level != 1]


def luck_error(build: Build, mean: float) -> float:
    """How far rounding down can take a true mean below one that was found without it."""
    return 2 * sqrt(mean) if build.plasma else 1


def specs(cards: Iterable[Card]) -> list[CardSpec]:
    return list(map(_spec, cards))


def _spec(card: Card) -> CardSpec:
    rank, suit, _, is_joker, modifiers, _, _, scheme = card.traits
    if rank and suit and suit in _SUITS and scheme == USUAL:
        return RANKS.index(rank) + 2, _SUITS.index(suit), modifiers
    if "stone" in modifiers:
        return 0, 0, modifiers
    fix = "give Balatro's jokers with --joker" if is_joker else "use the usual ranks and four suits"
    raise InputError(f"{quoted(card)} is not one of Balatro's playing cards; {fix}")


def listed(cards: Iterable[Card]) -> str:
    """In the order given, with their modifiers."""
    return " ".join(card.full_text for card in cards)


@contextmanager
def within_memory(run: Run) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise Error(f"this needs {run.more_memory}, or lower --budget for an estimate") from None

"""A checked question for the engine: a deck, held cards, rules and draw sizes."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from math import comb
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._base.values import Numbers, ranges
from everyhand._cards.card import CODES, Card, in_order, printed
from everyhand._cards.deck import Deck, DeckSource, without
from everyhand._cards.notation import Cards, read_cards
from everyhand._cards.rules import Rules, SettledRules, overridden

DEFAULT_DRAW = 5
DRAW_LIMIT = 10**38


@dataclass(frozen=True)
class Job:
    deck: Deck
    held: tuple[Card, ...]
    # The deck less the held cards.
    pile: tuple[Card, ...]
    rules: SettledRules

    @classmethod
    def of(cls, source: DeckSource, rules: Rules | str | None, hold: Cards | None = None) -> "Job":
        deck = Deck.load(source)
        held = read_cards(() if hold is None else hold)
        settled = SettledRules.of(overridden(deck.rules, rules))
        lowest = settled.rule_set.lowest_rank
        if deck.cards and (deck.cards[0].rank or lowest) < lowest:
            raise InputError(
                f"the {settled.rule_set.name} rules allow no card below {lowest}, but the deck "
                f"has {deck.cards[0]}; use the short deck, or remove the low cards"
            )
        return cls(deck, in_order(held), without(deck.cards, held, "hold"), settled)

    def sizes(self, draw: Numbers | None) -> tuple[int, ...]:
        """The draw sizes that were asked for, or the deck's own, in order and within the limits."""
        spans = ranges("draw", self._default_draw() if draw is None else draw)
        if (largest := max(span[-1] for span in spans)) > len(self.pile):
            left = " that are not held" if self.held else ""
            raise InputError(
                f"cannot draw {largest:,} cards from a deck of {len(self.pile):,}{left}; "
                "draw fewer, or add cards"
            )
        if (smallest := min(span[0] for span in spans)) < (0 if self.held else 1):
            raise InputError(f"cannot draw {smallest} cards; draw at least 1")
        sizes = sorted({size for span in spans for size in span})
        for size in sizes:
            if (total := self.total(size)) >= DRAW_LIMIT:
                raise InputError(
                    f"{size} cards from {len(self.pile):,} make about {total:.1e} "
                    "draws, but there must be fewer than 10^38; draw fewer, or use a smaller deck"
                )
        return tuple(sizes)

    def _default_draw(self) -> Numbers:
        hand_size = self.deck.hand_size
        if self.deck.draw or hand_size is None:
            return self.deck.draw or DEFAULT_DRAW
        if len(self.held) > hand_size:
            raise InputError(
                f"{len(self.held)} held cards do not fit the save's hand of {hand_size}; "
                "hold fewer, or say how many to draw"
            )
        return min(hand_size - len(self.held), len(self.pile))

    def total(self, size: int) -> int:
        return comb(len(self.pile), size)

    @cached_property
    def printed_cards(self) -> str:
        return printed(self.deck.cards)

    def fingerprint(self, size: int) -> str:
        """The `job` column. Stored tables are matched by it, so nothing here may change."""
        parts = [self.printed_cards, printed(self.held), self.rules.text, str(size)]
        return sha256("\n".join(parts).encode()).hexdigest()[:16]


class JobSpec(NamedTuple):
    """A job as Rust reads it."""

    deck: bytes
    held: bytes
    four_fingers: bool
    shortcut: bool
    smeared: bool
    low_ace: int | None
    order: bytes

    @classmethod
    def of(cls, job: Job) -> "JobSpec":
        rules = job.rules
        return cls(
            deck=bytes(CODES[card] for card in job.pile),
            held=bytes(CODES[card] for card in job.held),
            four_fingers=rules.four_fingers,
            shortcut=rules.shortcut,
            smeared=rules.smeared,
            low_ace=rules.rule_set.lowest_rank - 1 if rules.low_ace else None,
            order=bytes(rules.order),
        )

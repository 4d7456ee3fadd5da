"""A round to be won: its cards, and the score that it needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from everyhand._base.errors import Fix, InputError
from everyhand._base.values import whole_number
from everyhand._base.wording import counted
from everyhand._cards.card import Card
from everyhand._cards.deck import take_present, without
from everyhand._cards.notation import Cards
from everyhand.balatro._blinds import base_target
from everyhand.balatro._build import Build, CardSpec, specs
from everyhand.balatro._economy import NEW_RUN, Economy
from everyhand.balatro._position import LARGEST_HAND, Position

CHANCE_PER_DOLLAR = 0.0025


@dataclass(frozen=True)
class RoundSpec:
    """The engine reads these fields and properties. Before the deal there is no hand."""

    build: Build
    # The pile, and the face-down cards in hand.
    unseen: Sequence[Card]
    hand_size: int
    needed: float
    hand: Sequence[Card] = ()
    face_down: int = 0
    forced: int | None = None
    economy: Economy = NEW_RUN
    # The share of its chance that a move may give up for one dollar.
    chance_per_dollar: float = CHANCE_PER_DOLLAR

    @property
    def cards(self) -> list[CardSpec]:
        return specs([*self.hand, *self.unseen])

    @property
    def face_up(self) -> int:
        return len(self.hand)


def needed_score(position: Position, chips: object, ante: object, stake: int | None) -> float:
    """The score still to make: `chips`, or the rest of the save's target, or else of the ante's."""
    if chips is not None and ante is not None:
        raise InputError(
            "chips and ante both set the target",
            Fix("leave out {}", "chips"),
            Fix("leave out {}", "ante"),
        )
    needed = None
    if chips is not None or (ante is None and stake is None):
        needed = position.needed(chips)
    if needed is None:
        needed = _blinds_target(position, ante, stake) - position.saved.scored
    if needed <= 0:
        raise InputError("the blind is already beaten; ask again in the next round")
    return needed


def _blinds_target(position: Position, ante: object, stake: int | None) -> float:
    saved, build = position.saved, position.build
    if ante is None:
        ante = saved.ante
    if ante is None:
        raise InputError(
            "there is no target",
            Fix("give {}", "chips", "600"),
            Fix("give {}", "ante", "2"),
            Fix("use {}", "deck", "last-save"),
        )
    base = base_target(whole_number("ante", ante, -1_000, 1_000), stake or saved.stake)
    # A disabled boss asks for no more than an ordinary one.
    target = base * (build.blind.factor if build.boss else min(build.blind.factor, 2))
    return 2 * target if build.plasma else target


def optional_target(
    position: Position, chips: object, ante: object, stake: int | None
) -> float | None:
    if ante is None and (stake is None or position.saved.ante is None):
        return position.needed(chips)
    return needed_score(position, chips, ante, stake)


def round_of(position: Position, hand: Cards | None, size: int | None, needed: float) -> RoundSpec:
    """With the typed `hand`, or else the save's. `size` is what the hand refills to."""
    if position.build.hands == 0:
        raise InputError(
            "the save has no hands left", Fix("give {} to ask what might have been", "hands")
        )
    if size is not None:
        size = whole_number("hand-size", size, 1, LARGEST_HAND)
    face_up, face_down, unseen = _dealt(position, hand)
    size = _refill_size(position, size, len(face_up))
    if (largest := max(size, len(face_up) + face_down)) > LARGEST_HAND:
        raise InputError(f"that makes {largest} cards in hand, but the limit is {LARGEST_HAND}")
    if len(unseen) < face_down or not (face_up or unseen):
        raise InputError("the deck has too few cards left; remove fewer")
    forced = position.forced(face_up)
    return RoundSpec(
        position.build, unseen, size, needed, face_up, face_down, forced, position.economy
    )


def _dealt(position: Position, hand: Cards | None) -> tuple[list[Card], int, list[Card]]:
    """The face-up cards in hand, how many lie face down, and all the cards that are unseen."""
    round_ = position.round
    unspent = without(position.deck.cards, round_.spent if round_ else ())
    if hand is not None:
        cards = position.cards(hand, position.face_up if round_ else unspent)
        if not cards:
            raise InputError(
                "the hand has no cards; list some, or write none to ask before the deal"
            )
        return cards, 0, list(taken(unspent, cards)[1])
    if round_:
        return round_.face_up, len(round_.face_down), without(unspent, round_.face_up)
    return [], 0, unspent


def taken(deck: Sequence[Card], hand: Sequence[Card]) -> tuple[Sequence[Card], Sequence[Card]]:
    """The deck's copies of a typed hand, and the rest."""
    if lacking := Counter(hand) - Counter(deck):
        card = next(iter(lacking))
        raise InputError(
            f"the hand has more {card.short_text} than the deck has left",
            Fix("if your deck has another, put it in with {}", "add", card.short_text),
        )
    return take_present(deck, hand)


def _refill_size(position: Position, given: int | None, held: int) -> int:
    if given is None:
        return position.hand_size if position.deck.hand_size or not held else held
    # Under The Serpent a hand can outgrow its size.
    if given < held and position.build.boss != "serpent":
        raise InputError(
            f"the hand has {counted(held, 'card')}, but hand-size is {given}",
            Fix("raise {}", "hand-size"),
        )
    return given

"""A round to be won: its cards, and the score that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from everyhand._base.errors import InputError
from everyhand._base.values import whole_number
from everyhand._base.wording import counted
from everyhand._cards.card import Card
from everyhand._cards.deck import take, without
from everyhand._cards.notation import Cards
from everyhand.balatro._blinds import base_target
from everyhand.balatro._build import Build, CardSpec, specs
from everyhand.balatro._position import LARGEST_HAND, Position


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

    @property
    def cards(self) -> list[CardSpec]:
        return specs([*self.hand, *self.unseen])

    @property
    def face_up(self) -> int:
        return len(self.hand)


def needed_score(position: Position, chips: object, ante: object, stake: int | None) -> float:
    saved, build = position.saved, position.build
    if chips is not None and ante is not None:
        raise InputError("--chips and --ante both set the target; give one of them")
    is_given = chips is not None or (ante is None and stake is None)
    needed = position.needed(chips) if is_given else None
    if needed is None:
        if (ante := saved.ante if ante is None else ante) is None:
            raise InputError("there is no target; give --chips 600, --ante 2, or --deck last-save")
        base = base_target(whole_number("ante", ante, -1_000, 1_000), stake or saved.stake)
        factor = build.blind.factor if build.boss else min(build.blind.factor, 2)
        needed = base * factor * (1 + build.plasma) - saved.scored
    if needed <= 0:
        raise InputError("the blind is already beaten; ask again in the next round")
    return needed


def optional_target(
    position: Position, chips: object, ante: object, stake: int | None
) -> float | None:
    if ante is None and stake is None:
        return position.needed(chips)
    return needed_score(position, chips, ante, stake)


def round_of(position: Position, hand: Cards | None, size: int | None, needed: float) -> RoundSpec:
    deck, round_, build = position.deck, position.round, position.build
    if build.hands == 0:
        raise InputError("the save has no hands left; give --hands to ask what might have been")
    size = None if size is None else whole_number("hand-size", size, 1, LARGEST_HAND)
    unseen, face_down = without(deck.cards, round_.spent if round_ else ()), 0
    if hand is not None:
        cards = position.cards(hand, position.face_up if round_ else unseen)
        if not cards:
            raise InputError(
                "the hand has no cards; list some, or write none to ask before the deal"
            )
        unseen = list(take(unseen, cards, "deal")[1])
    elif round_:
        cards, face_down = position.face_up, len(round_.face_down)
        unseen = without(unseen, cards)
    else:
        cards = []
    if size is not None and size < len(cards) and build.boss != "serpent":
        raise InputError(
            f"the hand has {counted(len(cards), 'card')}, but hand-size is {size}; raise hand-size"
        )
    size = size or (position.hand_size if deck.hand_size or not cards else len(cards))
    if (largest := max(size, len(cards) + face_down)) > LARGEST_HAND:
        raise InputError(f"that makes {largest} cards in hand, but the limit is {LARGEST_HAND}")
    if len(unseen) < face_down or not (cards or unseen):
        raise InputError("the deck has too few cards left; remove fewer")
    return RoundSpec(build, unseen, size, needed, cards, face_down, position.forced(cards))

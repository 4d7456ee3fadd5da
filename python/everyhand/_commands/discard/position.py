"""Where the player stands: the hand and the pile, as typed or as a save has them."""

from collections import Counter
from dataclasses import dataclass, replace

from everyhand._base.errors import Fix, InputError
from everyhand._base.values import whole_number
from everyhand._base.wording import counted, either
from everyhand._cards.card import Card, printed
from everyhand._cards.deck import USUAL_HAND, Deck, take_present
from everyhand._cards.job import Job
from everyhand._cards.notation import Cards, read_cards
from everyhand._sources.loaded import Loaded
from everyhand._sources.saved import Round, Save

MAX_HAND = 16
MAX_DISCARDS = 20
_PLAY = 5
# The bosses that change what a discard does, by their names in a save.
BOSSES = {"Cerulean Bell": "bell", "The Serpent": "serpent"}
_SERPENT_DRAW = 3
# What a hand may grow to under The Serpent.
_MAX_GROWN = 24


@dataclass(frozen=True)
class DiscardPosition:
    # Its held cards are the hand; there are none before the deal.
    job: Job
    hand_size: int
    # How many to assume where the question names none.
    discards: int = 1
    notes: tuple[str, ...] = ()
    boss: str | None = None
    # The place in the hand of the card that Cerulean Bell has chosen.
    forced: int | None = None
    # Whether the run has something that is not the game's own, and could change the odds.
    is_modded: bool = False

    @classmethod
    def of(cls, loaded: Loaded, hand: Cards | None, size: int | None) -> "DiscardPosition":
        """With the typed `hand`, or a save's, or else before the deal of `size` cards."""
        size = _checked_size(size)
        job, round_ = Job.of(loaded.deck, None, hand), loaded.round
        job.rules.refuse("discard", "order rarity", "given", "deal")
        if hand is not None:
            _check_hand(job.held, size)
            position = (
                _in_round(job, round_)
                if round_
                else cls(job, len(job.held), _usual_discards(loaded))
            )
            position = _refilling(position, size, face_down=0, is_typed=True)
        elif round_ and size is None:
            position = _in_round(job, round_)
            position = _refilling(position, size, len(round_.face_down), is_typed=False)
        else:
            position = _before_the_deal(job, loaded, size)
        return _with_mods(position, loaded.save) if loaded.save else position

    def with_note(self, note: str) -> "DiscardPosition":
        return replace(self, notes=(*self.notes, note))

    def under(self, boss: str | None, forced: Card | None) -> "DiscardPosition":
        """With the boss's rules for discards, and a note on them."""
        held = [card.full_text for card in self.job.held]
        if boss == "serpent":
            note = f"Under The Serpent, each discard draws {_SERPENT_DRAW} cards."
            return replace(self, boss=boss).with_note(note)
        if boss != "bell":
            return self
        if forced is not None and forced.full_text in held:
            place, first = held.index(forced.full_text), f"{printed([forced])} into this discard"
        else:
            place, first = None, "none of these cards now"
        note = f"Cerulean Bell forces {first}, and a random card into each later discard."
        return replace(self, boss=boss, forced=place).with_note(note)

    def size_after(self, thrown: int) -> int:
        """What the hand refills to after a first discard of so many cards."""
        if self.boss == "serpent":
            return len(self.job.held) - thrown + _SERPENT_DRAW
        return self.hand_size

    def largest_hand(self, discards: int) -> int:
        if self.boss != "serpent":
            return self.hand_size
        size = len(self.job.held) + (_SERPENT_DRAW - 1) * discards
        if size > _MAX_GROWN:
            raise InputError(
                f"under The Serpent the hand could grow to {size} cards, but the limit is "
                f"{_MAX_GROWN}; ask about fewer discards"
            )
        return size


def _usual_discards(loaded: Loaded) -> int:
    """What a round of the save starts with, or one."""
    stated = loaded.save.discards if loaded.save else None
    return 1 if stated is None else min(stated, MAX_DISCARDS)


def _before_the_deal(job: Job, loaded: Loaded, size: int | None) -> DiscardPosition:
    position = DiscardPosition(job, _deal_size(job.deck, size), _usual_discards(loaded))
    if loaded.round is None:
        return position
    return position.with_note("The save's round is set aside: these are the odds before a deal.")


def _refilling(
    position: DiscardPosition, size: int | None, face_down: int, *, is_typed: bool
) -> DiscardPosition:
    """With the size that the hand refills to, and a note where that may surprise."""
    if position.boss == "serpent":
        return position
    job, held = position.job, counted(position.hand_size, "card")
    # Face-down cards are kept, so they leave less room for new ones. It is 0 where it is unknown.
    full = size or min((job.deck.hand_size or 0) - face_down, MAX_HAND)
    if position.hand_size < full:
        note = f"The hand of {held} refills to {full} at the first discard."
        return replace(position, hand_size=full).with_note(note)
    if position.hand_size > full > 0 and job.pile:
        return position.with_note(f"The hand is taken to stay at {held}.")
    if is_typed and not full and len(job.held) < _PLAY:
        # Typing only the cards to keep is an easy slip, and puts most targets out of reach.
        note = f"The hand stays at {held}; list all that you hold, or give the hand size."
        return position.with_note(note)
    return position


def _with_mods(position: DiscardPosition, save: Save) -> DiscardPosition:
    # Imported here, since other decks start sooner without the save reader.
    from everyhand._sources.saves.mods import modded_parts

    if not (parts := modded_parts(save)):
        return position
    note = f"No figure is exact, since each leaves out {either(parts, 'and')}."
    return replace(position, is_modded=True).with_note(note)


def check_typed(hand: Cards | None, size: int | None) -> None:
    """Refuses what is wrong whatever the deck."""
    size = _checked_size(size)
    if hand is not None:
        _check_hand(tuple(read_cards(hand)), size)


def _checked_size(size: int | None) -> int | None:
    return None if size is None else whole_number("hand-size", size, 1, MAX_HAND)


def _check_hand(hand: tuple[Card, ...], size: int | None) -> None:
    if not hand:
        raise InputError("the hand has no cards; list some, or leave it out to ask before the deal")
    if len(hand) > MAX_HAND:
        raise InputError(
            f"the hand has {len(hand)} cards, but the limit is {MAX_HAND}",
            Fix("give fewer in {}", "hand"),
        )
    if size is not None and size < len(hand):
        raise InputError(
            f"the hand has {counted(len(hand), 'card')}, but hand-size is {size}; "
            "raise hand-size, or leave it out"
        )


def _deal_size(deck: Deck, size: int | None) -> int:
    if not deck.cards:
        raise InputError("the deck has no cards left; remove fewer")
    # A game's own categories are for the hand that it deals.
    own = max(deck.draw) if deck.rules.categories and isinstance(deck.draw, tuple) else USUAL_HAND
    size = size or min(deck.hand_size or own, len(deck))
    if size > len(deck):
        raise InputError(
            f"cannot deal {size} cards from a deck of {len(deck)}; lower hand-size, or add cards"
        )
    if size > MAX_HAND:
        raise InputError(
            f"the deck's hand size is {size}, but the limit is {MAX_HAND}",
            Fix("give a smaller {}", "hand-size"),
        )
    return size


def _in_round(job: Job, round_: Round) -> DiscardPosition:
    hand = job.held or _face_up(job.deck, round_)
    # Whatever is neither seen in hand nor spent may be drawn, so edits of the deck reach the pile.
    _, unseen = take_present(take_present(job.deck.cards, hand)[1], round_.spent)
    left = round_.discards_left
    discards = 1 if left is None else min(left, MAX_DISCARDS)
    notes = []
    if job.held:
        notes.append(
            "Your hand replaces the save's, whose other cards go back to the pile; "
            "cards already played or discarded stay out."
        )
    elif round_.face_down:
        notes.append(
            f"Not looking at {counted(len(round_.face_down), 'face-down card')}: "
            "the advice is for the rest of the hand."
        )
    if left != discards:
        stated = "no usable number of" if left is None else left
        notes.append(f"The save has {stated} discards left; the default is {discards}.")
    job = replace(job, held=hand, pile=unseen)
    position = DiscardPosition(job, len(hand), discards, tuple(notes))
    return position.under(BOSSES.get(round_.blind), round_.forced)


def _face_up(deck: Deck, round_: Round) -> tuple[Card, ...]:
    hand = tuple(round_.face_up)
    if not hand:
        raise InputError(
            "every card in the save's hand is face down, and advice would give them away",
            "play on",
            Fix("give {} for the odds before a deal", "hand-size"),
        )
    if removed := Counter(hand) - Counter(deck.cards):
        raise InputError(
            f"cannot remove {printed(removed.elements())} from the save's hand",
            Fix("give the hand that you mean in {}", "hand"),
        )
    _check_hand(hand, None)
    return hand

"""Where the player stands: a save, or a new run, with the options on top.

Every `balatro` command starts with `Position.of`, and hands the position's `build` to the engine.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from sys import float_info
from typing import Any

from everyhand._base.errors import InputError, quoted
from everyhand._base.intervals import wilson_interval
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import either
from everyhand._cards.card import Card, changed, in_order
from everyhand._cards.deck import USUAL_HAND, Deck, DeckSource, take_present, without
from everyhand._cards.notation import Cards, read_cards
from everyhand._sources.backs import Back
from everyhand._sources.debuffs import without_debuffs
from everyhand._sources.keywords import load_source
from everyhand._sources.loaded import Loaded
from everyhand._sources.saved import MovesSoFar, Round
from everyhand._sources.saves.blinds import Blind
from everyhand.balatro._blinds import FEWER_DISCARDS_STAKE, blind_named
from everyhand.balatro._build import MOST_MOVES, Build, check_cards
from everyhand.balatro._categories import PLANETS
from everyhand.balatro._consumables import Consumable
from everyhand.balatro._economy import Economy, starting_economy
from everyhand.balatro._jokers import Joker
from everyhand.balatro._keywords import check_switches, split_keywords, with_figures, with_rules
from everyhand.balatro._notes import assumed_counts, save_summary, unknown_choices, unmodelled_parts
from everyhand.balatro._saved import SavedRun, saved_run
from everyhand.balatro._setup import Setup
from everyhand.balatro._typed_jokers import dropped_marks, held_jokers

_Interval = tuple[float, float] | tuple[None, None]

LARGEST_HAND = 40
_ACE, _SPADES = 14, 0


@dataclass(frozen=True)
class Position:
    loaded: Loaded
    # The run as the save has it, before any option.
    saved: SavedRun
    build: Build
    hand_size: int
    # Between rounds, the next one's setup before the jokers and the boss change it.
    base_setup: Setup
    # What was assumed or left out.
    notes: tuple[str, ...] = ()
    # What could change a score but is not modelled.
    unknown: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        source: DeckSource,
        keywords: Mapping[str, Any],
        caller: Callable[..., object],
        *,
        stake: int | None = None,
        starts_next_blind: bool = False,
        leaves_round: bool = False,
        in_hand: Iterable[Cards | None] = (),
    ) -> "Position":
        """Loads the deck, reads the run in its save, applies the options, and words the notes.

        Args:
            source: The deck or save.
            keywords: The command's `RunKeywords`.
            caller: The command, which an error about a keyword names.
            stake: Without a save, a high stake costs a discard.
            starts_next_blind: Between rounds, play under the save's next blind.
            leaves_round: Set aside any round in progress, to ask about a new one.
            in_hand: The lists of cards that were typed, for a joker that counts the deck.
        """
        deck_options, options = split_keywords(keywords, caller)
        loaded = load_source(source, deck_options, caller)
        if leaves_round:
            loaded = between_rounds(loaded)
        blind = blind_named(options["blind"]) if "blind" in options else None
        position = _as_saved(loaded, blind, stake)
        if blind is None and starts_next_blind:
            blind = position.saved.next_blind
        if "joker" in options:
            position = _with_jokers(position, options["joker"], in_hand)
        position = _with_options(position, blind, options)
        if loaded.so_far:
            position = _after(loaded.so_far, position)
        return _with_notes(position, options)

    def with_note(self, note: str) -> "Position":
        return replace(self, notes=(*self.notes, note))

    def with_consumables(self, held: Sequence[Consumable], *, keeps_planets: bool) -> "Position":
        """In place of the save's, which the Observatory then no longer counts."""
        saved, build = self.saved, self.build
        if saved.has_observatory and not keeps_planets:
            names = [consumable.name for consumable in held]
            build = replace(build, planets=tuple(map(names.count, PLANETS)))
        free_slots = saved.economy.free_slots + len(saved.consumables) - len(held)
        economy = replace(saved.economy, free_slots=max(0, free_slots))
        saved = replace(saved, consumables=tuple(held), economy=economy)
        return replace(self, build=build, saved=saved)

    def holding(self, hand: Sequence[Card]) -> "Position":
        """With the hand's modified cards in the deck, in place of their plainest likes."""
        lacking = without((card for card in hand if card.modifiers), self.deck.cards)
        if not lacking:
            return self
        faces = [changed(card, modifiers=()) for card in lacking]
        rest = take_present(self.deck.cards, faces)[1]
        deck = replace(self.deck, cards=in_order([*rest, *lacking]))
        return replace(self, loaded=self.loaded.with_deck(deck))

    def all_notes(self, *, shows_jokers: bool = True, shows_levels: bool = True) -> list[str]:
        """With what a save holds. The flags say what the table's own view has of that."""
        summary = save_summary(
            self.loaded,
            replace(self.saved, build=self.build),
            shows_jokers=shows_jokers,
            shows_levels=shows_levels,
        )
        return [*self.deck.notes, *summary, *self.notes]

    def boss_notes(self, hand: Sequence[Card], *, is_dealt: bool) -> list[Note]:
        """What the boss has chosen, where neither a save nor the user says."""
        if self.loaded.round and self.build.blind == self.saved.build.blind:
            return []
        return list(unknown_choices(self.build, [*hand, *self.deck.cards], is_dealt=is_dealt))

    @property
    def deck(self) -> Deck:
        return self.loaded.deck

    @property
    def round(self) -> Round | None:
        so_far = self.loaded.so_far
        return self.loaded.round or (so_far.round if so_far else None)

    @property
    def label(self) -> str:
        """The `deck` column."""
        return self.deck.name + ("" if self.deck.seed is None else f", seed {self.deck.seed}")

    @property
    def economy(self) -> Economy:
        return self.saved.economy.with_jokers(self.build.jokers)

    @property
    def left_out(self) -> str | None:
        return ", ".join(self.unknown) or None

    def interval(self, chance: float, trials: int | None) -> _Interval:
        """None if it is exact. What is left out could make a chance anything."""
        if self.unknown:
            return 0.0, 1.0
        return (None, None) if trials is None else wilson_interval(chance, trials)

    @property
    def face_up(self) -> list[Card]:
        """The cards that the player can see in a save's hand."""
        return self.round.face_up if self.round else []

    def forced(self, hand: Sequence[Card]) -> int | None:
        """The place in `hand` of the card that Cerulean Bell has chosen, if it is there."""
        if not (self.round and self.round.forced and self.build.boss == "final_bell"):
            return None
        chosen, texts = self.round.forced.full_text, [card.full_text for card in hand]
        return texts.index(chosen) if chosen in texts else None

    def needed(self, chips: object) -> float | None:
        """The score still to make: as given, or the rest of the save's target."""
        if chips is None:
            target = self.saved.target
            return None if target is None else max(0, target - self.saved.scored)
        most = float_info.max
        if isinstance(chips, bool) or not isinstance(chips, int | float) or not 0 < chips <= most:
            raise InputError(f"chips is a score above 0, such as 600 or 1.2e9, not {quoted(chips)}")
        return float(chips)

    def cards(self, text: Cards, own: Sequence[Card] = ()) -> list[Card]:
        """Typed cards, in order. One without modifiers stands for its like among `own`."""
        typed = read_cards(text, self.deck.cards)
        unnamed, copies_left = without(own, typed), Counter(card.full_text for card in own)
        for at, card in enumerate(typed):
            copies_left[card.full_text] -= 1
            is_plain = card.full_text == card.short_text
            if copies_left[card.full_text] < 0 and is_plain and card in unnamed:
                # Cards are equal by their faces, so this finds the one with modifiers.
                typed[at] = unnamed.pop(unnamed.index(card))
        check_cards(typed)
        return typed


def readable_again(cards: Cards | None) -> Cards | None:
    """A hand is read once for the jokers that count the deck, and once to be played."""
    return list(cards) if isinstance(cards, Iterator) else cards


def between_rounds(loaded: Loaded) -> Loaded:
    """The save as it will be once its round is over."""
    loaded = replace(loaded, so_far=None)
    lifted = without_debuffs(loaded)
    if lifted.save is None or lifted.round is None:
        return loaded
    now, size = saved_run(loaded).build, loaded.deck.hand_size or USUAL_HAND
    if now.boss == "manacle":
        size += 1
    # Crimson Heart may have debuffed a joker that changes the hand's size.
    setup = Setup(size, 0, 0).without_jokers(now.jokers).with_jokers(saved_run(lifted).build.jokers)
    return replace(
        lifted,
        deck=replace(lifted.deck, hand_size=max(1, setup.cards)),
        save=replace(lifted.save, round=None, has_left_round=True),
    )


def _as_saved(loaded: Loaded, blind: Blind | None, stake: int | None) -> Position:
    """The save's run, or a new one. Another `blind` than its round's lifts that one's effects."""
    saved = saved_run(loaded)
    if loaded.back:
        saved = _started_with(loaded.back, saved)
    if blind and loaded.round and blind != saved.build.blind:
        loaded = without_debuffs(loaded)
        saved = replace(saved_run(loaded), target=None)
    check_cards(loaded.deck.cards)
    build, hand_size = saved.build, loaded.deck.hand_size or USUAL_HAND
    discards = build.discards
    if loaded.tables is None and (stake or 1) >= FEWER_DISCARDS_STAKE:
        discards -= 1
    base_setup = Setup(hand_size, build.hands, discards).without_jokers(build.jokers)
    return Position(loaded, saved, with_rules(build, loaded.deck.rules), hand_size, base_setup)


def _started_with(back: Back, run: SavedRun) -> SavedRun:
    build = replace(
        run.build, hands=back.hands, discards=back.discards, money=back.money, plasma=back.plasma
    )
    return replace(run, build=build, slots=back.joker_slots, economy=starting_economy(back))


def _with_jokers(position: Position, typed: object, in_hand: Iterable[Cards | None]) -> Position:
    cards = [card for text in in_hand if text is not None for card in position.cards(text)]
    loaded, saved = position.holding(cards).loaded, position.saved
    jokers = held_jokers(typed, loaded, saved)
    # More jokers than slots show that the run has gained some.
    slots = max(saved.slots, sum(joker.edition != "negative" for joker in jokers))
    return replace(
        position,
        build=replace(position.build, jokers=jokers),
        saved=replace(saved, slots=slots),
        notes=tuple(dropped_marks(typed, loaded, saved)),
    )


def _with_options(position: Position, blind: Blind | None, options: Mapping[str, Any]) -> Position:
    build, hand_size = position.build, position.hand_size
    if blind and blind != build.blind:
        build = replace(build, blind=blind, is_blind_disabled=False)
    if not position.loaded.round:
        hand_size, hands, discards = position.base_setup.under(build)
        build = replace(build, hands=min(hands, MOST_MOVES), discards=discards)
    # Last, so that typed hands and discards stand whatever the jokers and the boss add.
    build = with_figures(build, options)
    check_switches(build, position.deck.rules)
    return replace(position, build=build, hand_size=hand_size)


def _after(moves: MovesSoFar, position: Position) -> Position:
    build, saved = position.build, position.saved
    build = replace(
        build,
        hands=max(0, build.hands - moves.hands_used),
        discards=max(0, build.discards - moves.discards_used),
        has_discarded=build.has_discarded or moves.discards_used > 0,
    )
    if moves.scored is not None:
        saved = replace(saved, scored=moves.scored)
    return replace(position, build=build, saved=saved)


def _with_notes(position: Position, options: Mapping[str, Any]) -> Position:
    """Says what was assumed and left out, and makes the assumptions."""
    build, saved = position.build, position.saved
    unknown = unmodelled_parts(build, saved, are_jokers_typed="joker" in options)
    notes = [*position.notes, *_assumed_suits(build)]
    if position.loaded.tables is None:
        notes += assumed_counts(build, is_most_played_typed="most_played" in options)
    if unknown:
        notes.append(Note(f"Every figure leaves out {either(unknown, 'and')}.", NoteKind.IN_VIEW))
    build = replace(build, jokers=tuple(map(_with_assumed_suit, build.jokers)))
    return replace(position, build=build, notes=tuple(notes), unknown=unknown)


def _with_assumed_suit(joker: Joker) -> Joker:
    """For a typed Castle, a debuffed joker, or a save that lacks the round's suit."""
    if joker.key in ("ancient", "idol", "castle") and joker.suit is None:
        return replace(joker, suit=_SPADES, rank=_ACE if joker.key == "idol" else None)
    return joker


def _assumed_suits(build: Build) -> Iterator[str]:
    for joker in build.jokers:
        assumed = _with_assumed_suit(joker)
        # Castle's suit counts only in a discard.
        if assumed != joker and (joker.key != "castle" or build.discards):
            yield f"{joker.name} names no suit, so it is taken to be {assumed}."

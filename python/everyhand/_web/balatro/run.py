"""The run that a request describes: a save or a named deck, with options on top."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from everyhand import Card, Deck, InputError, balatro
from everyhand._base.errors import quoted
from everyhand._base.values import check_no_thousands_dot, choose, switch, whole_number
from everyhand._cards.card import in_order
from everyhand._cards.deck import without
from everyhand._cards.notation import read_cards
from everyhand._sources.backs import BACKS
from everyhand._sources.loaded import Loaded
from everyhand._sources.saved import MovesSoFar, Round
from everyhand._sources.saves.blinds import BLINDS
from everyhand._web.balatro.saves import Unpacked, unpack
from everyhand._web.decks import number
from everyhand._web.protocol import Fields
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import MOST_MOVES, check_cards
from everyhand.balatro._consumables import Consumable, read_consumables
from everyhand.balatro._joker_notation import split_jokers
from everyhand.balatro._position import LARGEST_HAND, Position, between_rounds
from everyhand.balatro._round import needed_score
from everyhand.balatro._saved import saved_run
from everyhand.balatro._typed_jokers import lacks_suit, typed_jokers

DECKS = ("standard", "abandoned", "checkered", *BACKS)
# What fits on the page.
MAX_HAND = 16
MAX_JOKERS = 20
_OF_THE_RUN = ("joker", "level", "times-played", "planet", "most-played", "money", "plasma")
_OF_THE_ROUND = ("blind", "hands", "discards", "played-this-round")
_OF_THE_TARGET = ("chips", "ante", "stake")
_OF_THE_CARDS = ("save", "deck", "remove", "add", "hand", "hand-size", "new-round")
OF_THE_MOVES = ("spent", "scored", "hands-used", "discards-used", "face-down", "to-draw")
_OF_THE_ADVICE = ("consumable", "chance-per-dollar")
KEYS = (
    *(*_OF_THE_CARDS, *_OF_THE_RUN, *_OF_THE_ROUND),
    *(*_OF_THE_TARGET, *OF_THE_MOVES, *_OF_THE_ADVICE),
)
_STARTING_SUITS = {"ancient": "spades", "idol": "As"}
_NUMBERS = ("money", "hands", "discards", "ante", "chips", "scored")
_SWITCHES = ("plasma", "new-round")


@dataclass(frozen=True)
class PageRun:
    """A position, with the hand as the page shows it and the keywords that the commands take."""

    position: Position
    # Before any change of blind lifts its debuffs. It has every card of the hand.
    loaded: Loaded
    # The face-up cards, from left to right. There are none before the deal.
    hand: Sequence[Card]
    hand_size: int
    options: dict[str, Any]
    target: dict[str, Any]
    # The new cards that the player has yet to name.
    to_draw: int
    consumables: Sequence[Consumable]

    @classmethod
    def of(cls, fields: Fields) -> "PageRun":
        loaded, hand = _cards(fields)
        options = _keywords(fields, (*_OF_THE_RUN, *_OF_THE_ROUND))
        if options.get("joker") is not None:
            options["joker"] = _with_starting_suits(options["joker"], loaded)
        target = _target(fields)
        if loaded.save is None:
            options.setdefault("blind", "small")
            if "chips" not in target:
                target.setdefault("ante", 1)
        deck, stake = loaded.as_deck(), target.get("stake")
        position = Position.of(deck, options, balatro.blind, stake=stake, starts_next_blind=True)
        # Refuses a bad target now, since `described` passes over one that is missing.
        position.needed(target.get("chips"))
        if "chips" in target and loaded.so_far:
            target["chips"] -= loaded.so_far.scored or 0
        if position.round:
            hand = _as_in(position.face_up, hand)
        size = number(fields.get("hand-size", position.hand_size))
        size = whole_number("hand-size", size, 1, LARGEST_HAND)
        if "hand" in fields:
            size = max(size, len(hand))
        if max(size, len(hand)) > MAX_HAND or len(position.build.jokers) > MAX_JOKERS:
            raise InputError(
                f"the page takes hands of up to {MAX_HAND} cards, and {MAX_JOKERS} jokers; "
                "use the command line"
            )
        to_draw = min(_count(fields, "to-draw", MAX_HAND), MAX_HAND - len(hand))
        held = position.saved.consumables
        if "consumable" in fields:
            held = read_consumables(fields["consumable"])
        return cls(position, loaded, hand, size, options, target, to_draw, held)

    @property
    def deck(self) -> Deck:
        """With its save, as the commands take it."""
        return self.loaded.as_deck()

    @property
    def face_down(self) -> int:
        return len(self.position.round.face_down) if self.position.round else 0

    @property
    def typed_hand(self) -> Sequence[Card] | None:
        """For `blind`, which takes a round's own hand, with its face-down cards, if given none."""
        return self.hand if self.hand and not self.position.round else None

    @property
    def so_far(self) -> MovesSoFar:
        return self.loaded.so_far or MovesSoFar()

    @property
    def scored(self) -> float:
        """A typed target is on top of whatever the save had scored."""
        if "chips" in self.target:
            return self.so_far.scored or 0
        return self.position.saved.scored

    @property
    def ante(self) -> int:
        ante: int | None = self.target.get("ante", self.position.saved.ante)
        return 1 if ante is None else ante

    @property
    def is_boss(self) -> bool:
        return self.position.build.blind.key not in ("", "small", "big")

    @property
    def ending(self) -> str | None:
        """`won` or `lost`, once the moves that were followed have ended the round."""
        if not self.loaded.so_far:
            return None
        saved = self.position.saved
        has_target = bool(self.target) or saved.target is not None or saved.ante is not None
        if has_target and self.still_needed is None:
            return "won"
        return None if self.position.build.hands and (self.hand or self.unseen) else "lost"

    @property
    def unseen(self) -> list[Card]:
        """The pile and the face-down cards, sorted."""
        round_ = self.position.round
        return without(self.position.deck.cards, [*self.hand, *(round_.spent if round_ else ())])

    def dealt(self) -> list[Card]:
        """A random hand in place of this one, with its highest cards first."""
        cards = [*self.hand, *self.unseen]
        return sorted(random.sample(cards, min(self.hand_size, len(cards))), reverse=True)

    @property
    def needed(self) -> float:
        return needed_score(self.position, *map(self.target.get, _OF_THE_TARGET))

    @property
    def still_needed(self) -> float | None:
        """None without a target, or once the blind is beaten."""
        with suppress(InputError):
            return self.needed
        return None

    @property
    def in_round(self) -> dict[str, Any]:
        """The options for `score` and `count`, which do not look ahead to the next blind."""
        build, options = self.position.build, dict(self.options)
        if not self.loaded.round and build.blind.key in BLINDS:
            discards = min(build.discards + self.so_far.discards_used, MOST_MOVES)
            options |= {"blind": build.blind.key, "discards": discards}
        if needed := self.still_needed:
            options["chips"] = min(needed, 1e308)
        return options

    @property
    def is_under_way(self) -> bool:
        return bool(self.hand or self.position.round)


def _with_starting_suits(typed: object, loaded: Loaded) -> list[str]:
    """The page adds a joker by name alone. Its tile then shows the suit, to be changed there."""
    jokers = typed_jokers(typed, loaded, saved_run(loaded))
    return [
        f"{text}:{_STARTING_SUITS[joker.key]}" if lacks_suit(joker) else text
        for text, joker in zip(split_jokers(typed), jokers, strict=True)
    ]


def _target(fields: Fields) -> dict[str, Any]:
    target = _keywords(fields, ("chips",) if "chips" in fields else _OF_THE_TARGET)
    if "ante" in target:
        whole_number("ante", target["ante"], -1_000, 1_000)
    if "stake" in target:
        target["stake"] = read_stake(target["stake"])
    return target


def _keywords(fields: Fields, keys: Sequence[str]) -> dict[str, Any]:
    return {key.replace("-", "_"): _value(key, fields[key]) for key in keys if key in fields}


def _value(key: str, value: Any) -> Any:
    """A link has only text. Values are validated by the commands."""
    if key in _NUMBERS and isinstance(value, str):
        check_no_thousands_dot(value)
        with suppress(ValueError):
            figure = float(value.replace(",", ""))
            return int(figure) if figure.is_integer() and key != "chips" else figure
    if key in _SWITCHES and value in ("true", "false", ""):
        return value != "false"
    return value


def _count(fields: Fields, key: str, most: int) -> int:
    return whole_number(key, number(fields.get(key, 0)), 0, most)


def unedited(fields: Fields) -> Unpacked:
    """The save or the named deck, before `remove` and `add`."""
    if "save" not in fields:
        name = choose("deck", fields.get("deck", "standard"), {name: name for name in DECKS})
        return Unpacked(Loaded.of(Deck.load(name)), ())
    if switch("new-round", _value("new-round", fields.get("new-round", False))):
        return Unpacked(between_rounds(unpack(fields["save"]).loaded), ())
    return unpack(fields["save"])


def _cards(fields: Fields) -> tuple[Loaded, Sequence[Card]]:
    loaded, saved_hand = unedited(fields)
    deck = loaded.deck.remove(fields.get("remove", ())).add(fields.get("add", ()))
    loaded = replace(loaded, deck=deck, so_far=_moves_so_far(fields))
    if "hand" not in fields and not loaded.so_far and not without(saved_hand, deck.cards):
        return loaded, saved_hand
    typed = fields.get("hand", saved_hand)
    hand = () if typed == "none" else _playing_cards(typed)
    return _holding(loaded, hand, _count(fields, "face-down", MAX_HAND)), hand


def _playing_cards(typed: Any) -> tuple[Card, ...]:
    cards = tuple(read_cards(typed))
    for card in cards:
        if card.traits.name or card.traits.tags or card.traits.attributes:
            raise InputError(f"{quoted(card.full_text)} is not one of Balatro's playing cards")
    check_cards(cards)
    return cards


def _moves_so_far(fields: Fields) -> MovesSoFar | None:
    if fields.keys().isdisjoint(OF_THE_MOVES):
        return None
    scored = _value("scored", fields.get("scored"))
    if scored is not None and not (type(scored) in (int, float) and 0 <= scored <= 1e308):
        raise InputError(f"the round's score is a number such as 1,250, not {quoted(scored)}")
    return MovesSoFar(
        spent=_playing_cards(fields.get("spent", ())),
        hands_used=_count(fields, "hands-used", MOST_MOVES),
        discards_used=_count(fields, "discards-used", MOST_MOVES),
        scored=None if scored is None else float(scored),
    )


def _holding(loaded: Loaded, hand: Sequence[Card], face_down: int) -> Loaded:
    """A card that the deck lacks replaces one of its rank and suit, or else is added."""
    deck, save, round_, so_far = loaded.deck, loaded.save, loaded.round, loaded.so_far
    spent_before = round_.spent if round_ else ()
    spent_since = so_far.spent if so_far else ()
    free, drawn = without(deck.cards, spent_before), [*hand, *spent_since]
    lacking, spare = without(drawn, free), without(free, drawn)
    was_held = {card.full_text for card in round_.hand} if round_ else set()
    spare.sort(key=lambda card: (card.full_text not in was_held, len(card.modifiers)))
    replaced = []
    for card in lacking:
        faces = [other.full_text.partition(":")[0] for other in spare]
        if (face := card.full_text.partition(":")[0]) in faces:
            replaced.append(spare.pop(faces.index(face)))
    # Any unseen cards can stand for the face-down ones, which are only counted.
    unseen = in_order(spare)
    now = replace(
        round_ or Round((), (), None, ""),
        hand=in_order([*hand, *unseen[:face_down]]),
        pile=unseen[face_down:],
        face_down=unseen[:face_down],
        spent=(*spent_before, *spent_since),
    )
    if save and round_:
        # Cerulean Bell chooses anew after each move.
        save = replace(save, round=replace(now, forced=None) if spent_since else now)
    elif so_far:
        so_far = replace(so_far, round=now)
    deck = replace(deck, cards=(*without(deck.cards, replaced), *lacking))
    return replace(loaded, deck=deck, save=save, so_far=so_far)


def _as_in(cards: Sequence[Card], order: Sequence[Card]) -> list[Card]:
    """The cards in the order of the same ones, which may still have a boss's debuffs."""
    if not without(cards, order):
        return list(order)
    places = [card.full_text.removesuffix(":debuffed") for card in order]
    return sorted(cards, key=lambda card: places.index(card.full_text))

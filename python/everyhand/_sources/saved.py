"""What a Balatro save holds besides its deck. Most runs load none, and never import this."""

from dataclasses import dataclass, field

from everyhand._cards.card import Card
from everyhand._cards.deck import without


@dataclass(frozen=True)
class Round:
    """A round in progress.

    Attributes:
        hand: The cards in hand, sorted.
        pile: The cards still to be drawn, sorted: their true order would spoil the run.
        discards_left: None where the save has no whole number up to 1,000 for it.
        blind: The blind's name, or "" once it is disabled.
        face_down: The cards in hand that the player cannot see.
        spent: The cards played or discarded so far.
        forced: The face-up card that Cerulean Bell has chosen.
    """

    hand: tuple[Card, ...]
    pile: tuple[Card, ...]
    discards_left: int | None
    blind: str
    face_down: tuple[Card, ...] = ()
    spent: tuple[Card, ...] = field(default=(), compare=False)
    forced: Card | None = field(default=None, compare=False)

    @property
    def face_up(self) -> list[Card]:
        return without(self.hand, self.face_down)


@dataclass(frozen=True)
class MovesSoFar:
    """What a player has reported of a round, since its save or its start.

    Attributes:
        round: The cards as they now lie, unless a save's own round has them.
        spent: The cards of those moves.
        scored: The round's whole score, in place of a save's.
    """

    round: Round | None = None
    spent: tuple[Card, ...] = ()
    hands_used: int = 0
    discards_used: int = 0
    scored: float | None = None


@dataclass(frozen=True)
class SaveTables:
    """The Lua values that scores need, as the game wrote them. They hold none of the deck.

    A damaged or modded save may have anything in their place, so read them with `lua.at`.
    """

    version: object
    back: object
    blind: object
    game: object
    jokers: object
    consumables: object
    shop: object
    # The shop's other shelves, and the cards of an open pack.
    vouchers: object = None
    boosters: object = None
    pack: object = None


@dataclass(frozen=True)
class Save:
    """What a Balatro save holds besides its deck.

    Attributes:
        round: None between rounds.
        tables: None only in a deck that the first release pickled, which kept just the round.
        discards: How many each round starts with.
        debuffed_jokers: The rule switches of jokers that only a boss's debuff keeps off.
        modded_modifiers: Those on its cards that are not the game's own, as "seal green".
        are_debuffs_lifted: Whether to ignore the boss's debuffs, which `tables` still shows.
        has_left_round: Whether its round was set aside, to ask about the next one.
        is_in_shop: Whether the shop is open.
        pack_hand: The cards that an open pack has dealt for its Tarots to edit, sorted.
    """

    round: Round | None
    tables: SaveTables | None
    discards: int | None = None
    debuffed_jokers: tuple[str, ...] = ()
    modded_modifiers: tuple[str, ...] = ()
    are_debuffs_lifted: bool = False
    has_left_round: bool = False
    is_in_shop: bool = False
    pack_hand: tuple[Card, ...] = ()

    @property
    def keeps_debuffs(self) -> bool:
        return self.round is not None and not self.are_debuffs_lifted

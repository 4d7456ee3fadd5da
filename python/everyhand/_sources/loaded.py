"""What a source gives: a deck, and beside it whatever else its file holds."""

from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from everyhand._cards.deck import Deck

if TYPE_CHECKING:
    from everyhand._cards.pays import Pays
    from everyhand._cards.script import Script
    from everyhand._sources.backs import Back
    from everyhand._sources.saved import MovesSoFar, Round, Save, SaveTables


@dataclass(frozen=True)
class Loaded:
    """A deck, and the other parts of the file that it came from.

    Attributes:
        questions: For `odds`: each one's name, if it has one, and its text.
        pays: For `game`: the pay of each category.
        redraw: For `game`: whether cards may be replaced.
        script: For `solve`: the steps of the game.
        card_data: The file that described its cards, and so describes any that are added.
        back: For `balatro`: what a new run starts with.
        so_far: For `balatro`: the moves that the web page has followed.
    """

    deck: Deck
    save: "Save | None" = None
    questions: tuple[tuple[str | None, str], ...] = ()
    pays: "Pays" = ()
    redraw: bool = False
    script: "Script | None" = None
    back: "Back | None" = None
    so_far: "MovesSoFar | None" = None
    card_data: str | None = None

    @classmethod
    def of(cls, deck: Deck) -> "Loaded":
        """Undoes `as_deck`, with any edits that the deck has had since."""
        if isinstance(deck, LoadedDeck):
            return deck.origin.with_deck(Deck(**_arguments(deck)))
        return cls(deck)

    def as_deck(self) -> Deck:
        """All of it as one `Deck`, which is what the public functions give and take."""
        has_run = self.save or self.back or self.so_far
        if has_run or self.questions or self.pays or self.redraw or self.script or self.card_data:
            return LoadedDeck(**_arguments(self.deck), origin=self)
        return self.deck

    def with_deck(self, deck: Deck) -> "Loaded":
        return replace(self, deck=deck)

    @property
    def round(self) -> "Round | None":
        return self.save.round if self.save else None

    @property
    def tables(self) -> "SaveTables | None":
        return self.save.tables if self.save else None


@dataclass(frozen=True, eq=False, repr=False)
class LoadedDeck(Deck):
    """A deck that remembers its file, on the way from `Deck.load` through a program to a command.

    Only `Loaded.of` reads `origin`, whose own deck is the one from before any edit.
    """

    origin: Loaded = field(kw_only=True)


def _arguments(deck: Deck) -> dict[str, Any]:
    return {each.name: getattr(deck, each.name) for each in fields(Deck) if each.init}

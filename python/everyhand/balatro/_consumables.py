"""The Planet, Tarot and Spectral cards, and what each does to a hand or to the levels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import is_list, near_miss, plain_name
from everyhand._cards.card import Card, with_modifier
from everyhand._cards.scheme import RANKS
from everyhand._commands.deck.tarots import DEATH, HANGED_MAN, TAROTS, Tarot
from everyhand.balatro._categories import PLANETS

Consumables = str | Iterable[str]

_SEALS = {"Talisman": "gold", "Deja Vu": "red", "Trance": "blue", "Medium": "purple"}
_CRYPTID = "Cryptid"
# These are random, or change neither the hand nor the levels.
_OTHER_TAROTS = (
    *("The Fool", "The High Priestess", "The Emperor", "The Hermit"),
    *("The Wheel of Fortune", "Temperance", "Judgement"),
)
_OTHER_SPECTRALS = (
    *("Familiar", "Grim", "Incantation", "Aura", "Wraith", "Sigil", "Ouija"),
    *("Ectoplasm", "Immolate", "Ankh", "Hex", "The Soul"),
)


@dataclass(frozen=True)
class Consumable:
    name: str
    # "planet", "tarot" or "spectral", and empty for a mod's own.
    kind: str = ""
    # The categories that it raises by a level.
    raises: tuple[int, ...] = ()
    tarot: Tarot | None = None
    seal: str | None = None
    # A negative one takes no slot.
    is_negative: bool = False

    @property
    def edits_cards(self) -> bool:
        return bool(self.tarot or self.seal) or self.name == _CRYPTID

    def targets(self, cards: int) -> Iterator[tuple[int, ...]]:
        """Each choice of places in a hand, fewest first. Death's first card becomes its second."""
        if self.tarot == DEATH:
            yield from permutations(range(cards), 2)
            return
        for size in range(1, (self.tarot.most if self.tarot else 1) + 1):
            yield from combinations(range(cards), size)

    def edited(self, cards: Sequence[Card]) -> list[Card]:
        """What takes the place of its targets."""
        if self.tarot == HANGED_MAN:
            return []
        if self.tarot == DEATH:
            return [cards[1]] * 2
        if self.tarot:
            # A stone hides its rank and suit from the player.
            tarot = self.tarot
            return [c if "stone" in c.modifiers else tarot.edited(c, RANKS) for c in cards]
        if self.seal:
            return [with_modifier(card, self.seal) for card in cards]
        # Cryptid adds two copies.
        return [*cards] * 3


_ALL = (
    *(Consumable(name, "planet", raises=(place,)) for place, name in enumerate(PLANETS)),
    *(Consumable(tarot.full_title, "tarot", tarot=tarot) for tarot in TAROTS.values()),
    *(Consumable(name, "tarot") for name in _OTHER_TAROTS),
    Consumable("Black Hole", "spectral", raises=tuple(range(len(PLANETS)))),
    *(Consumable(name, "spectral", seal=f"{colour}-seal") for name, colour in _SEALS.items()),
    *(Consumable(name, "spectral") for name in (_CRYPTID, *_OTHER_SPECTRALS)),
)
_BY_NAME = {plain_name(each.name.removeprefix("The ")): each for each in _ALL}
# As a save spells it.
_BY_NAME["heirophant"] = _BY_NAME["hierophant"]


def consumable_with_key(key: str) -> Consumable:
    """The key is a save's, without its `c_`."""
    return _BY_NAME.get(plain_name(key), Consumable(key))


def read_consumables(given: object) -> tuple[Consumable, ...]:
    """Reads `["jupiter", "The Sun, death"]`, or `"none"`."""
    names: list[str] = []
    for text in given if is_list(given) else [given]:
        if not isinstance(text, str):
            raise InputError(f"consumable is a name such as jupiter, not {quoted(text)}")
        names += text.split(",")
    return tuple(_named(name.strip()) for name in names if plain_name(name) != "none")


def _named(name: str) -> Consumable:
    plain = plain_name(name.lower().removeprefix("c_")).removeprefix("the")
    if plain in _BY_NAME:
        return _BY_NAME[plain]
    if guess := near_miss(plain, _BY_NAME):
        typed = _BY_NAME[guess].name.lower().replace(" ", "-")
        raise InputError(f"unknown consumable {quoted(name)}; did you mean {typed}?")
    raise InputError(
        f"unknown consumable {quoted(name)}; "
        "name a Planet, Tarot or Spectral card, such as jupiter or the-sun"
    )


def use_in_words(name: str, cards: Sequence[str]) -> str:
    if name == DEATH.full_title:
        return f"Use {name} to turn {' into '.join(cards)}"
    return f"Use {name} on {' '.join(cards)}" if cards else f"Use {name}"

"""Balatro's cards, jokers and categories, written the slow and obvious way.

Nothing here comes from the package, so that it can judge it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

# Chips and mult at level 1, then what each level adds. Strongest first.
CATEGORIES = {
    "flush_five": (160, 16, 50, 3),
    "flush_house": (140, 14, 40, 4),
    "five_of_a_kind": (120, 12, 35, 3),
    "straight_flush": (100, 8, 40, 4),
    "four_of_a_kind": (60, 7, 30, 3),
    "full_house": (40, 4, 25, 2),
    "flush": (35, 4, 15, 2),
    "straight": (30, 4, 30, 3),
    "three_of_a_kind": (30, 3, 20, 2),
    "two_pair": (20, 2, 20, 1),
    "pair": (10, 2, 15, 1),
    "high_card": (5, 1, 10, 1),
}
RANKS = "23456789TJQKA"
SUITS = {"s": "spades", "h": "hearts", "c": "clubs", "d": "diamonds"}
ENHANCEMENTS = ("bonus", "mult", "wild", "glass", "steel", "stone", "gold", "lucky")
EDITIONS = ("foil", "holographic", "polychrome", "negative")
SEALS = ("red-seal", "gold-seal", "blue-seal", "purple-seal")


def names(text):
    return tuple(text.split())


UNCOMMON = names("""
    acrobat arrowhead astronomer blackboard bloodstone bootstraps bull burglar card-sharp
    cartomancer castle ceremonial-dagger certificate cloud-9 constellation diet-cola dusk erosion
    fibonacci flash-card flower-pot four-fingers gift-card glass-joker hack hiker hologram
    joker-stencil loyalty-card luchador lucky-cat madness marble-joker matador merry-andy midas-mask
    mime mr-bones onyx-agate oops-all-6s pareidolia ramen rocket rough-gem satellite seance
    seeing-double seltzer shortcut showman sixth-sense smeared-joker sock-and-buskin space-joker
    spare-trousers steel-joker stone-joker the-idol throwback to-the-moon trading-card troubadour
    turtle-bean vampire
""")
OTHER_RARITIES = names("""
    8-ball abstract-joker ancient-joker banner baron baseball-card blue-joker blueprint brainstorm
    burnt-joker business-card campfire canio cavendish chaos-the-clown chicot clever-joker
    crafty-joker crazy-joker credit-card delayed-gratification devious-joker dna drivers-license
    droll-joker drunkard egg even-steven faceless-joker fortune-teller gluttonous-joker golden-joker
    golden-ticket greedy-joker green-joker gros-michel half-joker hallucination hanging-chad
    hit-the-road ice-cream invisible-joker joker jolly-joker juggler lusty-joker mad-joker
    mail-in-rebate misprint mystic-summit obelisk odd-todd perkeo photograph popcorn raised-fist
    red-card reserved-parking ride-the-bus riff-raff runner scary-face scholar shoot-the-moon
    sly-joker smiley-face splash square-joker stuntman supernova superposition swashbuckler the-duo
    the-family the-order the-tribe the-trio to-do-list triboulet vagabond walkie-talkie wee-joker
    wily-joker wrathful-joker yorick zany-joker
""")
UNCOPYABLE = names("""
    astronomer chaos-the-clown chicot cloud-9 credit-card delayed-gratification drunkard egg
    four-fingers gift-card golden-joker invisible-joker juggler merry-andy midas-mask mr-bones
    oops-all-6s pareidolia rocket satellite shortcut showman sixth-sense smeared-joker splash
    to-the-moon trading-card troubadour turtle-bean
""")
JOKERS = tuple(sorted(UNCOMMON + OTHER_RARITIES))


class Card(NamedTuple):
    """`rank` and `suit` are the printed ones, which a stone hides. A bare stone has neither."""

    rank: str = ""
    suit: str = ""
    enhancement: str = ""
    edition: str = ""
    seal: str = ""
    extra: int = 0
    debuffed: bool = False

    def __str__(self):
        extra = f"+{self.extra}" if self.extra else ""
        parts = (self.rank + self.suit, self.enhancement, self.edition, self.seal, extra)
        return ":".join(filter(None, (*parts, "debuffed" if self.debuffed else "")))

    @property
    def shown_rank(self):
        return None if self.enhancement == "stone" else self.rank or None

    @property
    def rank_chips(self):
        if not self.shown_rank:
            return 0
        return 11 if self.rank == "A" else min(RANKS.index(self.rank) + 2, 10)

    def suits(self, smeared):
        if self.enhancement == "stone" or not self.suit:
            return set()
        if self.enhancement == "wild" and not self.debuffed:
            return set(SUITS)
        if smeared:
            return set("sc" if self.suit in "sc" else "hd")
        return {self.suit}


def parse_card(text):
    fields = {}
    for part in text.split(":"):
        if part in ENHANCEMENTS:
            fields["enhancement"] = part
        elif part in EDITIONS:
            fields["edition"] = part
        elif part in SEALS:
            fields["seal"] = part
        elif part == "debuffed":
            fields["debuffed"] = True
        elif part.startswith("+"):
            fields["extra"] = int(part)
        else:
            fields["rank"], fields["suit"] = part
    return Card(**fields)


def parse_cards(text):
    return tuple(map(parse_card, text.split()))


def written(cards):
    return " ".join(map(str, cards))


class Joker(NamedTuple):
    """`value` is the running figure. `aim` is a suit, rank, card or category, or for Yorick the
    number of cards still to discard."""

    name: str
    value: float | None = None
    aim: str | int | None = None
    edition: str = ""
    debuffed: bool = False

    def __str__(self):
        aim = SUITS.get(self.aim) if self.name == "castle" else self.aim
        setting = ":".join(str(part) for part in (self.value, aim) if part is not None)
        parts = (f"{self.name}={setting}" if setting else self.name, self.edition)
        return ":".join(filter(None, (*parts, "debuffed" if self.debuffed else "")))


def parse_joker(text):
    name, *parts = text.replace("=", ":").split(":")
    fields = {}
    for part in parts:
        if part in EDITIONS:
            fields["edition"] = part
        elif part == "debuffed":
            fields["debuffed"] = True
        elif name in ("the-idol", "mail-in-rebate", "to-do-list"):
            fields["aim"] = part
        elif "value" not in fields and name != "ancient-joker":
            fields["value"] = float(part) if "." in part else int(part)
        else:
            fields["aim"] = int(part) if name == "yorick" else part[0]
    return Joker(name, **fields)


@dataclass(frozen=True)
class Run:
    """All that a move reads or changes, but the cards. Tuples of numbers follow `CATEGORIES`."""

    jokers: tuple = ()
    levels: tuple = (1,) * len(CATEGORIES)
    times_played: tuple = (0,) * len(CATEGORIES)
    played_this_round: tuple = (0,) * len(CATEGORIES)
    planets: tuple = (0,) * len(CATEGORIES)
    blind: str | None = None
    hands: int = 4
    discards: int = 3
    discards_used: int = 0
    money: int = 0
    pile: int = 44
    plasma: bool = False
    # For The Ox, and for The Mouth.
    most_played: str | None = None
    first_played: str | None = None


def by_category(numbers, default=0):
    """A dict as one of the tuples in a `Run`."""
    return tuple(numbers.get(category, default) for category in CATEGORIES)


def in_straight(cards, length, shortcut):
    """The places of the cards whose ranks are part of some straight."""
    steps = (1, 2) if shortcut else (1,)
    places = set()
    for order in (RANKS, "A" + RANKS[:-1]):
        heights = {at: order.index(card.rank) for at, card in enumerate(cards) if card.shown_rank}
        for run in combinations(sorted(set(heights.values())), length):
            if all(higher - lower in steps for lower, higher in pairwise(run)):
                places |= {at for at, height in heights.items() if height in run}
    return places


def in_flush(cards, length, smeared):
    for suit in SUITS:
        places = {at for at, card in enumerate(cards) if suit in card.suits(smeared)}
        if len(places) >= length:
            return places
    return set()


@cache
def patterns(cards, four_fingers, shortcut, smeared):
    """Each pattern in the play, strongest first, with the places of the cards that make it."""
    ranks = [card.shown_rank for card in cards]
    copies = Counter(filter(None, ranks))

    def of_a_kind(least):
        return {at for at, rank in enumerate(ranks) if copies[rank] >= least}

    length = 4 if four_fingers else 5
    straight, flush = in_straight(cards, length, shortcut), in_flush(cards, length, smeared)
    two_pair = sum(count >= 2 for count in copies.values()) == 2 and of_a_kind(2)
    full_house = of_a_kind(3) and two_pair
    found = {
        "flush_five": flush and of_a_kind(5),
        "flush_house": flush and full_house,
        "five_of_a_kind": of_a_kind(5),
        "straight_flush": straight and flush and straight | flush,
        "four_of_a_kind": of_a_kind(4),
        "full_house": full_house,
        "flush": flush,
        "straight": straight,
        "three_of_a_kind": of_a_kind(3),
        "two_pair": two_pair,
        "pair": of_a_kind(2),
    }
    highest = {ranks.index(max(copies, key=RANKS.index))} if copies else set()
    return {name: places for name, places in found.items() if places} | {"high_card": highest}

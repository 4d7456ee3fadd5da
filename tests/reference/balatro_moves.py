"""A discard in Balatro, and what it has in common with a play."""

from dataclasses import replace
from types import SimpleNamespace

from tests.reference.balatro_pieces import (
    CATEGORIES,
    UNCOPYABLE,
    Joker,
    by_category,
    patterns,
)

SUIT_BOSSES = {"the-club": "c", "the-goad": "s", "the-head": "h", "the-window": "d"}


def category_of(run, cards):
    move = Move(run)
    return next(iter(move.patterns([move.under_boss(card) for card in cards])))


def discard(run, cards):
    move = Move(run)
    seen = [move.under_boss(card) for card in cards]
    if run.discards_used == 0:
        for joker, _ in move.acting:
            if joker.name == "burnt-joker":
                move.levels[category_of(run, cards)] += 1
            if joker.name == "trading-card" and len(cards) == 1:
                move.money += 3
        if move.has("trading-card") and len(cards) == 1:
            move.destroy(seen[0])
    move.react_to_discard(seen)
    return replace(move.run_after(), discards=run.discards - 1, discards_used=run.discards_used + 1)


class Move:
    """A copy of the run that can be changed, and what plays and discards have in common."""

    def __init__(self, run):
        self.run = run
        self.money = run.money
        self.levels = dict(zip(CATEGORIES, run.levels, strict=True))
        self.jokers = [SimpleNamespace(**joker._asdict(), gone=False) for joker in run.jokers]
        self.working = [joker for joker in self.jokers if not joker.debuffed]
        self.names = [joker.name for joker in self.working]
        self.effects = [self.effect_at(place) for place in range(len(self.jokers))]
        # Left to right: whose effect acts, and whether it is the joker itself and not a copy.
        self.acting = [
            (effect, effect is joker)
            for effect, joker in zip(self.effects, self.jokers, strict=True)
            if effect
        ]
        self.boss = None if self.has("chicot") else run.blind
        self.smeared = self.has("smeared-joker")

    def has(self, name):
        return name in self.names

    def effect_at(self, place):
        """The joker whose effect acts at this place, if any."""
        visited = []
        while place < len(self.jokers) and place not in visited:
            joker = self.jokers[place]
            if joker.debuffed or (visited and joker.name in UNCOPYABLE):
                return None
            if joker.name not in ("blueprint", "brainstorm"):
                return joker
            visited.append(place)
            place = place + 1 if joker.name == "blueprint" else 0
        return None

    def patterns(self, cards):
        return patterns(tuple(cards), self.has("four-fingers"), self.has("shortcut"), self.smeared)

    def is_face(self, card):
        return not card.debuffed and (self.has("pareidolia") or card.shown_rank in ("J", "Q", "K"))

    def under_boss(self, card):
        is_hit = (
            SUIT_BOSSES.get(self.boss) in card.suits(self.smeared)
            or (self.boss == "the-plant" and self.is_face(card))
            or self.boss == "verdant-leaf"
        )
        return card._replace(debuffed=True) if is_hit else card

    def grow(self, name, amount):
        for joker in self.working:
            if joker.name == name:
                joker.value += amount

    def react_to_discard(self, cards):
        live = [card for card in cards if not card.debuffed]
        for joker, itself in self.acting:
            match joker.name:
                case "faceless-joker" if sum(map(self.is_face, cards)) >= 3:
                    self.money += 5
                case "mail-in-rebate" if joker.aim:
                    self.money += 5 * sum(card.shown_rank == joker.aim for card in live)
                case "green-joker" if itself:
                    joker.value = max(0, joker.value - 1)
                case "castle" if itself:
                    joker.value += 3 * sum(joker.aim in card.suits(self.smeared) for card in live)
                case "hit-the-road" if itself:
                    joker.value += 0.5 * sum(card.shown_rank == "J" for card in live)
                case "ramen" if itself:
                    for _ in cards:
                        joker.value = max(1, joker.value - 0.01)
                    joker.gone = joker.value == 1
                case "yorick" if itself:
                    for _ in cards:
                        joker.aim = (joker.aim or 23) - 1
                        if joker.aim == 0:
                            joker.value, joker.aim = joker.value + 1, 23

    def tally(self, card, change):
        """Counts a card into or out of the deck, for the jokers that look at enhancements."""
        for joker in self.jokers:
            if joker.name == "drivers-license" and card.enhancement:
                joker.value = max(0, joker.value + change)
            if joker.name == "stone-joker" and card.enhancement == "stone":
                joker.value = max(0, joker.value + 25 * change)
            if joker.name == "steel-joker" and card.enhancement == "steel":
                joker.value = 1 + 0.2 * max(0, round((joker.value - 1) / 0.2) + change)

    def resize_deck(self, change):
        """Erosion's value goes below 0 for a deck above its first size, and then gives nothing."""
        for joker in self.jokers:
            if joker.name == "erosion":
                joker.value -= 4 * change

    def destroy(self, card):
        self.tally(card, -1)
        self.resize_deck(-1)
        if self.is_face(card):
            self.grow("canio", 1)

    def run_after(self):
        freed = sum(joker.gone and joker.edition != "negative" for joker in self.jokers)
        jokers = tuple(
            Joker(
                joker.name,
                joker.value + freed if joker.name == "joker-stencil" else joker.value,
                joker.aim,
                joker.edition,
                joker.debuffed,
            )
            for joker in self.jokers
            if not joker.gone
        )
        return replace(self.run, jokers=jokers, levels=by_category(self.levels), money=self.money)

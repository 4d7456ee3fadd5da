"""A play in Balatro, one step at a time.

Luck comes from `dice.choose`, and `outcomes` replays a move once for every way the dice can fall.
Refilling the hand, and so `Run.pile`, is left to the caller.
"""

from dataclasses import replace
from itertools import combinations, permutations
from math import ceil, floor
from typing import NamedTuple

from tests.reference.balatro_moves import Move
from tests.reference.balatro_pieces import (
    CATEGORIES,
    RANKS,
    SUITS,
    UNCOMMON,
    Run,
    by_category,
    names,
)
from tests.reference.dice import outcomes

# Jokers whose main effect is their running value.
VALUE_IS_CHIPS = names("runner square-joker wee-joker ice-cream castle stone-joker")
VALUE_IS_MULT = names("""
    green-joker ride-the-bus spare-trousers ceremonial-dagger red-card flash-card popcorn
    swashbuckler erosion fortune-teller
""")
VALUE_IS_FACTOR = names("""
    obelisk vampire lucky-cat ramen hit-the-road yorick glass-joker canio hologram constellation
    campfire madness throwback joker-stencil steel-joker
""")

# The pattern that a joker asks for, and what it gives.
FOR_A_PATTERN = {
    "jolly-joker": ("pair", {"mult": 8}),
    "zany-joker": ("three_of_a_kind", {"mult": 12}),
    "mad-joker": ("two_pair", {"mult": 10}),
    "crazy-joker": ("straight", {"mult": 12}),
    "droll-joker": ("flush", {"mult": 10}),
    "sly-joker": ("pair", {"chips": 50}),
    "wily-joker": ("three_of_a_kind", {"chips": 100}),
    "clever-joker": ("two_pair", {"chips": 80}),
    "devious-joker": ("straight", {"chips": 100}),
    "crafty-joker": ("flush", {"chips": 80}),
    "the-duo": ("pair", {"times": 2}),
    "the-trio": ("three_of_a_kind", {"times": 3}),
    "the-family": ("four_of_a_kind", {"times": 4}),
    "the-order": ("straight", {"times": 3}),
    "the-tribe": ("flush", {"times": 2}),
}
FOR_A_SUIT = {
    "greedy-joker": ("d", {"mult": 3}),
    "lusty-joker": ("h", {"mult": 3}),
    "wrathful-joker": ("s", {"mult": 3}),
    "gluttonous-joker": ("c", {"mult": 3}),
    "arrowhead": ("s", {"chips": 50}),
    "onyx-agate": ("c", {"mult": 7}),
    "rough-gem": ("d", {"money": 1}),
}
FOR_RANKS = {
    "fibonacci": (set("A2358"), {"mult": 8}),
    "even-steven": (set("2468T"), {"mult": 4}),
    "odd-todd": (set("A3579"), {"chips": 31}),
    "scholar": (set("A"), {"chips": 20, "mult": 4}),
    "walkie-talkie": (set("T4"), {"chips": 10, "mult": 4}),
    "triboulet": (set("KQ"), {"times": 2}),
}


class Played(NamedTuple):
    score: int
    category: str
    run: Run
    held: tuple


def play(run, played, held, dice):
    move = Play(run, played, held, dice)
    score = move.score()
    move.finish()
    return Played(score, move.category, move.run_after(), tuple(move.held))


def scores(run, played, held=(), limit=None):
    """The chance of each score. It skips the rolls that come after scoring."""
    return outcomes(lambda dice: Play(run, played, held, dice).score(), limit)


class Play(Move):
    def __init__(self, run, played, held, dice):
        super().__init__(run)
        self.dice = dice
        self.cards = [self.under_boss(card) for card in played]
        self.dealt = list(self.cards)
        self.held = list(held)
        self.copies = []
        self.times_played = dict(zip(CATEGORIES, run.times_played, strict=True))
        self.this_round = dict(zip(CATEGORIES, run.played_this_round, strict=True))
        self.is_first, self.is_last = not any(run.played_this_round), run.hands == 1
        self.chips = self.mult = 0.0
        self.refused = self.set_off_boss = False

    def one_in(self, n):
        chance = min(1, 2 ** self.names.count("oops-all-6s") / n)
        return self.dice.choose([(1 - chance, False), (chance, True)])

    def give(self, chips=0, mult=0, times=1, money=0):
        self.chips += chips
        self.mult = (self.mult + mult) * times
        self.money += money

    def scoring_cards(self):
        return [self.cards[at] for at in self.scoring]

    def score(self):
        self.spend_hand()
        self.meet_boss()
        if self.refused:
            self.money += 8 * sum(joker.name == "matador" for joker, _ in self.acting)
            return 0
        for joker, itself in self.acting:
            self.before(joker, itself)
        self.set_base()
        for at in self.scoring:
            if not self.cards[at].debuffed:
                for _ in range(self.triggers(at)):
                    self.trigger_played(at)
        mimes = sum(joker.name == "mime" for joker, _ in self.acting)
        for at, card in enumerate(map(self.under_boss, self.held)):
            if not card.debuffed:
                for _ in range(1 + (card.seal == "red-seal") + mimes):
                    self.trigger_held(at)
        for joker, effect in zip(self.jokers, self.effects, strict=True):
            self.main_step(joker, effect)
        for _ in range(self.run.planets[list(CATEGORIES).index(self.category)]):
            self.give(times=1.5)
        if self.run.plasma:
            self.chips = self.mult = float(floor((self.chips + self.mult) / 2))
        return floor(self.chips * self.mult)

    def spend_hand(self):
        if self.boss == "the-hook" and self.held:
            places = range(len(self.held))
            hooked = self.dice.any_of(list(combinations(places, min(2, len(places)))))
            self.react_to_discard([self.held[at] for at in hooked])
            self.held = [self.held[at] for at in places if at not in hooked]
        if self.boss == "the-tooth":
            self.money -= len(self.cards)
        self.found = self.patterns(self.cards)
        self.category = next(iter(self.found))
        self.scoring = [
            at
            for at, card in enumerate(self.cards)
            if at in self.found[self.category] or card.enhancement == "stone" or self.has("splash")
        ]
        self.times_played[self.category] += 1
        self.this_round[self.category] += 1

    def meet_boss(self):
        match self.boss:
            case "the-psychic":
                self.refused = len(self.cards) < 5
            case "the-eye":
                self.refused = self.this_round[self.category] > 1
            case "the-mouth":
                self.refused = self.run.first_played not in (None, self.category)
            case "the-arm" if self.levels[self.category] > 1:
                self.levels[self.category] -= 1
                self.set_off_boss = True
            case "the-ox" if self.category == self.run.most_played:
                self.money = 0
                self.set_off_boss = True
            case "the-flint":
                self.set_off_boss = True
        self.set_off_boss |= any(card.debuffed for card in self.scoring_cards())

    def before(self, joker, itself):
        match joker.name:
            case "green-joker" if itself:
                joker.value += 1
            case "ride-the-bus" if itself:
                joker.value = 0 if any(map(self.is_face, self.scoring_cards())) else joker.value + 1
            case "spare-trousers" if itself and "two_pair" in self.found:
                joker.value += 2
            case "runner" if itself and "straight" in self.found:
                joker.value += 15
            case "square-joker" if itself and len(self.cards) == 4:
                joker.value += 4
            case "obelisk" if itself:
                is_behind = max(self.run.times_played) > self.times_played[self.category] - 1
                joker.value = joker.value + 0.2 if is_behind else 1
            case "vampire" if itself:
                stripped = 0
                for at in self.scoring:
                    if self.cards[at].enhancement and not self.cards[at].debuffed:
                        self.cards[at] = self.cards[at]._replace(enhancement="")
                        stripped += 1
                joker.value += 0.1 * stripped
            case "midas-mask":
                for at in self.scoring:
                    if self.is_face(self.cards[at]):
                        self.cards[at] = self.cards[at]._replace(enhancement="gold")
            case "space-joker" if self.one_in(4):
                self.levels[self.category] += 1
            case "dna" if self.is_first and len(self.cards) == 1:
                self.held.append(self.cards[0])
                self.copies.append(self.cards[0])
                self.grow("hologram", 0.25)
                self.resize_deck(1)
            case "to-do-list" if joker.aim == self.category:
                self.money += 4

    def set_base(self):
        chips, mult, more_chips, more_mult = CATEGORIES[self.category]
        gained = self.levels[self.category] - 1
        chips, mult = chips + gained * more_chips, mult + gained * more_mult
        if self.boss == "the-flint":
            chips, mult = ceil(chips / 2), ceil(mult / 2)
        self.give(chips, mult)

    def triggers(self, at):
        card = self.cards[at]
        repeats = {
            "hack": card.shown_rank in ("2", "3", "4", "5"),
            "sock-and-buskin": self.is_face(card),
            "hanging-chad": 2 * (at == self.scoring[0]),
            "dusk": self.is_last,
            "seltzer": 1,
        }
        by_jokers = sum(repeats.get(joker.name, 0) for joker, _ in self.acting)
        return 1 + (card.seal == "red-seal") + by_jokers

    def trigger_played(self, at):
        card = self.cards[at]
        self.give(card.rank_chips + card.extra, money=3 * (card.seal == "gold-seal"))
        match card.enhancement:
            case "bonus":
                self.give(chips=30)
            case "stone":
                self.give(chips=50)
            case "mult":
                self.give(mult=4)
            case "glass":
                self.give(times=2)
            case "lucky":
                wins_mult, wins_money = self.one_in(5), self.one_in(15)
                self.give(mult=20 * wins_mult, money=20 * wins_money)
                if wins_mult or wins_money:
                    self.grow("lucky-cat", 0.25)
        match card.edition:
            case "foil":
                self.give(chips=50)
            case "holographic":
                self.give(mult=10)
            case "polychrome":
                self.give(times=1.5)
        for joker, itself in self.acting:
            self.card_effect(joker, itself, at)

    def card_effect(self, joker, itself, at):
        card = self.cards[at]
        rank, suits, is_face = card.shown_rank, card.suits(self.smeared), self.is_face(card)
        match joker.name:
            case name if name in FOR_A_SUIT and FOR_A_SUIT[name][0] in suits:
                self.give(**FOR_A_SUIT[name][1])
            case name if name in FOR_RANKS and rank in FOR_RANKS[name][0]:
                self.give(**FOR_RANKS[name][1])
            case "bloodstone" if "h" in suits and self.one_in(2):
                self.give(times=1.5)
            case "scary-face" if is_face:
                self.give(chips=30)
            case "smiley-face" if is_face:
                self.give(mult=5)
            case "photograph" if is_face:
                if not any(self.is_face(self.cards[left]) for left in self.scoring if left < at):
                    self.give(times=2)
            case "ancient-joker" if joker.aim in suits:
                self.give(times=1.5)
            case "the-idol" if rank == joker.aim[0] and joker.aim[1] in suits:
                self.give(times=2)
            case "hiker":
                self.cards[at] = card._replace(extra=card.extra + 5)
            case "wee-joker" if itself and rank == "2":
                joker.value += 8
            case "golden-ticket" if card.enhancement == "gold":
                self.give(money=4)
            case "business-card" if is_face and self.one_in(2):
                self.give(money=2)

    def trigger_held(self, at):
        card = self.held[at]
        if card.enhancement == "steel":
            self.give(times=1.5)
        for joker, _ in self.acting:
            match joker.name:
                case "baron" if card.shown_rank == "K":
                    self.give(times=1.5)
                case "shoot-the-moon" if card.shown_rank == "Q":
                    self.give(mult=13)
                case "raised-fist" if at == self.lowest_held():
                    self.give(mult=2 * card.rank_chips)
                case "reserved-parking" if self.is_face(card) and self.one_in(2):
                    self.give(money=1)

    def lowest_held(self):
        ranked = [at for at, card in enumerate(self.held) if card.shown_rank]
        return min(reversed(ranked), key=lambda at: RANKS.index(self.held[at].rank), default=None)

    def main_step(self, joker, effect):
        edition = "" if joker.debuffed else joker.edition
        self.give(chips=50 * (edition == "foil"), mult=10 * (edition == "holographic"))
        if effect:
            self.main_effect(effect)
        for other, _ in self.acting:
            if other.name == "baseball-card" and joker.name in UNCOMMON:
                self.give(times=1.5)
        if edition == "polychrome":
            self.give(times=1.5)

    def main_effect(self, joker):
        match joker.name:
            case name if name in VALUE_IS_CHIPS:
                self.give(chips=joker.value)
            case name if name in VALUE_IS_MULT:
                self.give(mult=max(0, joker.value))
            case name if name in VALUE_IS_FACTOR:
                self.give(times=joker.value)
            case name if name in FOR_A_PATTERN and FOR_A_PATTERN[name][0] in self.found:
                self.give(**FOR_A_PATTERN[name][1])
            case "joker":
                self.give(mult=4)
            case "gros-michel":
                self.give(mult=15)
            case "cavendish":
                self.give(times=3)
            case "stuntman":
                self.give(chips=250)
            case "half-joker" if len(self.cards) <= 3:
                self.give(mult=20)
            case "banner":
                self.give(chips=30 * self.run.discards)
            case "mystic-summit" if self.run.discards == 0:
                self.give(mult=15)
            case "acrobat" if self.is_last:
                self.give(times=3)
            case "misprint":
                self.give(mult=self.dice.any_of(range(24)))
            case "abstract-joker":
                self.give(mult=3 * len(self.jokers))
            case "blue-joker":
                self.give(chips=2 * self.run.pile)
            case "bull":
                self.give(chips=2 * max(0, self.money))
            case "bootstraps":
                self.give(mult=2 * (max(0, self.money) // 5))
            case "supernova":
                self.give(mult=self.times_played[self.category])
            case "card-sharp" if self.this_round[self.category] > 1:
                self.give(times=3)
            case "blackboard" if self.holds_only_black():
                self.give(times=3)
            case "flower-pot" if self.scores_four_suits():
                self.give(times=3)
            case "seeing-double" if self.scores_club_and_other():
                self.give(times=2)
            case "loyalty-card" if joker.value == 0:
                self.give(times=4)
            case "drivers-license" if joker.value >= 16:
                self.give(times=3)
            case "matador" if self.set_off_boss:
                self.give(money=8)

    def holds_only_black(self):
        return all(self.under_boss(card).suits(False) & {"s", "c"} for card in self.held)

    def scores_four_suits(self):
        supplies = [
            card.suits(self.smeared)
            for card in self.scoring_cards()
            if not (card.debuffed and card.enhancement == "wild")
        ]
        return any(
            all(suit in supply for suit, supply in zip(SUITS, four, strict=True))
            for four in permutations(supplies, 4)
        )

    def scores_club_and_other(self):
        supplies = [card.suits(self.smeared) for card in self.scoring_cards() if not card.debuffed]
        return {"s", "c"} in supplies or any(
            "c" in one and other - {"c"} for one, other in permutations(supplies, 2)
        )

    def finish(self):
        """All that follows the score."""
        if not self.refused:
            self.change_deck()
        for joker in self.working:
            if joker.name in ("ice-cream", "seltzer"):
                joker.value -= 5 if joker.name == "ice-cream" else 1
                joker.gone = joker.value <= 0
            if joker.name == "loyalty-card":
                joker.value = (joker.value - 1) % 6
        others = [joker for joker in self.working if not joker.gone]
        if self.boss == "crimson-heart" and others:
            chosen = self.dice.any_of(others)
            for joker in self.jokers:
                joker.debuffed = joker is chosen
        self.run = replace(
            self.run,
            hands=self.run.hands - 1,
            times_played=by_category(self.times_played),
            played_this_round=by_category(self.this_round),
            first_played=self.run.first_played or self.category,
        )

    def change_deck(self):
        for card in self.copies:
            self.tally(card, 1)
        is_single = self.is_first and len(self.cards) == 1
        for at in self.scoring:
            card = self.cards[at]
            self.tally(card, 1)
            self.tally(self.dealt[at], -1)
            if card.debuffed:
                continue
            if self.has("sixth-sense") and is_single and card.shown_rank == "6":
                self.destroy(card)
            elif card.enhancement == "glass" and self.one_in(4):
                self.grow("glass-joker", 0.75)
                self.destroy(card)

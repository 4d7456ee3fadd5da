"""A play or a discard in Balatro, one step at a time.

Luck comes from `dice.choose`, and `outcomes` replays a move once for every way the dice can fall.
Refilling the hand, and so `Run.pile`, is left to the caller.
"""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from math import ceil, floor, prod
from types import SimpleNamespace
from typing import NamedTuple

from tests.reference.balatro_pieces import (
    CATEGORIES,
    RANKS,
    SUITS,
    UNCOMMON,
    UNCOPYABLE,
    Joker,
    Run,
    by_category,
    names,
    patterns,
)

SUIT_BOSSES = {"the-club": "c", "the-goad": "s", "the-head": "h", "the-window": "d"}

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


class TooMuchLuckError(Exception):
    """The dice can fall in more ways than the caller would wait for."""


class Dice:
    """Follows `path`, then takes the first option of each roll, and notes the paths not taken."""

    def __init__(self, path=()):
        self.path, self.taken, self.untried, self.chances = path, (), [], []

    def choose(self, options):
        """One value from a list of (chance, value)."""
        options = [option for option in options if option[0] > 0]
        if len(self.taken) < len(self.path):
            pick = self.path[len(self.taken)]
        else:
            pick = 0
            self.untried += [(*self.taken, other) for other in range(1, len(options))]
        self.taken += (pick,)
        self.chances.append(options[pick][0])
        return options[pick][1]

    def any_of(self, values):
        return self.choose([(1 / len(values), value) for value in values])


def outcomes(move, limit=None):
    """The chance of each result of `move(dice)`."""
    chances, paths, replays = Counter(), [()], 0
    while paths:
        dice = Dice(paths.pop())
        result = move(dice)
        chances[result] += prod(dice.chances)
        paths += dice.untried
        replays += 1
        if limit and replays + len(paths) > limit:
            raise TooMuchLuckError
    return dict(chances)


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

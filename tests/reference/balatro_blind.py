"""The chance of beating a blind, by trying every move, draw and roll."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

from tests.reference.balatro_moves import discard
from tests.reference.balatro_pieces import names
from tests.reference.balatro_scoring import play
from tests.reference.dice import TooMuchLuckError, outcomes

HAND_SIZES = {"juggler": 1, "troubadour": 2, "merry-andy": -1, "stuntman": -2}
# Without these jokers, and without glass or polychrome among the played cards, orders are alike.
MIND_PLAYED = names("photograph hanging-chad bloodstone triboulet ancient-joker the-idol")
MIND_HELD = names("raised-fist shoot-the-moon")


def added_cards(run):
    """What the working jokers add to the hand size."""
    return sum(
        joker.value if joker.name == "turtle-bean" else HAND_SIZES.get(joker.name, 0)
        for joker in run.jokers
        if not joker.debuffed
    )


def boss_of(run):
    has_chicot = any(joker.name == "chicot" and not joker.debuffed for joker in run.jokers)
    return None if has_chicot else run.blind


def splits(cards, sizes):
    """The ways to take some of the cards and leave the rest, with how often each comes up."""
    return Counter(
        (
            tuple(sorted(cards[at] for at in taken)),
            tuple(sorted(card for at, card in enumerate(cards) if at not in taken)),
        )
        for size in sizes
        for taken in combinations(range(len(cards)), size)
    )


def orders(run, played, held):
    jokers = {joker.name for joker in run.jokers}
    multiplies = any(c.enhancement == "glass" or c.edition == "polychrome" for c in played)
    firsts = set(permutations(played)) if multiplies or jokers & {*MIND_PLAYED} else [played]
    seconds = set(permutations(held)) if jokers & {*MIND_HELD} else [held]
    return [(first, second) for first in firsts for second in seconds]


class Round:
    """`size` is the hand size with the jokers of `run`. It gives up after `limit` plays."""

    def __init__(self, run, size, limit=float("inf")):
        self.bare_size, self.limit = size - added_cards(run), limit
        for name in ("results", "best", "after_draw"):
            setattr(self, name, cache(getattr(self, name)))

    def spend(self, work):
        self.limit -= work
        if self.limit < 0:
            raise TooMuchLuckError

    def results(self, run, played, held):
        def move(dice):
            self.spend(1)
            return play(run, played, held, dice)

        return outcomes(move)

    def before_deal(self, run, deck, needed):
        runs = [run]
        if boss_of(run) == "crimson-heart" and not any(joker.debuffed for joker in run.jokers):
            runs = [
                replace(run, jokers=(*run.jokers[:at], hit, *run.jokers[at + 1 :]))
                for at, hit in enumerate(joker._replace(debuffed=True) for joker in run.jokers)
            ] or runs
        return sum(self.after_draw(each, (), deck, needed, True) for each in runs) / len(runs)

    def after_draw(self, run, kept, pile, needed, is_deal=False):
        wanted = max(0, self.bare_size + added_cards(run) - len(kept))
        if boss_of(run) == "the-serpent" and not is_deal:
            wanted = 3
        draws, total = splits(pile, [min(wanted, len(pile))]), 0
        for (drawn, rest), ways in draws.items():
            hand = tuple(sorted(kept + drawn))
            forced = hand if hand and boss_of(run) == "cerulean-bell" else [None]
            total += ways * sum(self.best(run, hand, rest, needed, f) for f in forced) / len(forced)
        return total / draws.total()

    def best(self, run, hand, pile, needed, forced=None):
        best = 0
        for _, chance in self.moves(run, hand, pile, needed, forced):
            if (best := max(best, chance)) == 1:
                break
        return best

    def moves(self, run, hand, pile, needed, forced=None):
        """Each action with its cards, and its chance in the best order."""
        choices = [pair for pair in splits(hand, range(1, 6)) if forced in (None, *pair[0])]
        for cards, held in choices:
            chances = (self.playing(run, *way, pile, needed) for way in orders(run, cards, held))
            yield ("play", cards), max(chances)
        for cards, held in choices if run.discards else ():
            self.spend(1)
            yield ("discard", cards), self.after_draw(discard(run, cards), held, pile, needed)

    def playing(self, run, played, held, pile, needed):
        total = 0
        for result, chance in self.results(replace(run, pile=len(pile)), played, held).items():
            self.spend(0.2)
            if result.score >= needed:
                total += chance
            elif result.run.hands:
                kept = tuple(sorted(result.held))
                total += chance * self.after_draw(result.run, kept, pile, needed - result.score)
        return total

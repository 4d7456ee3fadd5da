"""Exact chances of a function that rolls dice, by replaying it for every way they can fall."""

from collections import Counter
from math import prod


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

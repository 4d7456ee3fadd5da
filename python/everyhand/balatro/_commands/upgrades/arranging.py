"""Finds the best order of a build's jokers, and how the steady player should use its discards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from everyhand._base.work import Run
from everyhand.balatro._build import Build
from everyhand.balatro._categories import NAMES
from everyhand.balatro._commands.upgrades.changes import Change
from everyhand.balatro._jokers import Joker
from everyhand.balatro._ordering import SampleHands
from everyhand.balatro._steady import best_habit, play

# A smaller gain is not worth dragging jokers for.
_WORTH_MOVING = 1.002
# Jokers with which a round's last hand may want another order than its first.
_LATE = ("card_sharp", "acrobat", "dusk", "mystic_summit", "banner", "loyalty_card")
# Those that can start a round at nothing, and so show no best place on its first hand.
_GROWING = ("green_joker", "ride_the_bus", "trousers", "obelisk", "vampire", "lucky_cat")
_GROWING_BY_DISCARDS = ("hit_the_road", "yorick")


class Arranger:
    """Chooses between builds on a few shuffles, which are not those that measure them."""

    def __init__(self, measure: str, games: int, seed: int, run: Run, *, reorder: bool) -> None:
        self._may_reorder = reorder
        self._is_by_opening = measure == "mean"
        self._games, self._seed, self._run = games, seed, run
        self._samples: dict[int, SampleHands] = {}

    def _sample(self, change: Change) -> SampleHands:
        """One sample serves decks that differ by a few cards."""
        if change.dealt not in self._samples:
            hands = SampleHands(change.cards, change.dealt, self._run.progress)
            self._samples[change.dealt] = hands
        return self._samples[change.dealt]

    def score(self, change: Change) -> float:
        if self._is_by_opening:
            return self._sample(change).total(change.build)
        return play(change.steady_round, self._games, self._seed, self._run).mean

    def best_placing(self, placings: Sequence[Change]) -> Change:
        """By sample hands alone, which is quick."""
        sample = self._sample(placings[0])
        return max(placings, key=lambda way: sum(map(sample.total, self._moments(way.build))))

    def in_best_order(self, change: Change) -> Change:
        """The change itself, unless another order is better."""
        build = change.build
        if not self._may_reorder or len(build.jokers) < 2 or build.boss == "final_acorn":
            return change
        orders = dict.fromkeys(self._proposed_orders(change))
        ways = [change.set_up(jokers, change.base_setup) for jokers in orders]
        others = [way for way in ways if way.build != build]
        if not others:
            return change
        score, best = max(((self.score(way), way) for way in others), key=lambda pair: pair[0])
        return best if score > _WORTH_MOVING * self.score(change) else change

    def with_best_habit(self, change: Change) -> Change:
        if self._is_by_opening:
            return change
        habit = best_habit(change.steady_round, self._games, self._seed, self._run)
        return replace(change, habit=habit)

    def _moments(self, build: Build) -> Iterator[Build]:
        """The build at the first hand of a round, and as it may stand at the last."""
        yield build
        if not self._is_by_opening and any(map(build.has, _LATE + _GROWING + _GROWING_BY_DISCARDS)):
            played = (0 if build.boss in ("eye", "mouth") else 1,) * len(NAMES)
            jokers = tuple(map(_late_in_round, build.jokers))
            yield replace(build, jokers=jokers, hands=1, discards=0, played_this_round=played)

    def _proposed_orders(self, change: Change) -> Iterator[tuple[Joker, ...]]:
        held = change.build.jokers
        for moment in self._moments(change.build):
            own = {id(then): now for then, now in zip(moment.jokers, held, strict=True)}
            for found in self._sample(change).orders(moment):
                order = tuple(own[id(joker)] for joker in found.jokers)
                yield order
                if not self._is_by_opening:
                    yield from _copying_setup(order)


def _late_in_round(joker: Joker) -> Joker:
    if joker.key == "loyalty_card":
        return replace(joker, value=0)
    if joker.key in _GROWING + _GROWING_BY_DISCARDS:
        return replace(joker, value=joker.value + 1)
    return joker


def _copying_setup(order: Sequence[Joker]) -> Iterator[tuple[Joker, ...]]:
    """Orders that copy a Burglar, whose hands no single play shows."""
    burglars = [joker for joker in order if joker.key == "burglar"]
    blueprints = [joker for joker in order if joker.key == "blueprint"]
    others = [joker for joker in order if joker.key not in ("burglar", "blueprint")]
    if burglars and blueprints:
        yield (*others, *blueprints, *burglars)
    if burglars and any(joker.key == "brainstorm" for joker in order):
        yield (*burglars, *(joker for joker in order if joker.key != "burglar"))
        yield (*blueprints, *burglars, *others)

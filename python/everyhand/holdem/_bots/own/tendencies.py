"""How often one opponent folds, calls and raises, and how large."""

from functools import lru_cache

from everyhand.holdem._bots.own.situations import RAISE, Decision, Situation, size_class

# How many decisions a broader class counts for in a narrower one.
_PRIOR_WEIGHT = 6.0
# A class forgets half of what it has seen on reaching this many decisions, as people change.
_MEMORY = 120
# The prior: pseudo-counts of raises in each class of size.
_USUAL_SIZES = (0.0, 2.0, 4.0, 1.0, 0.3, 0.2)


def _usual_frequencies(situation: Situation) -> tuple[float, float, float]:
    """Fold, call and raise for an unknown player, against whom a bluff about breaks even."""
    multiway = situation.opponents**-0.4
    if not situation.price:
        raises = (0.55 if situation.last_action == RAISE else 0.35) * multiway
        return 0.0, 1 - raises, raises
    stays = (0.95 - 0.85 * min(situation.price, 1)) * multiway
    raises = stays * (0.2 if situation.raises else 0.55)
    return 1 - stays, stays - raises, raises


def _classes(situation: Situation) -> tuple[str, str, str]:
    """The names of the classes that it is counted in, from the broadest to the narrowest."""
    street, raises, price, last_action, opponents, _ = situation
    # One who has raised already holds a narrow range, and answers unlike one who has not.
    history = f"preflop {raises > 0} {last_action}" if street == "preflop" else raises > 1
    broad = f"{history} {price > 0}"
    priced = f"{broad} {size_class(price)} {raises > 1}"
    return broad, priced, f"{priced} {street} {last_action} {opponents > 1}"


@lru_cache(maxsize=1024)
def _described(situation: Situation) -> tuple[tuple[str, ...], tuple[float, float, float]]:
    return _classes(situation), _usual_frequencies(situation)


class Tendencies:
    """Counts each answer beside the count expected of an unknown player in the same spots."""

    def __init__(self) -> None:
        # By class of situation: the three counts seen, then the three expected.
        self._tallies: dict[str, list[float]] = {}
        self._sizes = list(_USUAL_SIZES)

    def count(self, decision: Decision) -> None:
        _, situation, answer, size = decision
        classes, (fold, call, raise_) = _described(situation)
        if not situation.may_raise:
            call, raise_ = call + raise_, 0.0
        for name in classes:
            tally = self._tallies.get(name) or self._tallies.setdefault(name, [0.0] * 6)
            tally[answer] += 1
            tally[3] += fold
            tally[4] += call
            tally[5] += raise_
            if tally[0] + tally[1] + tally[2] > _MEMORY:
                tally[:] = [count / 2 for count in tally]
        if size:
            self._sizes[size] += 1

    def frequencies(self, situation: Situation) -> tuple[float, float]:
        """The chances of a fold and of a raise."""
        classes, usual = _described(situation)
        fold, call, raise_ = usual_fold, usual_call, usual_raise = usual
        for name in classes:
            if (tally := self._tallies.get(name)) is None:
                break
            folds, calls, raises, expected_folds, expected_calls, expected_raises = tally
            if fold:
                fold = (
                    usual_fold
                    * (folds + _PRIOR_WEIGHT * fold)
                    / (expected_folds + _PRIOR_WEIGHT * usual_fold)
                )
            call = (
                usual_call
                * (calls + _PRIOR_WEIGHT * call)
                / (expected_calls + _PRIOR_WEIGHT * usual_call)
            )
            raise_ = (
                usual_raise
                * (raises + _PRIOR_WEIGHT * raise_)
                / (expected_raises + _PRIOR_WEIGHT * usual_raise)
            )
            total = fold + call + raise_
            fold, call, raise_ = fold / total, call / total, raise_ / total
        return fold, raise_ if situation.may_raise else 0.0

    def rarity(self, size: int) -> float:
        """The share of its raises that are at least this large."""
        return sum(self._sizes[size:]) / sum(self._sizes)

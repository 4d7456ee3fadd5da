"""How often one opponent folds, calls and raises, and how large."""

from everyhand.holdem._bots.own.situations import RAISE, SIZES, Decision, Situation

# How many decisions a broader class counts for in a narrower one.
_TRUST = 4.0
# A class forgets half of what it has seen on reaching so many decisions, as people change.
_MEMORY = 120
# Before any evidence: so many raises in each class of size.
_USUAL_SIZES = (0.0, 2.0, 4.0, 1.0, 0.3, 0.2)


def usual_frequencies(situation: Situation) -> tuple[float, float, float]:
    """Fold, call and raise for a stranger, who defends about enough that a bluff breaks even."""
    crowding = situation.opponents**-0.4
    if not situation.price:
        raises = (0.55 if situation.stance == RAISE else 0.35) * crowding
        return 0.0, 1 - raises, raises
    stays = (0.95 - 0.85 * min(situation.price, 1)) * crowding
    raises = stays * (0.15 if situation.raises else 0.55)
    return 1 - stays, stays - raises, raises


class Habits:
    """Counts each answer beside the number that a stranger would have given in the same spots."""

    def __init__(self) -> None:
        # By class of situation: the three counts seen, then the three expected.
        self._tallies: dict[tuple[object, ...], list[float]] = {}
        self._sizes = list(_USUAL_SIZES)

    def count(self, decision: Decision) -> None:
        fold, call, raise_ = usual_frequencies(decision.situation)
        if not decision.situation.may_raise:
            call, raise_ = call + raise_, 0.0
        for kind in decision.situation.kinds:
            tally = self._tallies.get(kind) or self._tallies.setdefault(kind, [0.0] * 6)
            tally[decision.answer] += 1
            tally[3] += fold
            tally[4] += call
            tally[5] += raise_
            if sum(tally) > 2 * _MEMORY:
                tally[:] = [count / 2 for count in tally]
        if decision.answer == RAISE:
            self._sizes[min(max(decision.size, 1), SIZES - 1)] += 1

    def frequencies(self, situation: Situation) -> tuple[float, float]:
        """The chances of a fold and of a raise."""
        fold, call, raise_ = usual = usual_frequencies(situation)
        for kind in situation.kinds:
            if (tally := self._tallies.get(kind)) is None:
                break
            if fold:
                fold = usual[0] * (tally[0] + _TRUST * fold) / (tally[3] + _TRUST * usual[0])
            call = usual[1] * (tally[1] + _TRUST * call) / (tally[4] + _TRUST * usual[1])
            raise_ = usual[2] * (tally[2] + _TRUST * raise_) / (tally[5] + _TRUST * usual[2])
            total = fold + call + raise_
            fold, call, raise_ = fold / total, call / total, raise_ / total
        return fold, raise_ if situation.may_raise else 0.0

    def rarity(self, size: int) -> float:
        """The share of its raises that are at least this large."""
        return sum(self._sizes[size:]) / sum(self._sizes)

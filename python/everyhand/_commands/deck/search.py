"""Counts every use of a Tarot or, where there are too many, follows a beam of the best."""

from everyhand._commands.deck.counting import Count, Counting, merit
from everyhand._commands.deck.tarot_uses import Use, Uses

_MOST_USES = 200_000
# Without a shared count: the most uses to sort by symmetry, and then to count.
_MOST_SORTED = 20_000
_MOST_ALONE = 300
_BEAM = 50


class UseSearch:
    def __init__(self, counting: Counting) -> None:
        self._counting = counting
        # A failed attempt takes seconds, so one that was small is not repeated for other Tarots.
        self._can_share = True

    def counts(self, uses: Uses, until: float) -> tuple[dict[Use, Count], bool]:
        """The uses that were tried, and whether those are all."""
        if uses.at_most() <= _MOST_USES and (found := self._all(uses, until)) is not None:
            return found, True
        return self._beam(uses, until), False

    def _all(self, uses: Uses, until: float) -> dict[Use, Count] | None:
        counting, every = self._counting, list(uses)
        edits = list(map(uses.edit, every))
        if self._can_share and (counts := counting.together(edits, until)):
            return dict(zip(every, counts, strict=True))
        if len(edits) > _MOST_SORTED:
            return None
        keys = counting.odds.keys(edits)
        examples = dict(zip(keys, edits, strict=True))
        if len(examples) > _MOST_ALONE:
            return None
        found = dict(zip(examples, counting.one_by_one([*examples.values()], until), strict=True))
        return {use: found[key] for use, key in zip(every, keys, strict=True)}

    def _beam(self, uses: Uses, until: float) -> dict[Use, Count]:
        counting, steps = self._counting, uses.steps()
        found: dict[Use, Count] = {}
        beam: list[Use] = [()]
        for step in range(steps):
            goal = counting.done + (until - counting.done) / (steps - step)
            near = self._near(uses, beam, step)
            new = [use for use in near if use not in found]
            counts = counting.together([*map(uses.edit, new)], goal) if self._can_share else None
            if counts is None:
                self._can_share, near = False, self._near(uses, beam[:1], step)
                new = [use for use in near if use not in found]
                counts = counting.one_by_one([*map(uses.edit, new)], goal)
            found.update(zip(new, counts, strict=True))
            beam = sorted(near, key=lambda use: merit(found[use]), reverse=True)[:_BEAM]
        return found

    @staticmethod
    def _near(uses: Uses, beam: list[Use], step: int) -> list[Use]:
        return list(dict.fromkeys(near for use in beam for near in uses.near(use, step)))

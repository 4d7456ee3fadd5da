"""The `everyhand` bot."""

from collections import Counter, defaultdict
from random import Random

from everyhand.holdem._bots.actions import check_or_fold
from everyhand.holdem._bots.chances import hand_of
from everyhand.holdem._bots.own.bands import (
    ByBand,
    bands_on,
    draw_of,
    equity_by_band,
    preflop_equities,
)
from everyhand.holdem._bots.own.choices import choices, is_junk
from everyhand.holdem._bots.own.opponent import Opponent
from everyhand.holdem._bots.own.reading import Reading, Story
from everyhand.holdem._bots.own.situations import Decision, board_on, decisions_of
from everyhand.holdem._bots.own.values import Prospect
from everyhand.holdem._cards import codes
from everyhand.holdem._commands.hand.holdings import index_of
from everyhand.holdem._protocol import Action, SeatView

# Actions whose values are within this share of the pot are mixed, so that it is harder to read.
_MIXING = 0.06
# Trials for each band: so many for each big blind in the pot, within bounds.
_TRIALS, _FEWEST_TRIALS, _MOST_TRIALS = 8, 80, 1_000
# After so many showdowns of one opponent it studies only one in a few, to stay fast.
_EAGER_STUDIES, _STUDY_EVERY = 30, 4


class Everyhand:
    """Reads ranges from the betting, learns each opponent, and plays for the most chips."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._preflop_equities = preflop_equities()
        self._opponents: defaultdict[int, Opponent] = defaultdict(Opponent)
        self._showdowns: Counter[int] = Counter()
        self._story: Story | None = None

    def act(self, view: SeatView) -> Action:
        if is_junk(view):
            return check_or_fold(view)
        if self._story is None or not self._story.leads_to(view):
            self._story = Story(view, self._opponents)
        story = self._story
        story.catch_up(view)
        draw = draw_of(story.cards, story.board)
        prospect = Prospect(view, story.course, story.readings, self._equities(view, story), draw)

        best, best_value = check_or_fold(view), 0.0 if view.to_call else -float("inf")
        for action, total in choices(view, story.course, prospect.limit):
            value = prospect.value(total) + _MIXING * view.pot * (self._random.random() - 0.5)
            if value > best_value:
                best, best_value = action, value
        return best

    def observe(self, view: SeatView) -> None:
        self._story = None
        decisions = decisions_of(view)
        for seat, shown in enumerate(view.shown):
            if shown and seat != view.seat:
                self._showdowns[seat] += 1
                if (count := self._showdowns[seat]) <= _EAGER_STUDIES or not count % _STUDY_EVERY:
                    self._study(view, seat, decisions)
        for decision in decisions:
            if decision.seat != view.seat:
                self._opponents[decision.seat].habits.count(decision)

    def _study(self, view: SeatView, seat: int, decisions: tuple[Decision, ...]) -> None:
        """Goes over an opponent's play again, now that its cards are known."""
        opponent, holding = self._opponents[seat], index_of(codes(view.shown[seat]))
        reading, board = Reading(opponent, codes(view.cards)), codes(view.board)
        for decision in decisions:
            if decision.seat == seat:
                reading.reach(seen := board_on(decision.situation.street, board))
                opponent.study(reading.spread, decision, int(bands_on(seen)[holding]))
                reading.narrow(decision)

    def _equities(self, view: SeatView, story: Story) -> ByBand:
        if not story.board:
            return self._preflop_equities[hand_of(view)]
        first, *others = (reading.weights() for reading in story.readings.values())
        trials = min(max(_TRIALS * view.pot // view.big_blind, _FEWEST_TRIALS), _MOST_TRIALS)
        seed = self._random.getrandbits(63)
        return equity_by_band(story.cards, story.board, sum(others, first), trials, seed)

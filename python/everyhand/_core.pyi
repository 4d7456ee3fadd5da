from collections.abc import Sequence
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from everyhand._base.work import Run
from everyhand._cards.job import JobSpec
from everyhand.balatro._build import Build, CardSpec
from everyhand.balatro._round import RoundSpec
from everyhand.balatro._steady import SteadyRound

# Best and contains, each by category.
_Counts: TypeAlias = tuple[list[int], list[int]]
# Positions in the hand to throw, probability, and trials where it is simulated.
_Choice: TypeAlias = tuple[list[int], float, int | None]

VERSION: str

def simd_paths() -> list[str]: ...
def usable_cores() -> int: ...
def count_grouped(job: JobSpec, sizes: Sequence[int], run: Run) -> list[_Counts]: ...
def count_enumerated(job: JobSpec, sizes: Sequence[int], simd: str, run: Run) -> list[_Counts]: ...
def enumeration_seconds(job: JobSpec, sizes: Sequence[int], simd: str) -> float: ...

_Rows = NDArray[np.uint8] | NDArray[np.uint16] | NDArray[np.int64]

def classify(job: JobSpec, array: _Rows, run: Run) -> NDArray[np.uint8]: ...

# The hand size, the most choices, the boss, and the place of the card that must go first.
_DiscardRound = tuple[int, int, str | None, int | None]

def advise(
    job: JobSpec,
    hand_size: int,
    questions: Sequence[tuple[bytes, int]],
    top: int,
    budget: float,
    seed: int,
    run: Run,
    found: list[tuple[int, list[_Choice]]] | None = None,
) -> list[list[_Choice]]: ...

@final
class Draws:
    def __new__(cls, deck: int, size: int) -> Draws: ...
    def take(self, rows: int) -> NDArray[np.uint16]: ...

# Questions. A query is a condition and some answers, each an expression's index.
_Query: TypeAlias = tuple[int, Sequence[int]]
_Deals: TypeAlias = Sequence[Sequence[int]]
_Distribution: TypeAlias = list[tuple[list[int], int]]
# So many cards from each class, the class of a set's rank, and a condition.
_Alternative: TypeAlias = tuple[Sequence[tuple[int, int]], int | None, int | None]

STRENGTH_LEVEL_SHIFT: int

# Its argument is the expression that cost most, or None.
class TooCostly(Exception): ...  # noqa: N818

_Ending = tuple[int, int, list[int] | None]
# The labels, the step, the option's index and value, and what is tallied.
_ChartTally = tuple[list[int], int, int, int, str]
_Known = tuple[list[tuple[int, list[int]]], list[int]]

class ScriptError(Exception): ...

@final
class Script:
    def __new__(
        cls,
        question: Question,
        parts: int,
        variables: Sequence[tuple[int, int]],
        steps: Sequence[object],
    ) -> Script: ...
    # The endings' chances, a chart's tallies, and with a seed the endings of some games.
    def solve(
        self, limit: int, seed: int | None, run: Run
    ) -> tuple[
        list[tuple[_Ending, float]], list[tuple[_ChartTally, float]], list[tuple[_Ending, int]]
    ]: ...
    def next_choice(
        self, known: _Known, run: Run
    ) -> tuple[int, list[int], list[list[tuple[int, int]]]]: ...
    def option_means(self, known: _Known, limit: int, run: Run) -> tuple[list[float], int]: ...
    def estimate(self, seed: int, run: Run) -> list[tuple[_Ending, int]]: ...

@final
class Question:
    def __new__(
        cls,
        exprs: Sequence[tuple[object, ...]],
        groups: Sequence[Sequence[_Alternative]],
        classes: Sequence[Sequence[int]],
        choices: Sequence[Sequence[int]],
        kinds: Sequence[tuple[Sequence[int], Sequence[int], bool]],
        faces: JobSpec | None,
    ) -> Question: ...
    def grouped(
        self, asked: Sequence[_Query], deals: _Deals, limit: int, run: Run
    ) -> list[list[_Distribution]]: ...
    # The limits are for the parts before the last, and for the last. If that needs more, its steps.
    def by_hands(
        self, asked: _Query, deal: Sequence[int], limits: tuple[int, int], run: Run
    ) -> _Distribution | int: ...
    def hands_forecast(self, asked: _Query, deal: Sequence[int]) -> tuple[int, float]: ...
    def judging_seconds(self, asked: _Query, deal: Sequence[int]) -> float: ...
    # Each case is the tests that hold, those that fail, and the answers.
    def cases(
        self, asked: _Query, tests: Sequence[int], most: int
    ) -> list[tuple[list[int], list[int], list[int]]] | None: ...
    def partition(self, roots: Sequence[int]) -> list[int]: ...
    def signature(self, roots: Sequence[int], names: Sequence[int]) -> list[int]: ...
    # `sampling` is the seed, the deals, and the examples to keep of each outcome.
    def sample(
        self, asked: _Query, deal: Sequence[int], sampling: tuple[int, int, int], run: Run
    ) -> list[tuple[list[int], int, list[list[int]]]]: ...
    def enumerated(
        self, asked: Sequence[_Query], deals: _Deals, run: Run
    ) -> list[list[_Distribution]]: ...
    def enumeration_seconds(self, asked: Sequence[_Query], deals: _Deals) -> float: ...
    def listing(self, asked: _Query, deal: Sequence[int], limit: int, run: Run) -> Listing: ...
    # A round is the hand size and the most choices.
    def count_discards(
        self, target: int, round: _DiscardRound, limit: int, run: Run
    ) -> list[_Choice]: ...
    def search_discards(
        self,
        asked: Sequence[tuple[int, int]],
        round: _DiscardRound,
        budget: float,
        seed: int,
        run: Run,
    ) -> list[list[_Choice]]: ...
    # The different values, and for each row the index of its own.
    def classify(
        self, id: int, array: _Rows, deal: Sequence[int], run: Run
    ) -> tuple[list[int], NDArray[np.uint32]]: ...

@final
class Listing:
    @property
    def rows(self) -> _Distribution: ...
    def draws(self, row: int, first: int, count: int) -> bytes: ...
    def draws_among(
        self, rows: Sequence[int], first: int, count: int, seed: int | None
    ) -> tuple[bytes, bytes]: ...

# Edits of a deck: the cards that go and come, and the most edges and products. None past those.
_Edits: TypeAlias = Sequence[tuple[Sequence[int], Sequence[int]]]

# A target is some categories and a draw size. A card is an index in the job's kinds.
def count_edits(
    job: JobSpec, target: tuple[bytes, int], edits: _Edits, limits: tuple[int, int], run: Run
) -> list[int] | None: ...

# `asked` is some tests and a deal, and `edited` a deck, its edits and the most draws that any has.
# A card is a position in the question's pile. Also None if a test may be undefined.
def count_asked_edits(
    question: Question,
    asked: tuple[Sequence[int], Sequence[int]],
    edited: tuple[Sequence[int], _Edits, int],
    limits: tuple[int, int],
    run: Run,
) -> list[list[int]] | None: ...

# Draw poker: the question, its condition and its answer, the number of categories, and the draw.
_Game: TypeAlias = tuple[Question, tuple[int, int], int, int]

# `of` and `holds` give None if the question is undefined for some hand.
@final
class Redraw:
    @staticmethod
    def of(game: _Game, swaps: Sequence[Sequence[int]], limit: int, run: Run) -> Redraw | None: ...
    @staticmethod
    def holds(game: _Game, hand: Sequence[int], limit: int, run: Run) -> list[list[int]] | None: ...
    def price(self, pays: Sequence[int], run: Run) -> list[int]: ...

# Hold'em. A card is its position in the standard deck, and a strength runs from 1 to 7,462.

# Two cards and a weight above 0.
_Holding: TypeAlias = tuple[int, int, float]
# The range of each player (None for a random hand), the board and the dead cards.
_Spot: TypeAlias = tuple[Sequence[Sequence[_Holding] | None], bytes, bytes]
# Win, tie, equity, and the variance of the pot share in one deal.
_Shares: TypeAlias = tuple[float, float, float, float]

# The least strength of each category, from high card to royal flush.
HOLDEM_FLOORS: list[int]

def holdem_rank(hand: bytes) -> int: ...
def holdem_rank_rows(array: _Rows, run: Run) -> NDArray[np.uint16]: ...

# By holding, and 0 for those that share a card with the board.
def holdem_strengths(board: bytes) -> NDArray[np.uint16]: ...

# Nominal seconds of one core for the exact answer, and for a trial (infinite if deals are rare).
def holdem_costs(spot: _Spot, run: Run) -> tuple[float, float]: ...

# With the number of deals.
def holdem_exact(spot: _Spot, run: Run) -> tuple[list[_Shares], int]: ...
def holdem_simulate(spot: _Spot, trials: int, seed: int, run: Run) -> list[_Shares]: ...

# Against one random hand, in the order of the grid.
def holdem_starting_hands(run: Run) -> list[_Shares]: ...

# A short simulation on the calling thread, against rows of 1,326 weights and some random hands.
def holdem_estimate(
    hand: bytes,
    board: bytes,
    ranges: NDArray[np.float32] | None,
    randoms: int,
    trials: int,
    seed: int,
) -> _Shares: ...

# Balatro. Cards come back as places in the list given, and jokers as places in the build.
@final
class BalatroJoker:
    name: str
    key: str
    # Where a save keeps its running value: "" if nowhere, and None if it has no such value.
    field: str | None
    first_value: float
    multiplies: bool
    # The cards, hands and discards that it adds to a round.
    setup: tuple[int, int, int]
    # Between rounds, its value gains `growth` for each of these: a "card", "enhanced", "steel" or
    # "stone" card in the deck, an "empty_slot", a dollar of the other jokers' "sell_value", a
    # "planet" or "tarot" used, a "sell", a card "added", or a "lost_face" or "lost_glass".
    grows_with: str | None
    growth: float

@final
class BalatroPlay:
    played: list[int]
    held: list[int]
    jokers: list[int]
    category: int
    chips: float
    mult: float
    score: float
    least: float
    most: float
    is_exact: bool

@final
class BalatroStep:
    phase: str
    card: int | None
    repeat: int
    source: str
    joker: int | None
    gain: str
    amount: float
    chips: float
    mult: float

def balatro_jokers() -> list[BalatroJoker]: ...

# For each joker, the one whose effects act in its place: itself, or the end of a chain of
# Blueprints and Brainstorms. None if it is debuffed or copies nothing.
def balatro_acting(build: Build) -> list[int | None]: ...
def balatro_score(
    build: Build, cards: Sequence[CardSpec], played: int, pile: int
) -> BalatroPlay: ...
def balatro_outcomes(
    build: Build, cards: Sequence[CardSpec], played: int, pile: int
) -> list[tuple[float, float]]: ...
def balatro_explain(
    build: Build, cards: Sequence[CardSpec], played: int, pile: int
) -> list[BalatroStep]: ...

# The care is the most orders of the jokers, and the seconds for trying them and for following plays
# with many outcomes. Also gives whether every order that may be best was tried.
def balatro_best(
    build: Build,
    hand: Sequence[CardSpec],
    forced: int | None,
    pile: int,
    top: int,
    care: tuple[int, float, float],
    run: Run,
) -> tuple[list[BalatroPlay], bool]: ...

# The effort is a budget, a seed, and any number of hands to sample whatever the budget. Gives each
# score and its hands, whether those are all the hands, and whether all luck was followed.
def balatro_count(
    build: Build,
    deck: Sequence[CardSpec],
    draw: int,
    effort: tuple[float, int, int | None],
    run: Run,
) -> tuple[list[tuple[float, int]], bool, bool]: ...

@final
class BalatroMove:
    is_play: bool
    cards: list[int]
    held: list[int]
    face_down: int
    chance: float
    games: int | None
    interval: tuple[float, float] | None
    # As the fields of `Worth`.
    worth: list[float]
    is_worth_exact: bool
    is_tied: bool
    score: float | None
    category: int | None

def balatro_advise(
    round: RoundSpec, top: int, budget: float, seed: int, run: Run
) -> list[BalatroMove]: ...

# How promising the round is with each other hand, which has the place of any forced card. Higher
# is better.
def balatro_prospects(
    round: RoundSpec,
    hands: Sequence[tuple[Sequence[CardSpec], int | None]],
    budget: float,
    run: Run,
) -> list[tuple[float, float, float]]: ...
def balatro_totals(
    round: SteadyRound, games: int, seed: int, run: Run
) -> tuple[list[float], float]: ...
def balatro_rounds(
    round: RoundSpec, player: tuple[str, float], games: int, seed: int, run: Run
) -> list[tuple[bool, float, float, int]]: ...

@final
class BalatroNetwork:
    inputs: list[str]
    sizes: list[int]
    # What a file of weights for these inputs and sizes begins with.
    header: bytes
    compared_moves: int

def balatro_network() -> BalatroNetwork: ...

# For training. The effort is the work of fitting the player to the build, and the games to play.
def balatro_compare(
    round: RoundSpec,
    weights: Sequence[Sequence[float]],
    effort: tuple[float, int],
    seed: int,
    run: Run,
) -> list[int]: ...
def balatro_examples(
    round: RoundSpec, weights: Sequence[float], effort: tuple[float, int], seed: int, run: Run
) -> bytes: ...

# The sizes are of the deck and the hand. `cards` has the deck, and then the new cards of `changes`.
def balatro_gains(
    build: Build,
    cards: Sequence[CardSpec],
    sizes: tuple[int, int],
    changes: Sequence[tuple[int, int | None]],
    effort: tuple[float, int],
    run: Run,
) -> list[float]: ...

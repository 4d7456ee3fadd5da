"""What a match is made of: sessions, each played at one table for every rotation of the seats."""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._base.values import is_list, read_seed, switch, whole_number
from everyhand.holdem._cards import MOST_PLAYERS
from everyhand.holdem._commands.match.entrants import BotSource, Entrant
from everyhand.holdem._commands.match.importing import check_not_importing
from everyhand.holdem._game.betting import MOST_CHIPS

BLINDS = (5, 10)
BIG_BLIND = BLINDS[1]
STACK = 100 * BIG_BLIND
SESSION_DEALS = 500

_DEFAULT_HANDS = 10_000
_DEFAULT_RISE = 20
_MOST_HANDS = 10**12
# A game is held in memory, so its length needs a bound.
_SLOWEST_RISE = 1_000


class Tournament(NamedTuple):
    # None plays as many games as the match's hands take.
    games: int | None
    chips: int
    ante: int
    rise_every: int

    @classmethod
    def of(
        cls,
        is_wanted: bool,
        hands: int | None,
        games: int | None,
        chips: int | None,
        ante: int | None,
        rise_every: int | None,
    ) -> "Tournament | None":
        if not switch("tournament", is_wanted):
            given = {"games": games, "chips": chips, "ante": ante, "rise-every": rise_every}
            for name, value in given.items():
                if value is not None:
                    raise InputError(
                        f"{name} applies to a tournament; ask for one, or leave it out"
                    )
            return None
        if hands is not None and games is not None:
            raise InputError("hands and games both set the length of the match; give one of them")
        if hands is None:
            games = whole_number("games", 1 if games is None else games, 1, _MOST_HANDS)
        rise_every = _DEFAULT_RISE if rise_every is None else rise_every
        return cls(
            games,
            whole_number("chips", STACK if chips is None else chips, 1, MOST_CHIPS),
            whole_number("ante", 0 if ante is None else ante, 0, MOST_CHIPS),
            whole_number("rise-every", rise_every, 1, _SLOWEST_RISE),
        )


class MatchPlan(NamedTuple):
    """Tables count from 0. Each can be played from its number alone, in any process."""

    entrants: tuple[Entrant, ...]
    hands: int
    seed: int
    tournament: Tournament | None
    keeps_history: bool

    @classmethod
    def of(
        cls,
        bots: Sequence[BotSource],
        hands: int | None,
        seed: int,
        tournament: Tournament | None,
        keeps_history: bool,
    ) -> "MatchPlan":
        check_not_importing()
        if len(bots) == 1 and is_list(bots[0]):
            raise InputError("each bot is an argument of its own; write match(*bots)")
        if not 2 <= len(bots) <= MOST_PLAYERS:
            raise InputError(
                f"a match seats 2 to {MOST_PLAYERS} bots, not {len(bots)}; "
                "name one for each seat, as in: everyhand caller caller"
            )
        hands = whole_number("hands", _DEFAULT_HANDS if hands is None else hands, 1, _MOST_HANDS)
        seed = read_seed(seed)
        return cls(tuple(map(Entrant.of, bots)), hands, seed, tournament, keeps_history)

    @property
    def seats(self) -> int:
        return len(self.entrants)

    @property
    def deals(self) -> int:
        return -(-self.hands // self.seats)

    @property
    def table_count(self) -> int | None:
        """None where it depends on how long the games last."""
        if self.tournament:
            return self.tournament.games
        return -(-self.deals // SESSION_DEALS) * self.seats

    def tables(self) -> Iterable[int]:
        return count() if self.table_count is None else range(self.table_count)

    def deals_at(self, table: int) -> int:
        return min(SESSION_DEALS, self.deals - table // self.seats * SESSION_DEALS)

    def seating(self, table: int) -> list[int]:
        """The entrant in each seat.

        Neighbours never change. A random order would add variance that the intervals do not cover.
        """
        return [(table + seat) % self.seats for seat in range(self.seats)]

    def deck_seed(self, table: int) -> int:
        return self._random("deck", table // self.seats).getrandbits(64)

    def bot_random(self, table: int, entrant: int | None) -> Random:
        """For one entrant, or for all that use the `random` module itself."""
        return self._random("bot", table, entrant)

    def _random(self, *purpose: object) -> Random:
        # Random hashes a text with SHA-512, so that no stream tells anything of another.
        return Random(repr((self.seed, *purpose)))

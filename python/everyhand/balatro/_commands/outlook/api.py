"""Follows a build through the coming blinds, up to the first ante that is probably lost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf, prod
from typing import Any, Unpack

from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import read_budget, read_seed, switch, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._sources.saves.blinds import BLINDS, Blind
from everyhand.balatro._blinds import blind_named, read_stake
from everyhand.balatro._build import within_memory
from everyhand.balatro._commands.outlook.chances import Chance, SteadySample, advised_chance
from everyhand.balatro._commands.outlook.schedule import Stop, schedule
from everyhand.balatro._commands.outlook.table import OutlookRow, OutlookTable, is_probably_lost
from everyhand.balatro._keywords import RunKeywords, split_keywords
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._position import Position
from everyhand.balatro._round import RoundSpec, needed_score, round_of

# The share of the budget for the steady player's rounds.
_SAMPLING = 0.06
# Where the steady player wins an ante less often than this, the advice probably loses it too.
_HOPELESS = 0.1
_WHEN_OUT_OF_REACH = 0.15
_LAST_ANTE = 38
_OF_THE_ROUND = ("hands", "discards", "played_this_round")


@dataclass(frozen=True)
class _Coming:
    stop: Stop
    position: Position
    round: RoundSpec
    # Whether it is a new round in which no boss acts.
    is_plain: bool


def outlook(
    deck: DeckSource = "standard",
    *,
    ante: int | None = None,
    stake: int | str | None = None,
    hand_size: int | None = None,
    reorder_jokers: bool = False,
    budget: float = 2,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> OutlookTable:
    """Each coming blind, with its target and chance, up to the first ante that is probably lost.

    Args:
        deck: A save, which supplies the whole run, its boss and its tags, or any other deck.
        ante: The ante to start from. By default where a save stands, or 1.
        stake: 1 to 8, or its colour. By default a save's, or 1.
        hand_size: By default a save's, or 8.
        reorder_jokers: Use the order of the jokers that scores most on sample hands.
        budget: The work for all the blinds together, in seconds of one core.
        seed: Picks the games.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The run and the deck options. A boss given as `blind` ends the first ante.
    """
    stake = read_stake(stake)
    run = Run.of(threads, max_memory, progress)
    budget, seed = read_budget(budget), read_seed(seed)
    ante = None if ante is None else whole_number("ante", ante, 0, _LAST_ANTE)
    deck_options, run_options = split_keywords(options, outlook)
    named = blind_named(run_options.pop("blind")) if "blind" in run_options else None
    now = Position.of(deck, deck_options | run_options, outlook, stake=stake)
    reorder = switch("reorder_jokers", reorder_jokers)
    is_resumed = next(schedule(now, ante, named)).is_under_way
    rounds = _Rounds(
        now, run_options, stake, hand_size, progress, reorder=reorder, is_resumed=is_resumed
    )
    with within_memory(run):
        sample = SteadySample(rounds.plain, _SAMPLING * budget, seed, run.part(0, _SAMPLING))
        in_doubt = _blinds_in_doubt(rounds.by_ante(schedule(now, ante, named)), sample)
        antes = rounds.by_ante(schedule(now, ante, named))
        rows = _rows(antes, sample, in_doubt, budget, seed, run.part(_SAMPLING, 1))
    notes = [*now.all_notes(), *rounds.advice, *_caveats(rows)]
    method = "exact" if all(row.exact for row in rows) else "simulated"
    return OutlookTable(rows, method=method, notes=notes)


class _Rounds:
    """Sets the run up for each blind."""

    def __init__(
        self,
        now: Position,
        options: Mapping[str, Any],
        stake: int | None,
        hand_size: int | None,
        progress: Progress | None,
        *,
        reorder: bool,
        is_resumed: bool,
    ) -> None:
        self._stake, self._hand_size = stake, hand_size
        self._progress, self._reorder = progress, reorder
        # What is left of a round under way says nothing of the later ones.
        passing = _OF_THE_ROUND if is_resumed else ("played_this_round",)
        self._options = {key: value for key, value in options.items() if key not in passing}
        self._now, self._by_boss = now, dict[str | None, Position]()
        unordered = self._new_round(None)
        self._by_boss[None] = ordered = self._ordered(unordered)
        self.advice = ordered.notes[len(unordered.notes) :]
        self.plain = round_of(ordered, None, hand_size, inf)

    def _new_round(self, boss: str | None) -> Position:
        deck, options = self._now.loaded.as_deck(), {**self._options, "blind": boss}
        return Position.of(deck, options, outlook, stake=self._stake, leaves_round=True)

    def _ordered(self, position: Position) -> Position:
        size = round_of(position, None, self._hand_size, inf).hand_size
        return with_best_order(position, size, self._progress, reorder=self._reorder)

    def _under(self, blind: Blind) -> Position:
        boss = blind.key if blind.key in BLINDS and blind.key not in ("small", "big") else None
        if boss not in self._by_boss:
            position = self._new_round(boss)
            self._by_boss[boss] = self._ordered(position) if self._reorder else position
        position = self._by_boss[boss]
        position = replace(position, build=replace(position.build, blind=blind))
        if position.build.boss and blind.key not in BLINDS:
            return replace(position, unknown=(*position.unknown, f"the boss {blind.name}"))
        return position

    def by_ante(self, stops: Iterator[Stop]) -> Iterator[list[_Coming]]:
        for _, ante in groupby(filter(self._is_open, stops), lambda stop: stop.ante):
            yield list(map(self._coming, ante))

    def _is_open(self, stop: Stop) -> bool:
        return not stop.is_under_way or self._now.needed(None) != 0

    def _coming(self, stop: Stop) -> _Coming:
        if stop.is_under_way:
            position = self._ordered(self._now) if self._reorder else self._now
            needed = position.needed(None) or needed_score(position, None, stop.ante, self._stake)
        else:
            position = self._under(stop.blind)
            needed = needed_score(position, None, stop.ante, self._stake)
        is_plain = not stop.is_under_way and position.build.boss in ("", "small", "big")
        return _Coming(stop, position, round_of(position, None, self._hand_size, needed), is_plain)


def _sure_chance(coming: _Coming, sample: SteadySample) -> Chance | None:
    return sample.sure_chance(coming.round.needed) if coming.is_plain else None


def _share(coming: _Coming, sample: SteadySample) -> float:
    """Its claim on the budget."""
    if _sure_chance(coming, sample):
        return 0
    is_lost = not coming.stop.is_under_way and sample.is_out_of_reach(coming.round.needed)
    return _WHEN_OUT_OF_REACH if is_lost else 1


def _blinds_in_doubt(antes: Iterator[list[_Coming]], sample: SteadySample) -> float:
    """About how many will share the budget."""
    number = 0.0
    for ante in antes:
        number += sum(_share(coming, sample) for coming in ante)
        shares = (sample.share_reaching(coming.round.needed) for coming in ante)
        if prod(shares) < _HOPELESS or ante[0].stop.ante >= _LAST_ANTE:
            break
    return max(1, number)


def _rows(
    antes: Iterator[list[_Coming]],
    sample: SteadySample,
    in_doubt: float,
    budget: float,
    seed: int,
    run: Run,
) -> list[OutlookRow]:
    rows: list[OutlookRow] = []
    asked, each = 0.0, (1 - _SAMPLING) * budget / in_doubt
    for ante in antes:
        for coming in ante:
            if (chance := _sure_chance(coming, sample)) is None:
                share = _share(coming, sample)
                part = run.part(min(1, asked / in_doubt), min(1, (asked + share) / in_doubt))
                chance = advised_chance(coming.round, share * each, seed, part)
                asked += share
            rows.append(_row(len(rows) + 1, coming, chance))
        if is_probably_lost(rows[-len(ante) :]) or ante[0].stop.ante >= _LAST_ANTE:
            break
    return rows


def _row(place: int, coming: _Coming, chance: Chance) -> OutlookRow:
    stop, position = coming.stop, coming.position
    # What is left out could make a chance anything.
    low, high = (0.0, 1.0) if position.unknown else chance.interval or (None, None)
    return OutlookRow(
        place=place,
        ante=stop.ante,
        kind=stop.place.lower(),
        blind=stop.blind.name if stop.blind.key else None,
        target=coming.round.needed,
        probability=chance.value,
        exact=low is None,
        low=low,
        high=high,
        games=chance.games,
        tag=stop.tag,
        under_way=stop.is_under_way,
        deck=position.label,
        build=str(replace(position.build, is_blind_disabled=True)),
        left_out=position.left_out,
    )


def _caveats(rows: Sequence[OutlookRow]) -> Iterator[Note]:
    if any(row.blind == BLINDS["pillar"].name and not row.under_way for row in rows):
        fact = "The Pillar's cards are not known before its round, so its chance is too high."
        yield Note(fact, NoteKind.UNRANKED)

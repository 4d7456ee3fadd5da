"""Ranks the uses of held consumables among the plays and discards.

A use is worth what the advice is worth in the round that it leaves, less its cost. The engine's
quick opinion of each edited hand picks a Tarot's cards, and only those picks are searched.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from everyhand import _core
from everyhand._base.wording import either
from everyhand._base.work import Run
from everyhand.balatro._build import listed, specs
from everyhand.balatro._commands.blind.effects import Use, edits, raising_levels
from everyhand.balatro._commands.blind.worth import Worth
from everyhand.balatro._consumables import Consumable
from everyhand.balatro._round import RoundSpec

_MOST_WEIGHED = 4
# The part of the progress bar for the plays and discards.
_MOVES_PROGRESS = 0.6
# Worths that differ by less than this are the same.
_SAME_WORTH, _CLOSE_WORTH = 0.005, 0.15


class _Allowance(NamedTuple):
    """So many seconds, held between two shares of the budget."""

    seconds: float
    least: float
    most: float

    def of(self, budget: float) -> float:
        return min(max(self.seconds, self.least * budget), self.most * budget)


# A simulation takes only a part of a large budget, so these keep a move as quick as without uses.
_FOR_MOVES = _Allowance(2.5, 0.25, 0.6)
_FOR_SIMULATED_USES = _Allowance(0.6, 0.06, 0.4)


@dataclass(frozen=True)
class Choice:
    """A move, or a use and the best move after it."""

    move: _core.BalatroMove
    is_tied: bool = False
    use: Use | None = None

    @property
    def worth(self) -> Worth:
        worth = Worth(*self.move.worth)
        return worth._replace(total=worth.total - self.use.cost) if self.use else worth

    @property
    def is_sure(self) -> bool:
        return self.move.interval is None and self.move.chance == 1


def best_choices(
    round_: RoundSpec, held: Sequence[Consumable], top: int, budget: float, seed: int, run: Run
) -> tuple[list[Choice], list[str]]:
    """Best first, and remarks on the consumables."""
    different = list({consumable.name: consumable for consumable in held}.values())
    usable = [each for each in different if each.raises or (each.edits_cards and round_.hand)]
    usable.sort(key=lambda consumable: _priority(consumable, round_), reverse=True)
    weighed = usable[:_MOST_WEIGHED]
    for_moves, share = (_FOR_MOVES.of(budget), _MOVES_PROGRESS) if weighed else (budget, 1)
    moves = _core.balatro_advise(round_, top, for_moves, seed, run.part(0, share))
    choices = [Choice(move, move.is_tied) for move in moves]
    if weighed:
        is_exact = all(move.interval is None for move in moves) and not choices[0].is_sure
        rest = budget - for_moves if is_exact else _FOR_SIMULATED_USES.of(budget)
        uses = _promising(weighed, round_, 2 if is_exact else 1, budget, run.part(share, share))
        searched = _searched(uses, rest, seed, run.part(share, 1))
        choices = _merged(choices, searched, round_.chance_per_dollar)[:top]
    return choices, list(_remarks(different, weighed, choices))


def _priority(consumable: Consumable, round_: RoundSpec) -> tuple[bool, int]:
    """Planets come last, and among them those of the hands that are played least."""
    plays = sum(round_.build.times_played[place] for place in consumable.raises)
    return consumable.kind != "planet", plays


def _promising(
    consumables: Sequence[Consumable], round_: RoundSpec, tries: int, budget: float, run: Run
) -> list[Use]:
    """Each one that raises levels, and so many `tries` of each that edits cards."""
    uses = [raising_levels(each, round_) for each in consumables if each.raises]
    possible = [use for each in consumables if each.edits_cards for use in edits(each, round_)]
    # Of equal ones, the first has the fewest targets.
    ranked = sorted(
        _with_prospects(possible, round_, budget, run),
        key=lambda pair: (pair[0][0] - pair[1].cost, *pair[0][1:]),
        reverse=True,
    )
    for consumable in consumables:
        uses += [use for _, use in ranked if use.consumable is consumable][:tries]
    return uses


def _with_prospects(
    uses: Sequence[Use], round_: RoundSpec, budget: float, run: Run
) -> Iterator[tuple[tuple[float, float, float], Use]]:
    """The engine rates the hands of one build at a time, and some edits make a joker grow."""
    for build in dict.fromkeys(use.after.build for use in uses):
        own = [use for use in uses if use.after.build == build]
        hands = [(specs(use.after.hand), use.after.forced) for use in own]
        prospects = _core.balatro_prospects(replace(round_, build=build), hands, budget, run)
        yield from zip(prospects, own, strict=True)


def _searched(uses: Sequence[Use], budget: float, seed: int, run: Run) -> Iterator[Choice]:
    for place, use in enumerate(uses):
        part = run.equal_part(place, len(uses))
        for move in _core.balatro_advise(use.after, 1, budget / len(uses), seed, part):
            yield Choice(move, use=use)


def _merged(moves: Sequence[Choice], uses: Iterator[Choice], price: float) -> list[Choice]:
    """The moves keep their order, and each consumable is listed once."""
    choices = list(moves)
    for use in uses:
        beaten = (at for at, other in enumerate(choices) if _is_better(use, other, price))
        choices.insert(next(beaten, len(choices)), use)
    first, listed_names, merged = choices[0], set(), []
    for choice in choices:
        if choice.use and choice.use.consumable.name in listed_names:
            continue
        if choice.use:
            listed_names.add(choice.use.consumable.name)
        is_compared_anew = choice is not first and (choice.use or first.use)
        merged.append(
            replace(choice, is_tied=_is_tied(choice, first)) if is_compared_anew else choice
        )
    return merged


def _is_better(choice: Choice, other: Choice, price: float) -> bool:
    is_one_sure = choice.is_sure or other.is_sure
    return _standing(choice, price, at_worst=is_one_sure) > _standing(
        other, price, at_worst=is_one_sure
    )


def _standing(choice: Choice, price: float, *, at_worst: bool) -> tuple[float, float]:
    """The engine's value of a move, from its figures as they are shown, and then its worth.

    Beside a sure win, an estimate counts `at_worst`: at the low end of its interval.
    """
    move = choice.move
    if move.interval is None:
        chance = round(move.chance, 12)
    else:
        chance = move.interval[0] if at_worst else round(move.chance, 3)
    worth = round(choice.worth.total, 2 if move.is_worth_exact else 1) if move.chance else 0
    return chance * max(0.1, 1 + price * worth), worth


def _is_tied(choice: Choice, first: Choice) -> bool:
    if choice.is_sure != first.is_sure:
        return False
    (low, high), (first_low, first_high) = (
        each.move.interval or (round(each.move.chance, 12),) * 2 for each in (choice, first)
    )
    are_exact = choice.move.is_worth_exact and first.move.is_worth_exact
    gap = abs(choice.worth.total - first.worth.total)
    return (
        low <= first_high
        and first_low <= high
        and gap < (_SAME_WORTH if are_exact else _CLOSE_WORTH)
    )


def _remarks(
    held: Sequence[Consumable], weighed: Sequence[Consumable], choices: Sequence[Choice]
) -> Iterator[str]:
    use, move = choices[0].use, choices[0].move
    # A simulated move had only a share of the budget, so asking again gives a better one.
    if use and move.cards and move.interval is None and not move.face_down:
        cards = listed(use.after.hand[at] for at in move.cards)
        yield f"After {use.consumable.name}, {'play' if move.is_play else 'discard'} {cards}."
    shown = [choice.use.consumable for choice in choices if choice.use]
    if kept := [each.name for each in weighed if each not in shown]:
        yield f"Using {either(kept, 'or')} now is no better than the moves listed."
    if weighed and not choices[0].is_sure:
        yield "The chances count no later use of a consumable, so ask again after each move."
    if others := [each.name for each in held if each not in weighed]:
        yield f"The advice does not weigh using {either(others, 'or')}."

"""Ranks planets, jokers and Tarots by how much they help."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import fsum, inf, sqrt
from typing import NamedTuple, Unpack

from everyhand import _core
from everyhand._base.errors import InputError, quoted
from everyhand._base.intervals import Z, wilson_interval
from everyhand._base.values import choose, plain_name, read_budget, read_seed, switch, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource, take
from everyhand._cards.naming import items_of
from everyhand._cards.notation import Cards
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import luck_error, specs, within_memory
from everyhand.balatro._commands.upgrades.changes import PLANETS, Change, planets, purchase, sales
from everyhand.balatro._commands.upgrades.table import UpgradeRow, UpgradeTable
from everyhand.balatro._commands.upgrades.tarots import TAROT_NAMES, tarots
from everyhand.balatro._jokers import KNOWN, Joker, Jokers
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._position import LARGEST_HAND, Position, RunKeywords, typed_jokers
from everyhand.balatro._round import RoundSpec, needed_score

# The share of the budget that goes on choosing the Tarots' cards.
_CHOOSING = 0.25


class _Figure(NamedTuple):
    value: float
    # The hands or games sampled, and the 95% interval.
    trials: int | None = None
    low: float | None = None
    high: float | None = None


def upgrades(
    deck: DeckSource = "standard",
    *,
    buy: Jokers | None = None,
    hand: Cards | None = None,
    by: str | None = None,
    chips: float | None = None,
    ante: int | None = None,
    stake: int | str | None = None,
    hand_size: int | None = None,
    top: int | None = None,
    reorder_jokers: bool = False,
    budget: float = 8,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> UpgradeTable:
    """Each planet, joker to buy or sell, and Tarot that edits cards, best first, for a new round.

    Args:
        deck: A save, which supplies the whole run and its shop, or any other deck.
        buy: Jokers to weigh, besides those in a save's shop.
        hand: The cards that a Tarot may edit. By default the whole deck.
        by: `"mean"`, the mean best score of an opening hand, or `"chance"`, of beating a blind.
            The default is the chance if there is `chips` or `ante`, or a `blind` and a save.
        chips: The target. By default that of a save's next blind.
        ante: In place of `chips`, the ante of the `blind`.
        stake: For `ante`: 1 to 8, or its colour.
        hand_size: By default a save's, or 8.
        top: How many changes to list. By default all.
        reorder_jokers: Start from the order of the jokers that scores most on sample hands.
        budget: The work for all the changes together, in seconds of one core.
        seed: Picks the hands or games.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The run, such as `joker=["blueprint", "baron"]`, and the deck options.
    """
    stake = read_stake(stake)
    run = Run.of(threads, max_memory, progress)
    budget, seed = read_budget(budget), read_seed(seed)
    top = None if top is None else whole_number("top", top, 1, 1_000)
    _check_jokers(buy)
    has_target = chips is not None or ante is not None
    by = None if by is None else choose("measure", by, {"mean": "mean", "chance": "chance"})
    if by == "mean" and has_target:
        raise InputError("the mean score has no target; leave out --by mean, or --chips and --ante")
    is_chance = by == "chance" or has_target
    position = Position.of(
        deck, options, upgrades, stake=stake, starts_next_blind=is_chance, leaves_round=True
    )
    is_chance |= by is None and options.get("blind") is not None and position.saved.ante is not None
    size = whole_number(
        "hand-size", position.hand_size if hand_size is None else hand_size, 1, LARGEST_HAND
    )
    if not position.deck.cards:
        raise InputError("the deck has no cards left; remove fewer")
    position = with_best_order(
        position, size, progress, reorder=switch("reorder_jokers", reorder_jokers)
    )
    start = Change(
        "", "", position.build, position.deck.cards, size, position.saved.slots, position.bare
    )
    wanted = [
        *position.saved.shop,
        *(typed_jokers(buy, position.loaded, position.saved) if buy is not None else ()),
    ]
    unmodded = (joker for joker in wanted if joker.key in KNOWN and not joker.modded_edition)
    bought = {joker: purchase(start, joker, progress) for joker in unmodded}
    changes = [*planets(start), *filter(None, bought.values()), *sales(start)]

    def target(change: Change) -> float | None:
        """Chicot can lower it."""
        return (
            needed_score(replace(position, build=change.build), chips, ante, stake)
            if is_chance
            else None
        )

    needed = target(start)
    with within_memory(run):
        changes += tarots(
            start, _places(position, hand), (_CHOOSING * budget, seed), run.part(0, _CHOOSING)
        )
        each, figures = (1 - _CHOOSING) / (len(changes) + 1), list[_Figure]()
        for place, change in enumerate([start, *changes]):
            # New hands, since the Tarots' cards were chosen on the seed's own.
            effort = each * budget, seed ^ 1, figures[0].trials if figures else None
            part = run.part(_CHOOSING + each * place, _CHOOSING + each * (place + 1))
            figures.append(_measure(change, target(change), effort, part))
            if progress:
                progress(_CHOOSING + each * (place + 1))
    if position.unknown:
        # What is left out could make a figure anything.
        figures = [figure._replace(low=0.0, high=1.0 if is_chance else inf) for figure in figures]
    before, *afters = figures
    ranked = sorted(zip(changes, afters, strict=True), key=lambda pair: -pair[1].value)
    rows = [
        UpgradeRow(
            place=place,
            kind=change.kind,
            change=change.words,
            before=before.value,
            after=after.value,
            ratio=_ratio(before.value, after.value),
            exact=before.low is None and after.low is None,
            low=after.low,
            high=after.high,
            measure="chance" if is_chance else "mean",
            target=needed,
            deck=position.label,
            build=str(start.build),
            left_out=position.left_out,
        )
        for place, (change, after) in enumerate(ranked[:top], start=1)
    ]
    method = "exact" if all(row.exact for row in rows) else "simulated"
    return UpgradeTable(rows, method=method, notes=[*position.notes, *_unranked(wanted, bought)])


def _check_jokers(buy: object) -> None:
    ranked = {plain_name(name.removeprefix("The ")) for name in (*PLANETS, *TAROT_NAMES)}
    for name in items_of(buy):
        if isinstance(name, str) and plain_name(name).removeprefix("the") in ranked:
            raise InputError(f"{quoted(name)} is always ranked; name only jokers to buy")


def _ratio(before: float, after: float) -> float | None:
    if after == before:
        return 1.0
    return after / before if before else None


def _unranked(wanted: Sequence[Joker], bought: Mapping[Joker, Change | None]) -> Iterator[str]:
    for joker in wanted:
        if joker not in bought:
            yield f"The shop's {joker.name} is modded, and is not ranked."
    for joker, change in bought.items():
        if not change:
            yield f"No sale makes room for {joker.name}."


def _places(position: Position, hand: Cards | None) -> list[int]:
    """Those in the deck of the cards that a Tarot may edit."""
    deck = position.deck.cards
    own = deck if hand is None else take(deck, position.cards(hand, deck), "edit")[0]
    left, places = Counter(card.full_text for card in own), []
    for place, card in enumerate(deck):
        left[card.full_text] -= 1
        places += [place] * (left[card.full_text] >= 0)
    return places


def _measure(
    change: Change, needed: float | None, effort: tuple[float, int, int | None], run: Run
) -> _Figure:
    """With one seed, every change meets the same shuffles."""
    (budget, seed, trials), size = effort, min(change.hand_size, len(change.cards))
    if needed is not None:
        round_ = RoundSpec(change.build, change.cards, size, needed)
        [move] = _core.balatro_advise(round_, 1, budget, seed, run)
        interval = (
            () if move.games is None else (move.games, *wilson_interval(move.chance, move.games))
        )
        return _Figure(move.chance, *interval)
    # A count gives half its budget to a sample.
    scores, is_whole, is_exact = _core.balatro_count(
        change.build, specs(change.cards), size, (2 * budget, seed, trials), run
    )
    total = sum(hands for _, hands in scores)
    mean = fsum(score * (hands / total) for score, hands in scores)
    if is_whole:
        error = luck_error(change.build, mean)
        return (
            _Figure(mean) if is_exact else _Figure(mean, None, max(0, mean - error), mean + error)
        )
    spread = (
        sum((score - mean) * (score - mean) * hands for score, hands in scores if score != mean)
        / total
    )
    reach = Z * sqrt(spread / total) if spread < inf else 0
    return _Figure(mean, total, mean - reach, mean + reach)

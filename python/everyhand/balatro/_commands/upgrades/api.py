"""Ranks planets, jokers and Tarots by how much they help."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Unpack

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import choose, plain_name, read_budget, read_seed, switch, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource, take
from everyhand._cards.naming import items_of
from everyhand._cards.notation import Cards
from everyhand._commands.deck.tarots import TAROTS
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import within_memory
from everyhand.balatro._commands.upgrades.changes import PLANETS, Change, planets, purchase, sales
from everyhand.balatro._commands.upgrades.measuring import Figure, measure_all
from everyhand.balatro._commands.upgrades.table import UpgradeRow, UpgradeTable
from everyhand.balatro._commands.upgrades.tarots import tarots
from everyhand.balatro._jokers import KNOWN, Joker, Jokers
from everyhand.balatro._keywords import RunKeywords
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._position import LARGEST_HAND, Position
from everyhand.balatro._round import needed_score
from everyhand.balatro._typed_jokers import check_suits, typed_jokers

# The share of the budget that goes on choosing the Tarots' cards.
_CHOOSING = 0.25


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
    by = _read_measure(by, has_target=has_target)
    position = Position.of(
        deck, options, upgrades, stake=stake, starts_next_blind=by == "chance", leaves_round=True
    )
    if by is None:
        names_blind = options.get("blind") is not None and position.saved.ante is not None
        by = "chance" if names_blind else "mean"
    size = whole_number(
        "hand-size", position.hand_size if hand_size is None else hand_size, 1, LARGEST_HAND
    )
    if not position.deck.cards:
        raise InputError("the deck has no cards left; remove fewer")
    position = with_best_order(
        position, size, progress, reorder=switch("reorder_jokers", reorder_jokers)
    )
    start = Change.none(position, size)
    purchases, unranked = _purchases(start, _for_sale(position, buy), progress)

    def target(change: Change) -> float | None:
        """Chicot can lower it."""
        if by == "mean":
            return None
        return needed_score(replace(position, build=change.build), chips, ante, stake)

    needed, editable = target(start), _editable_places(position, hand)
    with within_memory(run):
        edits = tarots(start, editable, _CHOOSING * budget, seed, run.part(0, _CHOOSING))
        changes = [start, *planets(start), *purchases, *sales(start), *edits]
        budget_each = (1 - _CHOOSING) / len(changes) * budget
        # Another seed, since the Tarots' cards were chosen on this one's hands.
        figures = measure_all(changes, target, budget_each, seed ^ 1, run.part(_CHOOSING, 1))
    rows = _ranked_rows(position, changes, figures, needed)[:top]
    method = "exact" if all(row.exact for row in rows) else "simulated"
    return UpgradeTable(rows, method=method, notes=[*position.notes, *unranked])


def _read_measure(by: object, *, has_target: bool) -> str | None:
    """None if it depends on the save."""
    if by is None:
        return "chance" if has_target else None
    measure = choose("measure", by, {"mean": "mean", "chance": "chance"})
    if measure == "mean" and has_target:
        raise InputError(
            "the mean score has no target", Fix("leave out {}", "by", "mean"), "give no target"
        )
    return measure


def _check_jokers(buy: object) -> None:
    ranked = {plain_name(name) for name in (*PLANETS, *TAROTS)}
    for name in items_of(buy):
        if isinstance(name, str) and plain_name(name).removeprefix("the") in ranked:
            raise InputError(f"{quoted(name)} is always ranked; name only jokers to buy")


def _for_sale(position: Position, buy: Jokers | None) -> list[Joker]:
    typed = () if buy is None else typed_jokers(buy, position.loaded, position.saved)
    check_suits(typed)
    return [*position.saved.shop, *typed]


def _purchases(
    start: Change, for_sale: Sequence[Joker], progress: Progress | None
) -> tuple[list[Change], list[Note]]:
    """The best way to buy each joker, and a note for each that has none."""
    purchases, notes = [], []
    for joker in dict.fromkeys(for_sale):
        if joker.key not in KNOWN or joker.modded_edition:
            notes.append(f"The shop's {joker.name} is modded, and is not ranked.")
        elif change := purchase(start, joker, progress):
            purchases.append(change)
        else:
            notes.append(f"No sale makes room for {joker.name}.")
    return purchases, [Note(note, NoteKind.UNRANKED) for note in notes]


def _editable_places(position: Position, hand: Cards | None) -> list[int]:
    """Those in the deck of the cards that a Tarot may edit."""
    deck = position.deck.cards
    editable = deck if hand is None else take(deck, position.cards(hand, deck), "edit")[0]
    copies_left, places = Counter(card.full_text for card in editable), []
    for place, card in enumerate(deck):
        if copies_left[card.full_text]:
            copies_left[card.full_text] -= 1
            places.append(place)
    return places


def _ranked_rows(
    position: Position, changes: Sequence[Change], figures: Sequence[Figure], needed: float | None
) -> list[UpgradeRow]:
    """The first of the changes, and of their figures, is the run as it stands."""
    if position.unknown:
        # What is left out could make a figure anything.
        highest = inf if needed is None else 1.0
        figures = [figure._replace(low=0.0, high=highest) for figure in figures]
    (_, before), *changed = zip(changes, figures, strict=True)
    changed.sort(key=lambda pair: -pair[1].value)
    build = str(position.build)
    return [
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
            measure="mean" if needed is None else "chance",
            target=needed,
            deck=position.label,
            build=build,
            left_out=position.left_out,
        )
        for place, (change, after) in enumerate(changed, start=1)
    ]


def _ratio(before: float, after: float) -> float | None:
    if after == before:
        return 1.0
    return after / before if before else None

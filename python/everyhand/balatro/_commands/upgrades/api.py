"""Ranks what is on offer, and then each sale, Planet and Tarot, by how much it helps."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Unpack

from everyhand._base.errors import Fix, InputError
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import choose, read_budget, read_seed, switch, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.card import Card
from everyhand._cards.deck import DeckSource
from everyhand._cards.notation import Cards
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import within_memory
from everyhand.balatro._commands.upgrades import measuring
from everyhand.balatro._commands.upgrades.arranging import Arranger
from everyhand.balatro._commands.upgrades.changes import Change
from everyhand.balatro._commands.upgrades.choices import Choices
from everyhand.balatro._commands.upgrades.limits import held_for
from everyhand.balatro._commands.upgrades.measuring import Figure
from everyhand.balatro._commands.upgrades.ranking import ranked_rows
from everyhand.balatro._commands.upgrades.table import MEASURES, UpgradeRow, UpgradeTable
from everyhand.balatro._commands.upgrades.tarots import best_edits
from everyhand.balatro._jokers import Jokers
from everyhand.balatro._keywords import RunKeywords
from everyhand.balatro._position import LARGEST_HAND, Position, readable_again
from everyhand.balatro._round import needed_score, taken
from everyhand.balatro._shop import Offer, named_offers, saved_offers, spendable
from everyhand.balatro._steady import FEWEST_GAMES, games_within, play

# The shares of the budget for choosing the Tarots' cards, and for the figures.
_CHOOSING = 0.15
_MEASURING = 0.65
# That for one trial of an order or a habit, which together take about the rest.
_TRIAL = 0.003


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
    reorder_jokers: bool = True,
    budget: float = 4,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> UpgradeTable:
    """What is on offer, best first, and then each sale, Planet and Tarot, for a new round.

    Args:
        deck: A save, which supplies the whole run and its shop, or any other deck.
        buy: Jokers, consumables, vouchers and playing cards to weigh, besides a save's shop.
        hand: The cards that a Tarot may edit. By default the whole deck.
        by: `"round"`, the mean score of a whole round; `"mean"`, that of an opening hand's best
            play; or `"chance"`, of beating a blind. The default is the chance if there is `chips`
            or `ante`, or a `blind` and a save, and otherwise the round.
        chips: The target. By default that of a save's next blind.
        ante: In place of `chips`, the ante of the `blind`.
        stake: For `ante`: 1 to 8, or its colour.
        hand_size: By default a save's, or 8.
        top: How many changes to list. By default all.
        reorder_jokers: Put every build in its best order. Otherwise only a new joker is placed.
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
    reorder, hand = switch("reorder_jokers", reorder_jokers), readable_again(hand)
    by = _read_measure(by, has_target=chips is not None or ante is not None)
    position = Position.of(
        deck,
        options,
        upgrades,
        stake=stake,
        starts_next_blind=by == "chance",
        leaves_round=True,
        in_hand=[hand],
    )
    if hand is not None:
        position = position.holding(position.cards(hand))
    by = by or _usual_measure(position, options.get("blind"))
    held = _as_held(position, hand_size)
    offers = list(dict.fromkeys([*saved_offers(position), *named_offers(buy, position)]))

    def target(change: Change) -> float:
        """Chicot can lower it."""
        return needed_score(replace(position, build=change.build), chips, ante, stake)

    needed = target(held) if by == "chance" else None
    with within_memory(run):
        cost = play(held.steady_round, FEWEST_GAMES, seed, run.part(0, 0)).cost
        games = games_within(_TRIAL * budget, cost)
        arranger = Arranger(by, games, seed, run.part(0, 0), reorder=reorder)
        start = arranger.with_best_habit(arranger.in_best_order(held))
        edits = _edits(position, start, hand, _CHOOSING * budget, seed, run.part(0, 0))
        changes = Choices(start, by, arranger, *edits, spendable(position)).all(offers)
        # Another seed, since cards and orders were chosen on this one's hands.
        effort = _MEASURING * budget, seed ^ 1, run
        before, measured = _measured(start, changes, by, target, cost, effort)
    measured = [*((change, None) for change in _empty_shop(position, start, offers)), *measured]
    rows = ranked_rows(replace(position, build=start.build), measured, before, by, needed)[:top]
    return UpgradeTable(rows, method=_method(rows), notes=_notes(position, held, start, by))


def _usual_measure(position: Position, blind: object) -> str:
    return "chance" if blind is not None and position.saved.ante is not None else "round"


def _as_held(position: Position, hand_size: object) -> Change:
    """The build as it is, before any change."""
    size = position.hand_size if hand_size is None else hand_size
    checked = whole_number("hand-size", size, 1, LARGEST_HAND)
    if not position.deck.cards:
        raise InputError("the deck has no cards left; remove fewer")
    return Change.none(position, checked)


def _measured(
    start: Change,
    changes: Sequence[Change],
    by: str,
    target: Callable[[Change], float],
    cost: float,
    effort: tuple[float, int, Run],
) -> tuple[Figure, list[tuple[Change, Figure | None]]]:
    """The figure before any change, and each change with its own, if it has one."""
    builds = [start, *(change for change in changes if change.has_figure)]
    if by == "round":
        before, *figures = measuring.round_scores(builds, cost, *effort)
    elif by == "mean":
        before, *figures = measuring.opening_scores(builds, *effort)
    else:
        before, *figures = measuring.chances(builds, target, *effort)
    return before, [(change, figures.pop(0) if change.has_figure else None) for change in changes]


def _method(rows: Sequence[UpgradeRow]) -> str:
    is_exact = all(row.before_exact if row.after is None else row.exact for row in rows)
    return "exact" if is_exact else "simulated"


def _notes(position: Position, held: Change, start: Change, by: str) -> list[str]:
    of_position = [*position.all_notes(), *position.boss_notes((), is_dealt=False)]
    return [*of_position, *_order_notes(held, start), *_sale_notes(start, by)]


def _read_measure(by: object, *, has_target: bool) -> str | None:
    """None if it depends on the save."""
    if by is None:
        return "chance" if has_target else None
    measure = choose("measure", by, MEASURES)
    if measure != "chance" and has_target:
        raise InputError(
            "a mean score has no target", Fix("leave out {}", "by", measure), "give no target"
        )
    return measure


def _edits(
    position: Position, start: Change, hand: Cards | None, budget: float, seed: int, run: Run
) -> tuple[dict[str, Change], dict[str, Change]]:
    """The best use of each card that edits others: in a round, and in an open pack."""
    deck, save = position.deck.cards, position.loaded.save

    def editing(cards: Sequence[Card]) -> dict[str, Change]:
        return best_edits(start, _places_of(cards, deck), budget, seed, run)

    edits = editing(deck if hand is None else taken(deck, position.cards(hand, deck))[0])
    return edits, editing(save.pack_hand) if save and save.pack_hand and hand is None else edits


def _places_of(cards: Sequence[Card], deck: Sequence[Card]) -> list[int]:
    copies_left, places = Counter(card.full_text for card in cards), []
    for place, card in enumerate(deck):
        if copies_left[card.full_text]:
            copies_left[card.full_text] -= 1
            places.append(place)
    return places


def _empty_shop(position: Position, start: Change, offers: Sequence[Offer]) -> Iterator[Change]:
    """A row to lead the table, so that nothing which the shop lacks does."""
    save = position.loaded.save
    if save and save.is_in_shop and all(offer.source == "held" for offer in offers):
        nothing = Offer("shop", "nothing", "Nothing is left to buy")
        yield replace(start, kind=nothing.kind, words=nothing.name, offer=nothing)


def _order_notes(held: Change, start: Change) -> Iterator[Note]:
    if start.build.jokers != held.build.jokers:
        names = ", ".join(joker.name for joker in start.build.jokers)
        fact = f"First put the jokers in this order, from which every gain is measured: {names}."
        yield Note(fact, NoteKind.ADVICE)


def _sale_notes(start: Change, measure: str) -> Iterator[Note]:
    for joker in start.build.jokers:
        if not joker.is_eternal and (missed := held_for(joker, measure)):
            fact = f"{joker.name} is not offered for sale, since the figures miss {missed}."
            yield Note(fact, NoteKind.UNRANKED)

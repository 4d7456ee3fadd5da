"""Says what to play or throw, and the chance of beating the blind.

The deck and the options become a `Position`, and that with the hand and the target a `RoundSpec`.
One call, `_core.balatro_advise`, then ranks the moves: its search is in `rust/balatro/src/blind`.
`uses.py` asks it again for the round that each held consumable would leave.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import read_budget, read_seed, switch, whole_number
from everyhand._base.wording import counted
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.notation import Cards
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import listed, within_memory
from everyhand.balatro._categories import NAMES
from everyhand.balatro._commands.blind.table import MoveRow, MoveTable
from everyhand.balatro._commands.blind.uses import Choice, best_choices
from everyhand.balatro._consumables import Consumables, read_consumables
from everyhand.balatro._keywords import RunKeywords
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._position import Position, readable_again
from everyhand.balatro._round import CHANCE_PER_DOLLAR, RoundSpec, needed_score, round_of
from everyhand.balatro._wording import amount

_HIGHEST_PRICE = 0.1


def blind(
    deck: DeckSource = "standard",
    *,
    hand: Cards | None = None,
    chips: float | None = None,
    ante: int | None = None,
    stake: int | str | None = None,
    consumable: Consumables | None = None,
    hand_size: int | None = None,
    top: int = 4,
    reorder_jokers: bool = False,
    chance_per_dollar: float | str = CHANCE_PER_DOLLAR,
    budget: float = 10,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> MoveTable:
    """The best moves, by the chance of winning and what a win leaves. The first row is the advice.

    Args:
        deck: A save, which supplies the whole run and the hand, or any other deck.
        hand: The cards in hand, which are taken out of the deck. Without one, before the deal.
            `"none"` leaves a save's round, and asks about its next blind.
        chips: The score still to make. By default a save's blind's, or between rounds its next.
        ante: In place of `chips`, the ante of the `blind`.
        stake: For `ante`: 1 to 8, or its colour.
        consumable: The Planet, Tarot and Spectral cards that are held, in place of a save's.
        hand_size: What the hand refills to. By default a save's, or the hand's length, or 8.
        top: How many moves to list.
        reorder_jokers: Use the order of the jokers that scores most on sample hands.
        chance_per_dollar: How much of its chance a move may give up for one dollar, as `0.01` or
            `"1%"`. With 0, money only settles ties.
        budget: The search allowed, in seconds of one core. Past it, games are simulated.
        seed: Picks the games.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The run, such as `hands=2` or `blind="the-hook"`, and the deck options.
    """
    stake = read_stake(stake)
    run = Run.of(threads, max_memory, progress)
    top, budget, seed = whole_number("top", top, 1, 1_000), read_budget(budget), read_seed(seed)
    leaves_round = _is_none(hand)
    hand = None if leaves_round else readable_again(hand)
    position = Position.of(
        deck,
        options,
        blind,
        stake=stake,
        starts_next_blind=True,
        leaves_round=leaves_round,
        in_hand=[hand],
    )
    if consumable is not None:
        keeps_planets = options.get("planet") is not None
        position = position.with_consumables(
            read_consumables(consumable), keeps_planets=keeps_planets
        )
    needed = needed_score(position, chips, ante, stake)
    round_ = round_of(position, hand, hand_size, needed)
    position = with_best_order(
        position, round_.hand_size, progress, reorder=switch("reorder_jokers", reorder_jokers)
    )
    price = _read_price(chance_per_dollar)
    round_ = replace(round_, build=position.build, chance_per_dollar=price)
    held = position.saved.consumables
    with within_memory(run):
        choices, remarks = best_choices(round_, held, top, budget, seed, run)
    rows = [_row(place + 1, choice, round_, position) for place, choice in enumerate(choices)]
    caveats = [*_mr_bones_notes(position, round_), *_caveats(position, round_, hand_size)]
    # Only the answer before the deal shows the build.
    shows_build = rows[0].action is None
    notes = position.all_notes(shows_jokers=shows_build, shows_levels=shows_build)
    notes += [*caveats, *map(_advice, remarks)]
    return MoveTable(
        rows, method="exact" if all(row.exact for row in rows) else "simulated", notes=notes
    )


def _is_none(hand: object) -> bool:
    words = hand if isinstance(hand, list | tuple) else [hand]
    return len(words) == 1 and isinstance(words[0], str) and words[0].strip().lower() == "none"


def _read_price(value: object) -> float:
    text = str(value).strip()
    with suppress(ValueError):
        price = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 <= price <= _HIGHEST_PRICE and not isinstance(value, bool):
            return price
    raise InputError(
        f"chance-per-dollar runs from 0 to {_HIGHEST_PRICE:.0%}, as in 0.25% or 0.0025, "
        f"not {quoted(value)}"
    )


def _row(number: int, choice: Choice, round_: RoundSpec, position: Position) -> MoveRow:
    if choice.use is None:
        return _move_row(number, choice, round_, position)
    use, row = choice.use, _move_row(number, choice, choice.use.after, position)
    others = (card for at, card in enumerate(round_.hand) if at not in use.targets)
    price = f" (${use.cost:g})" if use.cost else ""
    return replace(
        row,
        action="use",
        consumable=use.consumable.name,
        cards=listed(round_.hand[at] for at in use.targets),
        held=listed(sorted(others, reverse=True)),
        face_down=0,
        category=None,
        score=None,
        build=str(round_.build),
        gains=row.gains and f"{row.gains}; spends {use.consumable.name}{price}",
    )


def _move_row(number: int, choice: Choice, round_: RoundSpec, position: Position) -> MoveRow:
    move, worth = choice.move, choice.worth
    # What is left out could make a chance anything.
    low, high = (0.0, 1.0) if position.unknown else move.interval or (None, None)
    can_win = move.chance > 0
    cards = [round_.hand[at] for at in move.cards]
    held = [round_.hand[at] for at in move.held]
    # Where the order cannot change the score, the highest cards go first, as in the game.
    if not move.is_play:
        cards.sort(reverse=True)
    if not (move.is_play and round_.build.jokers):
        held.sort(reverse=True)
    action = "play" if move.is_play else "discard"
    return MoveRow(
        choice=number,
        action=action if cards or move.face_down else None,
        cards=listed(cards),
        probability=move.chance,
        exact=low is None,
        low=low,
        high=high,
        games=move.games,
        tied=choice.is_tied,
        face_down=move.face_down,
        held=listed(held),
        category=None if move.category is None else NAMES[move.category],
        score=move.score,
        target=round_.needed,
        hands=round_.build.hands,
        discards=round_.build.discards,
        deck=position.label,
        build=str(round_.build),
        left_out=position.left_out,
        worth=worth.total if can_win else None,
        worth_exact=move.is_worth_exact and not position.unknown,
        hands_left=worth.hands_left if can_win else None,
        gains=worth.in_words(exact=move.is_worth_exact) if can_win else None,
        consumable=None,
    )


def _mr_bones_notes(position: Position, round_: RoundSpec) -> list[Note]:
    if not round_.build.has("mr_bones"):
        return []
    scored = position.saved.scored
    enough = (round_.needed + scored) / 4 - scored
    if enough <= 0:
        return [_advice("Mr. Bones would save this round, which has a quarter of its target.")]
    fact = f"Mr. Bones saves a round that scores {amount(enough)} more"
    return [_advice(fact, Fix("{} asks for that", "chips"))]


def _caveats(position: Position, round_: RoundSpec, hand_size: int | None) -> Iterator[Note]:
    """What the search had to assume."""
    build = round_.build
    if not round_.hand and not round_.face_down:
        for name in (j.name for j in build.jokers if j.key in ("marble", "certificate")):
            yield _advice(f"The card that {name} adds as the round starts is left out.")
    if build.boss == "final_bell" and round_.hand and round_.forced is None:
        yield _advice(
            "Cerulean Bell's present card is not known, so this move is taken to be free."
        )
    yield from position.boss_notes(round_.hand, is_dealt=bool(round_.hand))
    if hand_size is None and not position.deck.hand_size and round_.hand_size < position.hand_size:
        yield _advice(
            f"The hand stays at {counted(round_.hand_size, 'card')}",
            "list all that you hold",
            Fix("give {}", "hand-size"),
        )


def _advice(fact: str, *fixes: str | Fix) -> Note:
    return Note(fact, NoteKind.ADVICE, *fixes)

"""Says what to play or throw, and the chance of beating the blind."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from everyhand import _core
from everyhand._base.values import read_budget, read_seed, switch, whole_number
from everyhand._base.wording import counted
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.notation import Cards
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import listed, within_memory
from everyhand.balatro._categories import NAMES
from everyhand.balatro._commands.blind.table import MoveRow, MoveTable
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._position import Position, RunKeywords
from everyhand.balatro._round import RoundSpec, needed_score, round_of
from everyhand.balatro._wording import amount


def blind(
    deck: DeckSource = "standard",
    *,
    hand: Cards | None = None,
    chips: float | None = None,
    ante: int | None = None,
    stake: int | str | None = None,
    hand_size: int | None = None,
    top: int = 4,
    reorder_jokers: bool = False,
    budget: float = 10,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> MoveTable:
    """The best moves, by the chance of reaching the target. The first row is the advice.

    Args:
        deck: A save, which supplies the whole run and the hand, or any other deck.
        hand: The cards in hand, which are taken out of the deck. Without one, before the deal.
            `"none"` leaves a save's round, and asks about its next blind.
        chips: The score still to make. By default a save's blind's, or between rounds its next.
        ante: In place of `chips`, the ante of the `blind`.
        stake: For `ante`: 1 to 8, or its colour.
        hand_size: What the hand refills to. By default a save's, or the hand's length, or 8.
        top: How many moves to list.
        reorder_jokers: Use the order of the jokers that scores most on sample hands.
        budget: The search allowed, in seconds of one core. Past it, games are simulated.
        seed: Picks the games.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The run, such as `hands=2` or `blind="the-hook"`, and the deck options.
    """
    stake = read_stake(stake)
    run = Run.of(threads, max_memory, progress)
    effort = whole_number("top", top, 1, 1_000), read_budget(budget), read_seed(seed)
    is_next = isinstance(hand, str | list) and hand in ("none", ["none"])
    position = Position.of(
        deck, options, blind, stake=stake, starts_next_blind=True, leaves_round=is_next
    )
    needed = needed_score(position, chips, ante, stake)
    round_ = round_of(position, None if is_next else hand, hand_size, needed)
    position = with_best_order(
        position, round_.hand_size, progress, reorder=switch("reorder_jokers", reorder_jokers)
    )
    round_ = replace(round_, build=position.build)
    with within_memory(run):
        moves = _core.balatro_advise(round_, *effort, run)
    rows = [_row(place + 1, move, round_, position) for place, move in enumerate(moves)]
    notes = [*position.notes, *_notes(position, round_)]
    if hand_size is None and not position.deck.hand_size and round_.hand_size < position.hand_size:
        notes.append(
            f"The hand stays at {counted(round_.hand_size, 'card')}; "
            "list all that you hold, or give the hand size."
        )
    return MoveTable(rows, method="exact" if rows[0].exact else "simulated", notes=notes)


def _row(choice: int, move: _core.BalatroMove, round_: RoundSpec, position: Position) -> MoveRow:
    low, high = position.interval(move.chance, move.games)
    cards, held = ([round_.hand[at] for at in places] for places in (move.cards, move.held))
    return MoveRow(
        choice=choice,
        action=("play" if move.is_play else "discard") if cards or move.face_down else None,
        cards=listed(cards if move.is_play else sorted(cards, reverse=True)),
        probability=move.chance,
        exact=low is None,
        low=low,
        high=high,
        games=move.games,
        tied=move.is_tied,
        face_down=move.face_down,
        held=listed(held if move.is_play and round_.build.jokers else sorted(held, reverse=True)),
        category=None if move.category is None else NAMES[move.category],
        score=move.score,
        target=round_.needed,
        hands=round_.build.hands,
        discards=round_.build.discards,
        deck=position.label,
        build=str(round_.build),
        left_out=position.left_out,
    )


def _notes(position: Position, round_: RoundSpec) -> Iterator[str]:
    build, scored = round_.build, position.saved.scored
    if build.has("mr_bones") and (enough := (round_.needed + scored) / 4 - scored) > 0:
        yield f"Mr. Bones saves a round that scores {amount(enough)} more; --chips asks for that."
    elif build.has("mr_bones"):
        yield "Mr. Bones would save this round, which has a quarter of its target."
    if not round_.hand and not round_.face_down:
        for name in (j.name for j in build.jokers if j.key in ("marble", "certificate")):
            yield f"The card that {name} adds as the round starts is left out."
    if build.boss == "final_bell" and round_.hand and round_.forced is None:
        yield "Cerulean Bell's present card is not known, so this move is taken to be free."
    if build.boss == "pillar" and not position.round:
        yield "The Pillar's cards are not known before the round; write them as Kh:debuffed."

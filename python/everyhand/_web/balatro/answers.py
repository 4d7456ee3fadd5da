"""The best play and the move, in the words of the page."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from everyhand import Card, balatro
from everyhand._base.notes import NoteKind, kind_of
from everyhand._base.wording import marked
from everyhand._base.work import Progress
from everyhand._cards.category import title
from everyhand._web.balatro.description import jokers_of
from everyhand._web.balatro.figures import rough_amount
from everyhand._web.balatro.run import PageRun
from everyhand._web.protocol import Fields
from everyhand._web.wording import notes_for_page
from everyhand.balatro._commands.blind.table import MoveRow, leaves_something
from everyhand.balatro._commands.blind.worth import dollars_text
from everyhand.balatro._commands.score.table import PlayRow
from everyhand.balatro._dragging import least_dragged
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._round import CHANCE_PER_DOLLAR
from everyhand.balatro._wording import amount, chance_text, interval_text

# In seconds of one core. The move has the command's own budget, so that the two agree.
_MOVE_BUDGET = 10
_MOVES = 4
# With more luck than this, scoring a play in other orders would hold up the move.
_FEW_OUTCOMES = 1_000
_outcome = attrgetter("score", "least", "most", "probability")


def best_play(fields: Fields, progress: Progress) -> object:
    run = PageRun.of(fields)
    [row] = _scored(run, progress, hand=run.hand, top=1)
    return _play(row, *_places(run.hand, row.play, row.held))


def _scored(run: PageRun, progress: Progress, **cards: Any) -> balatro.PlayTable:
    pile = len(run.unseen) - run.face_down
    return balatro.score(
        run.deck, pile=pile, explain=True, progress=progress, **cards, **run.in_round
    )


def _easiest(
    run: PageRun, played: list[int], held: list[int], progress: Progress
) -> dict[str, object]:
    """The play, with as few cards to drag as will give the same scores."""

    def scored(played: list[int], held: list[int]) -> PlayRow:
        progress(1)
        play, rest = [run.hand[at] for at in played], [run.hand[at] for at in held]
        return _scored(run, progress, play=play, held=rest)[0]

    advised = scored(played, held)
    if len(json.loads(advised.outcomes or "[]")) > _FEW_OUTCOMES:
        return _play(advised, played, held)
    played, held = least_dragged(played, held, lambda *orders: _outcome(scored(*orders)))
    return _play(scored(played, held), played, held)


def _play(row: PlayRow, played: list[int], held: list[int]) -> dict[str, object]:
    return {
        "places": played,
        "held": held,
        "title": title(row.category),
        "score": marked(amount(row.score), exact=row.exact),
        "range": [amount(row.least), amount(row.most)] if row.least < row.most else None,
        "reaches": None
        if row.probability is None
        else chance_text(row.probability, exact=row.exact),
        "steps": [
            {**step, "chips": amount(step["chips"]), "mult": amount(step["mult"], 2)}
            for step in json.loads(row.steps or "[]")
        ],
    }


def _places(hand: Sequence[Card], *lists: str) -> list[list[int]]:
    """Where the cards of each list are in the hand. Of equal cards, the leftmost goes first."""
    free: list[str | None] = [card.full_text for card in hand]

    def take(text: str) -> int:
        free[at := free.index(text)] = None
        return at

    return [list(map(take, cards.split())) for cards in lists]


def move(fields: Fields, progress: Progress) -> object:
    run = PageRun.of(fields)
    table = balatro.blind(
        run.deck,
        hand=run.typed_hand,
        hand_size=run.hand_size if {"hand", "hand-size"} & fields.keys() else None,
        consumable=fields.get("consumable"),
        top=_MOVES,
        chance_per_dollar=fields.get("chance-per-dollar", CHANCE_PER_DOLLAR),
        budget=_MOVE_BUDGET,
        progress=progress,
        **run.target,
        **run.options,
    )
    moves = [_move(run, row, progress) for row in table]
    return {"moves": moves, "notes": _notes_of_kind(table.notes, NoteKind.ADVICE)}


def _move(run: PageRun, row: MoveRow, progress: Progress) -> object:
    places, held = _places(run.hand, row.cards, row.held)
    play = None
    is_worth_exact = bool(row.worth_exact)
    if not leaves_something(row):
        row = replace(row, gains=None, worth=None)
    if row.action == "discard":
        places.sort()
    elif row.action == "play" and not row.face_down:
        play = _easiest(run, places, held, progress)
    return {
        "action": row.action,
        "consumable": row.consumable,
        "places": play["places"] if play else places,
        "face_down": row.face_down,
        "play": play,
        "next_score": None
        if row.action == "play" or row.score is None
        else rough_amount(round(row.score, 0)),
        "probability": row.probability,
        "exact": row.exact,
        "chance": chance_text(row.probability, exact=row.exact),
        "interval": None if row.left_out else interval_text(row.low, row.high),
        "left_out": row.left_out,
        "games": row.games,
        "tied": row.tied,
        "gains": row.gains,
        "worth": None if row.worth is None else dollars_text(row.worth, exact=is_worth_exact),
        "worth_exact": row.worth_exact,
        "hands_left": None
        if row.hands_left is None
        else marked(amount(row.hands_left), exact=is_worth_exact),
    }


def _notes_of_kind(notes: Iterable[str], kind: NoteKind) -> list[str]:
    """The page shows the run itself, so it needs none of the notes on that."""
    return notes_for_page(note for note in notes if kind_of(note) is kind)


def best_order(fields: Fields, progress: Progress) -> object:
    """The jokers in the order that scores most on sample hands."""
    run = PageRun.of(fields)
    listed = list(zip(run.position.build.jokers, jokers_of(run), strict=True))
    best = with_best_order(run.position, run.hand_size, progress, reorder=True).build.jokers
    return {"jokers": [next(shown for own, shown in listed if own is joker) for joker in best]}

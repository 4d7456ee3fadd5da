"""The best play, the move and the upgrades, in the words of the page."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from math import isfinite
from operator import attrgetter
from typing import Any

from everyhand import Card, balatro
from everyhand._base.values import choose
from everyhand._base.wording import marked
from everyhand._base.work import Progress
from everyhand._cards.category import title
from everyhand._web.balatro.description import jokers_of
from everyhand._web.balatro.figures import rough_amount
from everyhand._web.balatro.run import Run
from everyhand._web.protocol import Fields
from everyhand._web.wording import notes_for_page
from everyhand.balatro._commands.blind.table import MoveRow
from everyhand.balatro._commands.score.table import PlayRow
from everyhand.balatro._commands.upgrades.table import UpgradeRow
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._wording import amount, chance_text, interval_text

# In seconds of one core. The move has the command's own budget, so that the two agree.
_MOVE_BUDGET = 10
_UPGRADES_BUDGET = 4
_MOVES = 4
# With more luck than this, scoring a play in other orders would hold up the move.
_FEW_OUTCOMES = 1_000
_outcome = attrgetter("score", "least", "most", "probability")


def best_play(fields: Fields, progress: Progress) -> object:
    run = Run.of(fields)
    [row] = _scored(run, progress, hand=run.hand, top=1)
    return _play(row, *_places(run.hand, row.play, row.held))


def _scored(run: Run, progress: Progress, **cards: Any) -> balatro.PlayTable:
    pile = len(run.unseen) - run.face_down
    return balatro.score(
        run.deck, pile=pile, explain=True, progress=progress, **cards, **run.in_round
    )


def _easiest(run: Run, played: list[int], held: list[int], progress: Progress) -> dict[str, object]:
    """The play, with as few cards to drag as will give the same scores."""

    def scored(*places: list[int]) -> PlayRow:
        progress(1)
        cards = ([run.hand[at] for at in each] for each in places)
        return _scored(run, progress, play=next(cards), held=next(cards))[0]

    advised = scored(played, held)
    if len(json.loads(advised.outcomes or "[]")) > _FEW_OUTCOMES:
        return _play(advised, played, held)
    wanted = _outcome(advised)
    orders = [*_one_drag_away(sorted(played)), played]
    played = next(order for order in orders if _outcome(scored(order, held)) == wanted)
    held = sorted(held) if _outcome(scored(played, sorted(held))) == wanted else held
    return _play(scored(played, held), played, held)


def _one_drag_away(order: list[int]) -> Iterator[list[int]]:
    """The order itself comes first."""
    yield order
    for start, end in permutations(range(len(order)), 2):
        moved = list(order)
        moved.insert(end, moved.pop(start))
        yield moved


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
    run = Run.of(fields)
    table = balatro.blind(
        run.deck,
        hand=run.hand if run.hand and not run.loaded.round else None,
        hand_size=run.hand_size if {"hand", "hand-size"} & fields.keys() else None,
        top=_MOVES,
        budget=_MOVE_BUDGET,
        progress=progress,
        **run.target,
        **run.options,
    )
    return {"moves": [_move(run, row, progress) for row in table], "notes": _new(run, table.notes)}


def _move(run: Run, row: MoveRow, progress: Progress) -> object:
    places, held = _places(run.hand, row.cards, row.held)
    is_scored = row.action == "play" and not row.face_down
    play = _easiest(run, places, held, progress) if is_scored else None
    return {
        "action": row.action,
        "places": play["places"] if play else places if row.action == "play" else sorted(places),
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
    }


def _new(run: Run, notes: Iterable[str]) -> list[str]:
    return notes_for_page(note for note in notes if note not in run.position.notes)


def best_order(fields: Fields, progress: Progress) -> object:
    """The jokers in the order that scores most on sample hands."""
    run = Run.of(fields)
    listed = list(zip(run.position.build.jokers, jokers_of(run), strict=True))
    best = with_best_order(run.position, run.hand_size, progress, reorder=True).build.jokers
    return {"jokers": [next(shown for own, shown in listed if own is joker) for joker in best]}


def upgrades(fields: Fields, progress: Progress) -> object:
    """For a new round, so what is left of one under way does not count."""
    run = Run.of(fields)
    by = choose("measure", fields.get("by", "mean"), {"mean": "mean", "chance": "chance"})
    if run.is_under_way:
        ended = ("hands", "discards", "played-this-round", "chips")
        run = Run.of({key: value for key, value in fields.items() if key not in ended})
    table = balatro.upgrades(
        run.deck,
        buy=fields.get("buy"),
        by=by,
        hand_size=run.hand_size if "hand-size" in fields else None,
        budget=_UPGRADES_BUDGET,
        progress=progress,
        **(run.target if by == "chance" else {}),
        **run.options,
    )
    first, is_exact = table[0], all(row.exact for row in table)
    return {
        "before": _measured(first, first.before, exact=is_exact),
        "target": first.target and amount(first.target),
        "exact": is_exact,
        "left_out": first.left_out,
        "rows": list(map(_upgrade, table)),
        "notes": [
            note for note in _new(run, table.notes) if note.startswith(("The shop", "No sale"))
        ],
    }


def _measured(row: UpgradeRow, value: float, *, exact: bool) -> str:
    if row.measure == "chance":
        return chance_text(value, exact=exact)
    return marked(rough_amount(value), exact=exact)


def _upgrade(row: UpgradeRow) -> object:
    if row.measure == "chance":
        gain, interval = f"{100 * (row.after - row.before):+.1f}", interval_text(row.low, row.high)
    else:
        gain = f"{row.ratio - 1:+,.1%}" if row.ratio is not None and isfinite(row.ratio) else ""
        ends = (rough_amount(end) for end in (row.low, row.high) if end is not None)
        interval = " to ".join(ends) or None
    return {
        "kind": row.kind,
        "change": row.change,
        "after": _measured(row, row.after, exact=row.exact),
        "interval": None if row.left_out else interval,
        "gain": gain,
    }

"""The helper panel. It gets only one seat's view, so it cannot reveal hidden cards."""

from everyhand import holdem
from everyhand._base.work import Progress
from everyhand._cards.category import title
from everyhand._web.table.replay import paid_in
from everyhand.holdem._price import Price

# The 95% interval is then at most 0.31 points either side.
_TRIALS = 100_000


def advice(view: holdem.SeatView, progress: Progress) -> object:
    row = holdem.hand(view.cards, view.board)[0]
    is_playing = view.to_act is not None
    return {
        "chance": _chance(view, progress) if is_playing else None,
        "price": _price(view) if is_playing and view.to_call else None,
        "folded": not view.live[view.seat],
        "cards": view.cards,
        "name": row.name,
        "best_five": (row.best_five or row.cards).split(),
        "grade": row.grade,
        "worse": row.worse,
        "categories": [
            {"title": title(category), "yours": category == row.category}
            for category in (row.possible_categories or "").split()
        ],
        "nuts": row.nuts and {"name": row.nuts, "holdings": row.nuts_holdings},
    }


def _chance(view: holdem.SeatView, progress: Progress) -> object:
    opponents = view.live.count(True) - 1
    row = holdem.equity(
        " ".join(view.cards),
        board=view.board,
        opponents=opponents,
        trials=_TRIALS,
        progress=progress,
    )[1]
    return {
        "equity": row.equity,
        "opponents": opponents,
        "exact": row.exact,
        "low": row.low,
        "high": row.high,
    }


def _price(view: holdem.SeatView) -> object:
    """A short stack plays only for as much of each other seat's chips as it can match."""
    paid = paid_in(view)
    pot = sum(min(chips, paid[view.seat] + view.to_call) for chips in paid)
    return {"call": view.to_call, "pot": pot, "needed": Price(pot, view.to_call).needed}

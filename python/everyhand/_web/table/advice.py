"""The helper panel. It is given one seat's view, so it can know no more than that seat."""

from everyhand import holdem
from everyhand._category import title
from everyhand._engine import Progress
from everyhand._web.table.pots import paid_in
from everyhand.holdem._outs.price import Price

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
        "beaten": None if row.worse is None else _percent(row.worse),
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
        "percent": _percent(row.equity),
        "opponents": opponents,
        "exact": row.exact,
        "interval": [_percent(end) for end in (row.low, row.high) if end is not None],
    }


def _price(view: holdem.SeatView) -> object:
    """A short stack plays only for as much of each other seat's chips as it can match."""
    paid = paid_in(view)
    pot = sum(min(chips, paid[view.seat] + view.to_call) for chips in paid)
    needed = Price(pot, view.to_call).needed
    return {"call": view.to_call, "pot": pot, "needed": needed, "percent": _percent(needed)}


def _percent(share: float) -> str:
    """To one decimal, but never rounded to a certainty."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"

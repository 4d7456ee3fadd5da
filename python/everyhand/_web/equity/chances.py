"""Each player's equity, and whether the first player's is worth a call."""

from contextlib import suppress

from everyhand import holdem
from everyhand._base.work import Progress
from everyhand._web.bodies import Fields
from everyhand._web.equity.spot import held, players_in
from everyhand.holdem._commands.outs.price import Price

# Fewer than the command's, as somebody is waiting. They still give equity within 0.15 points.
TRIALS = 500_000
_FIGURES = ("win", "tie", "equity", "exact", "low", "high", "deals")


def by_street(fields: Fields, progress: Progress) -> object:
    streets: dict[str, list[object]] = {}
    table = _equity(fields, progress, by_street=True)
    for row in table:
        streets.setdefault(row.street, []).append({name: getattr(row, name) for name in _FIGURES})
    hands = map(held, players_in(fields))
    names = [hand and holdem.hand(hand, fields.get("board"))[0].name for hand in hands]
    return {"streets": list(streets.values()), "names": names}


def pot_odds(fields: Fields, progress: Progress) -> object:
    """As `outs` judges a call, but for any players, and on the very equity that the page shows."""
    price = Price.of(_amount(fields.get("pot", 0)), _amount(fields.get("call", 0)))
    assert price is not None
    row = _equity(fields, progress, by_street=False)[1]
    return {
        **{name: getattr(row, name) for name in _FIGURES},
        "needed": price.needed,
        "verdict": price.verdict([price.pays(row.equity, row.low, row.high)]),
        "gain": price.gain(row.equity),
    }


def _equity(fields: Fields, progress: Progress, *, by_street: bool) -> holdem.EquityTable:
    return holdem.equity(
        *players_in(fields),
        board=fields.get("board"),
        dead=fields.get("dead"),
        trials=TRIALS,
        by_street=by_street,
        progress=progress,
    )


def _amount(value: object) -> object:
    """The page sends what was typed. What is no number is refused later."""
    if isinstance(value, str):
        with suppress(ValueError):
            return float(value)
    return value

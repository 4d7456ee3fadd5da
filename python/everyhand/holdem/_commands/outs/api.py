"""`holdem.outs`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from everyhand._base.work import Progress, Run
from everyhand._cards.notation import Cards
from everyhand.holdem._cards import as_text
from everyhand.holdem._commands.equity.api import equity_of
from everyhand.holdem._commands.equity.method import EquityMethod
from everyhand.holdem._commands.equity.rows import EquityRow
from everyhand.holdem._commands.equity.spot import EquitySpot
from everyhand.holdem._commands.equity.table import EquityTable
from everyhand.holdem._commands.outs.opponents import Opposition
from everyhand.holdem._commands.outs.postflop import draw_rows
from everyhand.holdem._commands.outs.preflop import preflop_rows
from everyhand.holdem._commands.outs.rows import OutsRow
from everyhand.holdem._commands.outs.spot import Opponents, OutsSpot, Targets
from everyhand.holdem._commands.outs.table import OutsTable
from everyhand.holdem._holdings import grade
from everyhand.holdem._naming import GRADES, STRONG, category_with, name_of
from everyhand.holdem._price import Price
from everyhand.holdem._ranges.range import Range


def outs(
    cards: Cards,
    board: Cards | None = None,
    *,
    against: Opponents | None = None,
    target: Targets | None = None,
    pot: float | None = None,
    call: float | None = None,
    dead: Cards | None = None,
    method: str = "auto",
    trials: int | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    force: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> OutsTable:
    """Finds a hand's outs, the odds that one comes, and whether a call pays.

    Args:
        cards: The player's two cards.
        board: Three to five cards. Without one, the table has the odds of the flop.
        against: An opponent's hand or range, or a list of opponents. An out is then a card that
            takes the lead, and not one that improves the hand.
        target: Counts only the outs to these categories: `"flush"`, `"straight,flush"` or
            `"straight+"` for that or better.
        pot: The pot, with the opponent's bet in it.
        call: The price of calling.
        dead: Cards that are known to be out of the deck.
        method, trials, precision, seed, force, threads: As for `equity`, which gives the showdown
            against opponents. The outs themselves are always exact.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
    """
    spot, price = OutsSpot.of(cards, board, dead, against, target), Price.of(pot, call)
    how = EquityMethod.of(method, trials, precision, seed, force)
    run, field = Run.of(threads, progress=progress), Opposition(spot)
    rows = draw_rows(spot, field) if spot.board else preflop_rows(spot)
    notes: tuple[str, ...] = ()
    if spot.opponents:
        showdown = _showdown(spot, spot.opponents, how, run)
        rows, notes = rows + _showdown_rows(showdown[1]), showdown.notes
    rows = _with_spot(rows, spot, field)
    if price:
        rows = _with_price(rows, spot, price, run)
    method = "exact" if all(row.exact for row in rows) else "monte-carlo"
    return OutsTable(rows, method=method, notes=notes)


def _showdown(
    spot: OutsSpot, opponents: Iterable[Range], how: EquityMethod, run: Run
) -> EquityTable:
    board, dead = as_text(spot.board) or None, as_text(spot.dead) or None
    players = [Range(as_text(spot.cards)), *opponents]
    return equity_of([EquitySpot.of(players, 0, board, dead)], how, run)


def _showdown_rows(own: EquityRow) -> list[OutsRow]:
    share = OutsRow("equity", "river", own.equity, exact=own.exact, low=own.low, high=own.high)
    # A simulation gives an interval for the equity alone.
    parts = [OutsRow("win", "river", own.win), OutsRow("tie", "river", own.tie)]
    return [*parts, share] if own.exact else [share]


def _with_spot(rows: list[OutsRow], spot: OutsSpot, field: Opposition) -> list[OutsRow]:
    shared: dict[str, Any] = {
        "outs": sum(bool(row.out) for row in rows) if spot.board else None,
        "unseen": len(spot.unseen),
        "standing": field.lead(b"").standing if spot.board and spot.opponents else None,
        "cards": as_text(spot.cards),
        "board": as_text(spot.board),
        "dead": as_text(spot.dead),
        "against": " ".join(map(str, spot.opponents)),
        "target": " ".join(map(str, sorted(spot.targets))),
        "name": name_of(spot.cards, spot.board),
        "category": str(category_with(spot.cards, spot.board)),
        "grade": grade(spot.cards, spot.board) if spot.board else None,
    }
    return [replace(row, **shared) for row in rows]


def _with_price(rows: list[OutsRow], spot: OutsSpot, price: Price, run: Run) -> list[OutsRow]:
    event = "equity" if spot.opponents else "hit" if _is_drawing(spot, rows[0].grade) else None
    weighed = [
        replace(row, pays=price.pays(row.probability, row.low, row.high))
        if row.event == event
        else row
        for row in rows
    ]
    pays = [row.pays for row in weighed if row.event == event]
    # A strong hand may win unimproved, so too few outs are no reason to fold it.
    if event == "hit" and rows[0].grade in STRONG and not all(pays):
        pays = []
    rows, verdict = weighed if pays else rows, price.verdict(pays)
    # An out may not win. A bettor's hand is no worse than any hand, so this equity is a ceiling.
    if event == "hit" and any(pays) and price.call:
        how = EquityMethod.of("auto", trials=None, precision=None, seed=0, force=False)
        own = _showdown(spot, [Range("random")], how, run)[1]
        hits = [row.probability for row in rows if row.event == event]
        winning = min(1, own.equity / hits[-1])
        verdict = verdict if [price.pays(h * winning, None, None) for h in hits] == pays else None
    return [
        replace(row, pot=price.pot, call=price.call, needed=price.needed, verdict=verdict)
        for row in rows
    ]


def _is_drawing(spot: OutsSpot, graded: str | None) -> bool:
    """Outs can judge a call only for a hand that may need one, and may still get one."""
    if not spot.board or not spot.to_come or graded == GRADES[0]:
        return False
    return not spot.targets or max(spot.targets) > category_with(spot.cards, spot.board)

"""Pot odds and the verdict, with the sum and the assumptions behind them."""

from everyhand._base.wording import percent
from everyhand._tables.view import View
from everyhand.holdem._commands.hand.grade import GRADES, STRONG
from everyhand.holdem._commands.outs.price import Price, chips
from everyhand.holdem._commands.outs.table import OutsRow

_PAYS = {True: "call", False: "fold", None: "too close"}


def shown(row: OutsRow) -> str:
    return percent(row.probability) if row.exact else f"~{row.probability:.2%}"


def price_view(spot: list[OutsRow]) -> View:
    first = spot[0]
    pot, call, needed = first.pot or 0, first.call or 0, first.needed or 0
    heading = (
        f"Pot odds: a call needs {chips(call)} / ({chips(pot)} + {chips(call)}) = {percent(needed)}"
    )
    if first.verdict in (None, "check"):
        remark = "Verdict: check. There is nothing to call."
        if call:
            remark = f"No verdict: {_obstacle(first)}. Add --against for one."
        line = [chips(pot), chips(call), percent(needed)]
        return View(
            "Pot odds" if not call else heading,
            ["Pot", "Call", "Needed"],
            [line],
            [remark],
            left=(),
        )
    rows = [row for row in spot if row.event == ("equity" if first.against else "hit")]
    lines = [[_footing(row), shown(row), _gain(row, pot, call), _PAYS[row.pays]] for row in rows]
    remarks = [f"Verdict: {first.verdict}. {_assumption(first)}"]
    if not first.against and any(row.out and row.makes == "pair" for row in spot):
        remarks.append("A mere pair may not win: --target or --against counts more strictly.")
    return View(heading, ["Counting on", "Chance", "Mean gain", "So"], lines, remarks, left=(0, 3))


def _gain(row: OutsRow, pot: float, call: float) -> str:
    gain = round(Price(pot, call).gain(row.probability), 2) or 0.0
    return f"{'' if row.exact else '~'}{gain:+,.2f}"


def _footing(row: OutsRow) -> str:
    if row.event == "equity":
        return "Equity at the showdown"
    if len(row.board.split()) == 4:
        return "The river card"
    return "The next card (more betting follows)" if row.street == "turn" else "Both cards (all-in)"


def _assumption(row: OutsRow) -> str:
    if not row.against:
        return "This assumes that you win just when an out comes, and ignores later winnings."
    if len(row.board.split()) == 5:
        return "This assumes that the call ends the betting."
    return "This assumes no more betting, as when the call is all-in."


def _obstacle(row: OutsRow) -> str:
    if len(row.board.split()) not in (3, 4):
        return f"there are no outs {'on the river' if row.board else 'before the flop'}"
    if row.grade == GRADES[0]:
        return "no holding beats this hand now, so it needs no outs"
    if row.grade in STRONG:
        return f"this hand is {row.grade} already, and may need no out"
    return "the hand is already as good as its target"

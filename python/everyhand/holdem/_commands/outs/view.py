"""Outs, the showdown and pot odds as people read them."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from everyhand._base.errors import Fix, as_flag
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import counted, marked_percent, one_in, percent
from everyhand._cards.category import title
from everyhand._tables.view import View
from everyhand.holdem._cards import DECK
from everyhand.holdem._commands.outs.card_view import card_view
from everyhand.holdem._commands.outs.rows import OutsRow
from everyhand.holdem._naming import GRADES, STRONG
from everyhand.holdem._price import Price, chips

_QUESTION = attrgetter("cards", "board", "dead", "against", "target", "pot", "call")
_SHOWDOWN = {"win": "Win", "tie": "Tie", "equity": "Equity (share of the pot)"}
_RANGE_REMARK = "Cards that a range may hold are counted as still in the deck."
_FLOPS = {
    "set": "A set or better: one more of your rank",
    "overcard": "A higher card on the board",
    "pair_either": "At least one of your cards pairs",
    "pair_both": "Both of your cards pair, once each",
    "trips": "Three or more of one of your ranks",
    "own_flush": "A flush in a suit that you hold",
    "flush_draw": "Four to a flush",
    "backdoor_flush_draw": "Three to a flush",
    "straight_draw": "A straight draw: two ranks fill it",
    "gutshot": "A gutshot: one rank fills it",
}
_NAME_OPPONENT = Fix("Add {} for one", "against")
_ONE_PAIR = Note(
    "One pair may not be enough to win",
    NoteKind.REMARK,
    Fix("use {}", "target"),
    Fix("{} for a stricter count", "against"),
)

_PAYS = {True: "call", False: "fold", None: "too close"}


def views(rows: Iterable[OutsRow]) -> Iterator[View]:
    for spot in _spots(rows):
        first = spot[0]
        if not first.board:
            yield from _preflop(spot)
        elif any(row.card for row in spot):
            yield card_view(_heading(first), [row for row in spot if row.card])
            yield _odds(spot)
        else:
            yield _river(first)
        if first.against:
            yield _showdown([row for row in spot if row.event in _SHOWDOWN])
        if first.needed is not None:
            yield _price_view(spot)


def _spots(rows: Iterable[OutsRow]) -> Iterator[list[OutsRow]]:
    """The rows of each question, where several tables were joined."""
    spot: dict[object, OutsRow] = {}
    for row in rows:
        key = row.event, row.street, row.card
        if spot and (key in spot or _QUESTION(row) != _QUESTION(next(iter(spot.values())))):
            yield list(spot.values())
            spot = {}
        spot[key] = row
    if spot:
        yield list(spot.values())


def _heading(row: OutsRow) -> str:
    where = f"on {row.board}" if row.board else "before the flop"
    against = f" against {' and '.join(row.against.split())}" if row.against else ""
    dead = f" (dead: {row.dead})" if row.dead else ""
    return f"{row.cards} {where}{against}{dead}: {row.name}"


def _river(row: OutsRow) -> View:
    now = f" You are {row.standing}." if row.standing else ""
    remark = f"The board is complete, so there are no outs.{now}"
    return View(_heading(row), ["Cards to come", "Outs"], [["none", "0"]], [remark])


def _odds(spot: list[OutsRow]) -> View:
    first = spot[0]
    goal, on_flop = "Make the target" if first.target else "Improve", first.street == "turn"
    lines = []
    for row in spot:
        when = "on the next card" if row.street == first.street else "by the river"
        exact = [percent(row.probability), one_in(row.probability)]
        if row.event == "hit":
            rules = [f"{rule:.0%}" for rule in (row.rule_of_thumb, row.refined_rule)]
            lines.append([f"An out {when}", *exact, *rules])
        elif row.event == "make" and row.street == "river" and (on_flop or row.against):
            lines.append([f"{goal} {when}{' *' if on_flop else ''}", *exact, "", ""])
    return View(
        f"{counted(first.outs or 0, 'out')} in {first.unseen} unseen cards",
        ["Chance", "Exact", "1 in", "Rule of 4 and 2" if on_flop else "Rule of 2", "Refined"],
        lines,
        ["* By any two cards, so runner-runner draws count too."] if on_flop else [],
    )


def _showdown(rows: list[OutsRow]) -> View:
    remarks = [
        f"~ An estimate, from {row.low:.2%} to {row.high:.2%} at 95%."
        for row in rows
        if not row.exact
    ]
    lines = [[_SHOWDOWN[row.event], _shown(row)] for row in rows]
    return View("At the showdown", ["Outcome", "Chance"], lines, remarks)


def _preflop(spot: list[OutsRow]) -> Iterator[View]:
    own: dict[str, list[str]] = {}
    categories: dict[str, list[str]] = {}
    for row in spot:
        if row.event not in _SHOWDOWN:
            lines = own if row.event in _FLOPS else categories
            line = lines.setdefault(row.event, [_FLOPS.get(row.event) or title(row.event)])
            line += [percent(row.probability), one_in(row.probability)]
    heading, columns = _heading(spot[0]), ["Flop", "1 in", "By river", "1 in"]
    if own:
        padded = [line + [""] * (5 - len(line)) for line in own.values()]
        yield View(heading, ["With your cards", *columns], padded)
    remarks = ["These overlap, and include hands that the board makes by itself."]
    if _has_range(spot[0]):
        remarks.append(_RANGE_REMARK)
    yield View(
        "With your cards and the board" if own else heading,
        ["The cards contain", *columns],
        list(categories.values()),
        remarks,
    )


def _has_range(row: OutsRow) -> bool:
    """Before the flop. Told from the unseen cards, since parsing `15%` would run the engine."""
    known_cards = len(DECK) - row.unseen - len(row.cards.split()) - len(row.dead.split())
    return known_cards < 2 * len(row.against.split())


def _shown(row: OutsRow) -> str:
    return marked_percent(row.probability, exact=row.exact)


def _price_view(spot: list[OutsRow]) -> View:
    first = spot[0]
    pot, call, needed = first.pot or 0, first.call or 0, first.needed or 0
    heading = (
        f"Pot odds: a call needs {chips(call)} / ({chips(pot)} + {chips(call)}) = {percent(needed)}"
    )
    if first.verdict in (None, "check"):
        remark = "Verdict: check. There is nothing to call."
        if call:
            remark = f"No verdict: {_why_no_verdict(spot)}. {as_flag(_NAME_OPPONENT)}."
        line = [chips(pot), chips(call), percent(needed)]
        return View(
            "Pot odds" if not call else heading,
            ["Pot", "Call", "Needed"],
            [line],
            [remark],
            left=(),
        )
    rows = [row for row in spot if row.event == ("equity" if first.against else "hit")]
    lines = [[_basis(row), _shown(row), _gain(row, pot, call), _PAYS[row.pays]] for row in rows]
    remarks = [f"Verdict: {first.verdict}. {_assumption(first)}"]
    if not first.against and any(row.out and row.makes == "pair" for row in spot):
        remarks.append(_ONE_PAIR)
    return View(
        heading, ["Counting on", "Chance", "Mean gain", "Action"], lines, remarks, left=(0, 3)
    )


def _gain(row: OutsRow, pot: float, call: float) -> str:
    gain = round(Price(pot, call).gain(row.probability), 2) or 0.0
    return f"{'' if row.exact else '~'}{gain:+,.2f}"


def _basis(row: OutsRow) -> str:
    if row.event == "equity":
        return "Equity at the showdown"
    if len(row.board.split()) == 4:
        return "The river card"
    return "The next card (more betting follows)" if row.street == "turn" else "Both cards (all-in)"


def _assumption(row: OutsRow) -> str:
    if not row.against:
        return "This assumes that you win exactly when an out comes, and ignores later winnings."
    if len(row.board.split()) == 5:
        return "This assumes that the call ends the betting."
    return "This assumes no more betting, as when the call is all-in."


def _why_no_verdict(spot: Sequence[OutsRow]) -> str:
    if any(row.pays for row in spot):
        return "the outs would pay, but many do not win: the equity against any hand is too low"
    row = spot[0]
    if len(row.board.split()) not in (3, 4):
        return f"there are no outs {'on the river' if row.board else 'before the flop'}"
    if row.grade == GRADES[0]:
        return "no holding beats this hand now, so it needs no outs"
    if row.grade in STRONG:
        return f"this hand is {row.grade} already, and may need no out"
    return "the hand is already as good as its target"

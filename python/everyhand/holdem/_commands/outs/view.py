"""Outs as people read them."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from everyhand._base.wording import counted, one_in, percent
from everyhand._cards.category import title
from everyhand._tables.view import View
from everyhand.holdem._commands.outs.card_view import card_view
from everyhand.holdem._commands.outs.price_view import price_view, shown
from everyhand.holdem._commands.outs.table import OutsRow
from everyhand.holdem._ranges.range import Range

_QUESTION = attrgetter("cards", "board", "dead", "against", "target", "pot", "call")
_SHOWDOWN = {"win": "Win", "tie": "Tie", "equity": "Equity (share of the pot)"}
_RANGES_ASIDE = "Cards that a range may hold are counted as still in the deck."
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
            yield price_view(spot)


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
            lines.append([f"{goal} {when}{' *' * on_flop}", *exact, "", ""])
    return View(
        f"{counted(first.outs or 0, 'out')} in {first.unseen} unseen cards",
        ["Chance", "Exact", "1 in", "Rule of 4 and 2" if on_flop else "Rule of 2", "Refined"],
        lines,
        ["* By any two cards, so runner-runner draws count too."] * on_flop,
    )


def _showdown(rows: list[OutsRow]) -> View:
    remarks = [
        f"~ An estimate, from {row.low:.2%} to {row.high:.2%} at 95%."
        for row in rows
        if not row.exact
    ]
    lines = [[_SHOWDOWN[row.event], shown(row)] for row in rows]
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
    has_range = any(Range(text).combos > 1 for text in spot[0].against.split())
    if own:
        padded = [line + [""] * (5 - len(line)) for line in own.values()]
        yield View(heading, ["With your cards", *columns], padded)
    yield View(
        "With all that the board brings" if own else heading,
        ["The cards contain", *columns],
        list(categories.values()),
        ["These overlap, and count what the board makes alone.", *[_RANGES_ASIDE] * has_range],
    )

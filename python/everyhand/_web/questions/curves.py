"""How a question's answer changes with the number of copies of a card."""

from typing import Any

from everyhand import InputError, OddsTable, odds
from everyhand._base.work import Progress
from everyhand._cards.naming import items_of
from everyhand._commands.odds.curve import Curve
from everyhand._commands.odds.odds_curve import curve_of
from everyhand._commands.odds.rows import answer_types
from everyhand._web.decks import any_deck_of, draw_of
from everyhand._web.downloads import table_file
from everyhand._web.protocol import Fields, Reply

_NO_TARGET = "The target applies only to a yes-or-no question, such as count(land) >= 3."


def _varied(fields: Fields, progress: Progress) -> OddsTable:
    """The target stays in its field while the question changes, so it is used where it can be."""
    if "vary" not in fields:
        raise InputError("choose a card or a tag to vary")
    deck, draw = any_deck_of(fields), draw_of(fields)
    questions: list[Any] = items_of(fields.get("question", ""))

    def asked(target: str | None) -> OddsTable:
        return odds(
            *questions,
            deck=deck,
            draw=draw,
            hold=fields.get("hold"),
            vary=fields["vary"],
            fill=fields.get("fill"),
            target=target,
            progress=progress,
        )

    table = asked(None)
    if "target" in fields and answer_types(next(iter(table))) == [bool]:
        return asked(fields["target"])
    return table


def drawn(fields: Fields, progress: Progress) -> object:
    table = _varied(fields, progress)
    curve = curve_of(list(table))
    assert curve is not None
    # The table's own view of a mean also has the chances of at least each number.
    view = next(table._views()) if curve.lines and not curve.are_chances else curve.view()
    target = curve.setting.target
    is_target_unused = "target" in fields and target is None
    verdicts = curve.verdicts()
    remarks = [remark for remark in view.remarks if remark not in verdicts]
    return {
        "headers": view.headers,
        "rows": view.rows,
        "points": _points(curve),
        "target": target,
        "fewest": None if target is None else table.fewest,
        "verdicts": verdicts,
        "remarks": [*remarks, _NO_TARGET] if is_target_unused else remarks,
    }


def _points(curve: Curve) -> list[object]:
    """There are none where each outcome has a line of its own, which only the table shows."""
    if len(curve.lines) != 1:
        return []
    [line] = curve.lines.values()
    return [
        {"copies": copies, "value": float(figure), "text": curve.text(figure)}
        for copies, figure in sorted(line.items())
    ]


def curve_file(fields: Fields, progress: Progress) -> Reply:
    return table_file(_varied(fields, progress), fields.get("format", "csv"))

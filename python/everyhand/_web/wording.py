"""Words errors and notes for the page, which has controls in place of flags."""

from collections.abc import Iterable

from everyhand._base.errors import Error, Fix
from everyhand._base.notes import is_remark, worded

# The label of the control for an option. Every view in which the option matters has that control.
_CONTROLS = {
    "ante": "Ante",
    "chips": "Score to make",
    "draw": "Cards drawn",
    "fill": "In place of",
    "hands": "Hands left",
    "known": "Cards seen",
    "made": "Earlier choice",
    "money": "Money",
    "played-this-round": "Played this round",
    "redraw": "Redraw",
    "strategy": "Your own rule",
    "times-played": "Times played",
    "vary": "Card or tag",
}


def as_control(fix: Fix) -> str | None:
    if fix.option not in _CONTROLS:
        return None
    label = _CONTROLS[fix.option]
    if fix.option == "known":
        # Its value names a part, and the page has a field for each.
        return fix.with_option_as(f'"{label}"')
    return fix.with_option_as(f'"{label}"' if fix.value is None else f'"{label}: {fix.value}"')


def error_for_page(error: Error) -> str:
    """One line. The page marks the span itself."""
    on_page = _with_controls(error)
    on_page.span = None
    return str(on_page)


def error_as_data(error: Error) -> dict[str, object]:
    """The message, and where they are known, the text around the fault and the field it is in."""
    data: dict[str, object] = {"error": error_for_page(error)}
    if error.span:
        data["place"] = error.span.excerpt()
    if error.field:
        data["field"] = {
            "option": error.field.option,
            "name": error.field.name,
            # Under its own field, the message need not say which that is.
            "message": _with_controls(error).worded(),
            **({"line": error.script_line} if error.script_line else {}),
        }
    return data


def _with_controls(error: Error) -> Error:
    """The command line is offered in place of the fixes that the page has no control for."""
    on_page = error.reworded(as_control)
    if len(on_page.fixes) < len(error.fixes):
        on_page.fixes = (*on_page.fixes, "use the command line")
    return on_page


def notes_for_page(notes: Iterable[str]) -> list[str]:
    """The remarks on an answer."""
    return [worded(note, as_control) for note in notes if is_remark(note)]

"""Errors and notes as the page's user reads them."""

import pytest

from everyhand import Error
from everyhand._web.wording import error_for_page, notes_for_page


@pytest.mark.parametrize(
    ("advice", "shown"),
    [
        (
            "raise --max-memory, or use a smaller draw",
            "use a smaller draw, or use the command line",
        ),
        ("raise --max-memory, or lower --budget", "use the command line"),
        ("did you mean '--x'?", "did you mean '--x'?"),
    ],
)
def test_advice_names_no_flag(advice, shown):
    assert error_for_page(Error(f"too large; {advice}")) == f"too large; {shown}"


def test_a_note_keeps_all_but_its_flags():
    notes = [
        "Debuffed: Kh. It has one suit. --no-debuffs takes the debuffs off.",
        "Mr. Bones saves a round that scores 7.5 more; --chips asks for that.",
        "A larger --budget may help.",
        "Jokers: none; levels: all 1",
    ]
    assert notes_for_page(notes) == [
        "Debuffed: Kh. It has one suit.",
        "Mr. Bones saves a round that scores 7.5 more.",
        "Jokers: none; levels: all 1",
    ]

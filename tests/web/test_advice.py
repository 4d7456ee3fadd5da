"""Errors as the page's user reads them."""

import pytest

from everyhand import Error
from everyhand._web.app import _for_the_page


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
    assert _for_the_page(Error(f"too large; {advice}")) == f"too large; {shown}"

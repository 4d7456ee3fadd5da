"""A fix, as a sweep file would make it."""

import pytest

from everyhand._base.errors import Fix
from everyhand._commands.sweep.wording import as_key


@pytest.mark.parametrize(
    ("option", "value", "key"),
    [
        ("force", None, "force = true"),
        ("no-debuffs", None, "debuffs = false"),
        ("method", "grouped", 'method = "grouped"'),
        ("draw", "8", "draw = 8"),
        ("draw", None, "draw"),
        ("max-memory", None, "--max-memory"),
    ],
)
def test_a_fix_is_worded_as_its_key(option, value, key):
    assert as_key(Fix("use {}", option, value)) == f"use {key}"

"""An option means the same in every command that has it."""

import inspect
from collections import defaultdict
from importlib import import_module
from typing import get_args

import pytest

from everyhand._cli.app import _commands_in
from everyhand._terminal.options import with_option_groups

SHARED = (
    *("budget", "category", "deal", "define", "force", "format", "given", "hand", "max_memory"),
    *("out", "plot", "seed", "threads", "watch"),
)


@pytest.fixture(scope="module")
def options():
    """By name, the annotation of the option in each command."""
    found = defaultdict(dict)
    for package in ("everyhand", "everyhand.balatro", "everyhand.holdem"):
        for name, folder in _commands_in(f"{package}._commands").items():
            command = with_option_groups(getattr(import_module(f"{folder}.cli"), name))
            for parameter in inspect.signature(command).parameters.values():
                found[parameter.name][folder] = get_args(parameter.annotation)
    return found


@pytest.mark.parametrize("name", SHARED)
def test_a_shared_option_repeats_everywhere_or_nowhere_and_has_one_help_panel(options, name):
    forms = {
        folder: (kind == list[str] | None, info.rich_help_panel)
        for folder, (kind, info) in options[name].items()
    }
    assert len(forms) > 1
    assert len(set(forms.values())) == 1, forms

"""An option means the same in every command that has it."""

import inspect
import subprocess
import sys
from collections import defaultdict
from importlib import import_module
from typing import get_args

import pytest

from everyhand._cli.app import _commands_in, run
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


@pytest.mark.parametrize(
    "command", ["balatro score --hand As --chips", "holdem equity AhKh QQ --call 200 --pot"]
)
def test_a_dot_that_may_mark_thousands_of_chips_is_refused(command, capsys):
    assert run([*command.split(), "1.200"]) == 2
    assert "write 1200, or 1.2000 for a fraction" in " ".join(capsys.readouterr().err.split())
    assert run([*command.split(), "1,200"]) == 0
    assert run([*command.split(), "200.50"]) == 0


def test_holdem_starts_without_the_readers_of_decks():
    code = "import sys, everyhand.holdem._commands.equity.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "everyhand._terminal.options" in modules
    assert "everyhand._sources" not in modules

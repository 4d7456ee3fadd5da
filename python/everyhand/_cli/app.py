"""Puts the commands together, and turns failures into messages and exit statuses."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.files import reason
from everyhand._terminal.options import option, with_option_groups
from everyhand._terminal.screen import is_closed_pipe, say

BAD_INPUT = 2
FAILED = 1
_GAMES = {
    "balatro": "Balatro's scores and blinds. Try: everyhand balatro score --deck last-save",
    "holdem": "Texas Hold'em odds and bots. Try: everyhand holdem equity AhKh QQ",
}


class _PlainHelp(TyperCommand):
    def get_help_option(self, ctx: Any) -> Any:
        """Typer would show `<bool>` beside it."""
        if switch := super().get_help_option(ctx):
            switch.metavar = ""
        return switch


class _Command(_PlainHelp):
    # Typer would refuse them without advice.
    allow_extra_args = True

    def invoke(self, ctx: Any) -> Any:
        if ctx.args:
            raise InputError(
                f"Got unexpected extra argument(s) ({' '.join(ctx.args)})",
                "put each value after its option, and a list in quotes",
            )
        return super().invoke(ctx)


class _Group(TyperGroup, _PlainHelp):
    pass


def _app(arguments: list[str]) -> typer.Typer:
    """Holds only the command that is asked for, since each is slow to import and to set up."""
    commands = _commands_in("everyhand._commands") | {"serve": "everyhand._web"}
    asked = arguments[0] if arguments else None
    if asked == "--version":
        return _group(_everyhand, {}, arguments)
    app = _group(_everyhand, {} if asked in _GAMES else commands, arguments)
    for name, summary in _GAMES.items():
        if asked == name or asked not in {*commands, *_GAMES}:
            group = _group(_help, _commands_in(f"everyhand.{name}._commands"), arguments[1:])
            app.add_typer(group, name=name, help=summary)
    return app


def _commands_in(package: str) -> dict[str, str]:
    """Each folder is a command, whose `cli` module has a function of the folder's name."""
    folders = iter_modules(import_module(package).__path__)
    return {folder.name: f"{package}.{folder.name}" for folder in folders}


def _group(
    callback: Callable[..., None], commands: Mapping[str, str], arguments: list[str]
) -> typer.Typer:
    group = typer.Typer(
        cls=_Group,
        callback=callback,
        invoke_without_command=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    asked = arguments[0] if arguments else None
    chosen = [name for name in commands if name.replace("_", "-") == asked]
    for name in chosen or commands:
        command = getattr(import_module(f"{commands[name]}.cli"), name)
        group.command(cls=_Command)(with_option_groups(command))
    return group


def _everyhand(
    context: typer.Context,
    version: Annotated[bool, option(None, "Show the version.", "--version")] = False,
) -> None:
    """Exact card odds for any deck. Try: everyhand count --draw 8"""
    if version:
        print(f"everyhand {_core.VERSION}")
        raise typer.Exit
    _help(context)


def _help(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: list[str]) -> int:
    try:
        status = _app(arguments)(arguments, prog_name="everyhand", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except Error as error:
        return _fail(str(error), BAD_INPUT if isinstance(error, InputError) else FAILED)
    except MemoryError:
        return _fail("the machine ran out of memory; try a smaller job", FAILED)
    except SystemExit as error:
        # Typer and Rich take a reader that has had enough for a failure.
        if is_closed_pipe(error.__context__):
            return 0
        raise
    except OSError as error:
        return 0 if is_closed_pipe(error) else _fail(reason(error), FAILED)
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    for line in f"error: {message}".split("\n", 2):
        say(line)
    return status

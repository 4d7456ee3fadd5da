"""Puts the commands together, and turns failures into messages and exit statuses."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from everyhand import _core
from everyhand._cli import BAD_INPUT, FAILED
from everyhand._cli.options import option, with_option_groups
from everyhand._cli.terminal import say
from everyhand._errors import Error, InputError
from everyhand._files import reason
from everyhand._lazy import load

# Each is the function of its own name, in the module of that name.
_COMMANDS = ("count", "discard", "deck", "sweep", "show", "serve")
_HOLDEM_COMMANDS = ("equity", "starting_hands", "hand", "outs", "match")


def _app(arguments: list[str]) -> typer.Typer:
    """Holds only the command that is asked for, since Typer takes long over each."""
    app = _group(_everyhand, "_cli", _COMMANDS, arguments, others=["holdem"])
    if not arguments or arguments[0] not in _COMMANDS:
        holdem = _group(_holdem, "_cli.holdem", _HOLDEM_COMMANDS, arguments[1:])
        app.add_typer(holdem, name="holdem")
    return app


def _group(
    callback: Callable[..., None],
    package: str,
    names: Sequence[str],
    arguments: list[str],
    others: Sequence[str] = (),
) -> typer.Typer:
    group = typer.Typer(
        callback=callback,
        invoke_without_command=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    asked = arguments[0] if arguments else None
    chosen = [name for name in names if name.replace("_", "-") == asked]
    for name in chosen if chosen or asked in others else names:
        group.command()(with_option_groups(load(f"{package}.{name}", name)))
    return group


def _everyhand(
    context: typer.Context,
    version: Annotated[bool, option(None, "Show the version.", "--version")] = False,
) -> None:
    """Exact card odds for any deck. Try: everyhand count --draw 8"""
    if version:
        print(f"everyhand {_core.VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def _holdem(context: typer.Context) -> None:
    """Texas Hold'em odds and bots. Try: everyhand holdem equity AhKh QQ"""
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: list[str]) -> int:
    try:
        status = _app(arguments)(arguments, prog_name="everyhand", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        message = error.format_message()
        if "unexpected extra argument" in message:
            message += "; put each value after its option, and a list in quotes"
        return _fail(message, BAD_INPUT)
    except Error as error:
        return _fail(str(error), BAD_INPUT if isinstance(error, InputError) else FAILED)
    except MemoryError:
        return _fail("the machine ran out of memory; try a smaller job", FAILED)
    except BrokenPipeError:
        return 0
    except SystemExit as error:
        # Typer and Rich take a reader that has had enough for a failure.
        if isinstance(error.__context__, BrokenPipeError):
            return 0
        raise
    except OSError as error:
        return _fail(reason(error), FAILED)
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    for line in f"error: {message}".split("\n", 1):
        say(line)
    return status

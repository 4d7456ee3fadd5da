"""Puts the commands together, and turns failures into messages and exit statuses."""

import sys
from typing import Annotated

import typer

from everyhand import _core
from everyhand._cli import BAD_INPUT, FAILED
from everyhand._cli.count import count
from everyhand._cli.deck import deck
from everyhand._cli.discard import discard
from everyhand._cli.options import option, with_option_groups
from everyhand._cli.show import show
from everyhand._cli.sweep import sweep
from everyhand._cli.terminal import say
from everyhand._errors import Error, InputError
from everyhand._files import reason

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (count, discard, deck, sweep, show):
    app.command()(with_option_groups(command))


@app.callback(invoke_without_command=True)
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


def run(arguments: list[str]) -> int:
    try:
        status = app(arguments, prog_name="everyhand", standalone_mode=False)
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

"""Puts the commands together, and turns failures into messages and exit statuses."""

from typing import Annotated

import typer

from everyhand import _core
from everyhand._cli import BAD_INPUT, FAILED
from everyhand._cli.count import count
from everyhand._cli.deck import deck
from everyhand._cli.discard import discard
from everyhand._cli.options import with_option_groups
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
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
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
    except typer.TyperException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except Error as error:
        return _fail(str(error), BAD_INPUT if isinstance(error, InputError) else FAILED)
    except MemoryError:
        return _fail("the machine ran out of memory; try a smaller job", FAILED)
    except BrokenPipeError:
        raise
    except OSError as error:
        return _fail(reason(error), FAILED)
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    for line in f"error: {message}".split("\n", 1):
        say(line)
    return status

"""Where a command's table goes: to the screen in some format, and to a Parquet file."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from everyhand._cli.options import OUTPUT, option
from everyhand._cli.terminal import print_views
from everyhand._errors import InputError
from everyhand._files import as_path, check_writable
from everyhand._tables.table import Table
from everyhand._tables.text import WRITERS
from everyhand._values import choose


@dataclass(frozen=True)
class FormatOption:
    format: Annotated[
        str, option(OUTPUT, "table (default), json, csv or markdown.", "--format", metavar="NAME")
    ] = "table"

    def __post_init__(self) -> None:
        names = {name: name for name in ("table", *WRITERS)}
        object.__setattr__(self, "format", choose("format", self.format, names))

    def print(self, table: Table[Any]) -> None:
        if self.format == "table":
            print_views(table._views())
        else:
            # Programs read these, so the encoding must not depend on the terminal.
            sys.stdout.flush()
            sys.stdout.buffer.write(WRITERS[self.format](table._columns()).encode(errors="replace"))
        sys.stdout.flush()


def checked_target(flag: str, name: str, *suffixes: str) -> Path:
    """The file that an option names, once it is known that it can be written."""
    path = as_path(name)
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{flag} {name} must name a file that ends in {' or '.join(suffixes)}")
    check_writable(path)
    return path

"""Pictures of tables. Only this file may be imported without matplotlib."""

from pathlib import Path
from typing import TYPE_CHECKING

from everyhand._errors import InputError
from everyhand._extras import require
from everyhand._files import FilePath, as_path, check_writable, write_whole
from everyhand._tables.comparison import ComparisonTable
from everyhand._tables.summary import SummaryTable

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def checked_picture(path: FilePath) -> Path:
    """The path, once it is known that a picture can be drawn and written there."""
    target = as_path(path)
    if target.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot plot to {path}; name a file that ends in .png or .svg")
    check_writable(target)
    require("matplotlib", "plot")
    return target


def plot(table: ComparisonTable | SummaryTable, path: FilePath | None) -> "Figure":
    target = None if path is None else checked_picture(path)
    require("matplotlib", "plot")
    if not table:
        raise InputError("the table has no rows to plot")

    from everyhand._plots.choice import picture_of

    picture = picture_of(table)
    if target:
        write_whole(target, picture.to_bytes(target.suffix.lower()[1:]))
    return picture

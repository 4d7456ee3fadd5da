"""Pictures of tables. Only this file may be imported without matplotlib."""

from collections.abc import Sized
from pathlib import Path
from typing import TYPE_CHECKING

from everyhand._errors import InputError
from everyhand._extras import require
from everyhand._files import FilePath, as_path, check_writable, write_whole
from everyhand._lazy import load

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from everyhand._plots.style import Picture


def checked_picture(path: FilePath) -> Path:
    """The path, once it is known that a picture can be drawn and written there."""
    target = as_path(path)
    if target.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot plot to {path}; name a file that ends in .png or .svg")
    check_writable(target)
    require("matplotlib", "plot")
    return target


def plot(table: Sized, module: str, path: FilePath | None) -> "Figure":
    """What `picture_of` in `module` makes of the table."""
    target = None if path is None else checked_picture(path)
    require("matplotlib", "plot")
    if not table:
        raise InputError("the table has no rows to plot")
    picture: Picture = load(module, "picture_of")(table)
    if target:
        write_whole(target, picture.to_bytes(target.suffix.lower()[1:]))
    return picture

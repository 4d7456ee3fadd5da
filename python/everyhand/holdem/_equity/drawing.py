"""Checks that a table can be drawn, and only then imports matplotlib."""

from collections.abc import Sized
from typing import TYPE_CHECKING

from everyhand._errors import InputError
from everyhand._extras import require
from everyhand._files import FilePath, write_whole
from everyhand._lazy import load
from everyhand._plots import checked_picture

if TYPE_CHECKING:
    from everyhand._plots.style import Picture


def draw(table: Sized, module: str, path: FilePath | None) -> "Picture":
    """What `picture_of` in `module` makes of the table."""
    target = None if path is None else checked_picture(path)
    require("matplotlib", "plot")
    if not table:
        raise InputError("the table has no rows to plot")
    picture: Picture = load(module, "picture_of")(table)
    if target:
        write_whole(target, picture.to_bytes(target.suffix.lower()[1:]))
    return picture

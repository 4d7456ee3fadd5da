"""Decides whether a file may be written: it must lose nothing, and spoil no dataset."""

import os
import re
from collections.abc import Callable, Collection
from pathlib import Path

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.files import check_writable, reason
from everyhand._base.values import switch
from everyhand._base.wording import some

# Says what replacing a file would lose, in words that follow "would lose", or None for nothing.
Loss = Callable[[Path], str | None]

OUTPUTS = Path("outputs")

_COUNT_FILE = re.compile(r".+-[0-9]+-([0-9a-f]{16})\.parquet")
_PART = re.compile(r"part-[0-9]{5,}-[0-9a-f]{8}\.parquet")
_FIRST_PART = re.compile(r"part-00000-[0-9a-f]{8}\.parquet")


def check_target(path: Path, loss: Loss, *, overwrite: bool) -> None:
    """Every write of a file that a user names starts here, before the work."""
    check_outside_datasets(path)
    check_replaceable(path, loss, overwrite=overwrite)


def check_replaceable(path: Path, loss: Loss, *, overwrite: bool) -> None:
    check_writable(path)
    if switch("overwrite", overwrite) or not path.exists() or path.stat().st_size == 0:
        return
    try:
        lost = loss(path)
    except OSError as error:
        lost = f"a file that cannot be read ({reason(error)})"
    if lost:
        raise InputError(
            f"replacing {path} would lose {lost}",
            "choose another name",
            Fix("add {} (in Python, overwrite=True)", "overwrite"),
        )


def its(noun: str, names: Collection[str]) -> str:
    """Words for a `Loss`."""
    return f"its {noun}{'s' if len(names) > 1 else ''} {some(map(quoted, names))}"


def check_outside_datasets(path: Path) -> None:
    """Polars reads every file under a folder, hidden ones and those in subfolders too."""
    for place in _places(path):
        for folder in place.parents:
            if is_sweep_folder(folder):
                content = "the tables of a sweep"
            elif is_outputs(folder):
                content = "the tables of count"
            else:
                continue
            raise InputError(
                f"writing {path} would spoil {folder.name}, a dataset that is only for {content}; "
                f"write outside that folder, as {_beside(folder, path.name)}"
            )


def _places(path: Path) -> set[Path]:
    """A link belongs to its own folder, and writes to that of its target."""
    return {Path(os.path.realpath(path)), Path(os.path.realpath(path.parent), path.name)}


def _beside(folder: Path, name: str) -> Path:
    place = folder.parent / name
    return place.relative_to(Path.cwd()) if place.is_relative_to(Path.cwd()) else place


def is_outputs(folder: Path) -> bool:
    """Whether `count` writes there by default, or did so from another working directory."""
    if os.path.realpath(folder) == os.path.realpath(OUTPUTS):
        return True
    return folder.name == OUTPUTS.name and _holds(folder, _COUNT_FILE)


def is_sweep_folder(folder: Path) -> bool:
    return _holds(folder, _FIRST_PART)


def is_part(file: Path) -> bool:
    """Whether it is named as a sweep names its files."""
    return _PART.fullmatch(file.name) is not None


def job_in_name(path: Path) -> str | None:
    """The job that one of the default files of `count` is named after."""
    found = _COUNT_FILE.fullmatch(path.name)
    return found[1] if found else None


def _holds(folder: Path, name: re.Pattern[str]) -> bool:
    try:
        return any(map(name.fullmatch, os.listdir(folder)))  # noqa: PTH208
    except OSError:
        return False

"""Finds the newest save of the installed game."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.files import as_path

_PROFILES = ("1", "2", "3")
_IN_PROTON = "steamapps/compatdata/2379780/pfx/drive_c/users/steamuser/AppData/Roaming/Balatro"
_STEAM_FOLDERS = (
    "~/.local/share/Steam",
    "~/.steam/steam",
    "~/.steam/debian-installation",
    "~/.var/app/com.valvesoftware.Steam/.local/share/Steam",
    "~/.var/app/com.valvesoftware.Steam/data/Steam",
    "~/snap/steam/common/.local/share/Steam",
)
_LIBRARY = re.compile(rb'"path"\s+"([^"\0]+)"')


def last_save() -> Path:
    folders = _game_folders()
    saved_at = {}
    for path in (folder / profile / "save.jkr" for folder in folders for profile in _PROFILES):
        with suppress(OSError):
            if path.is_file():
                saved_at[path] = path.stat().st_mtime_ns
    if not saved_at:
        others = " or of any other Steam library" if folders[1:] else ""
        raise InputError(
            f"found no save.jkr in profiles 1 to 3 of {folders[0]}{others}\n"
            "Balatro keeps one only during a run: start a run, or give the path of a save"
        )
    return max(saved_at, key=saved_at.__getitem__)


def _game_folders() -> list[Path]:
    """Where the game may keep its profiles on this system, the usual place first."""
    platform: str = sys.platform
    if platform == "win32":
        return [as_path(os.environ.get("APPDATA") or "~/AppData/Roaming") / "Balatro"]
    if platform == "darwin":
        return [as_path("~/Library/Application Support/Balatro")]
    installs = [as_path(folder) for folder in _STEAM_FOLDERS]
    if data_home := os.environ.get("XDG_DATA_HOME"):
        installs.append(Path(data_home, "Steam"))
    libraries = [library for steam in installs for library in (steam, *_other_libraries(steam))]
    return [library / _IN_PROTON for library in libraries]


def _other_libraries(steam: Path) -> list[Path]:
    """Proton keeps a game's files in the library that holds the game, such as an SD card."""
    listing = steam / "steamapps" / "libraryfolders.vdf"
    with suppress(OSError):
        if listing.is_file():
            return [Path(os.fsdecode(path)) for path in _LIBRARY.findall(listing.read_bytes())]
    return []

"""Finds the save of the profile that the player is using."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from everyhand._base.errors import Error, InputError
from everyhand._base.files import as_path
from everyhand._base.wording import counted
from everyhand._sources.saves.lua import parse
from everyhand._sources.saves.unpack import file_content, lua_text

# Mods keep their runs apart in profiles such as M1.
_PROFILE = re.compile(r"[A-Z]{0,3}([0-9]+)")
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))
_STALE_SECONDS = 600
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
    """The newest save, unless the player has since gone over to another profile."""
    folders = _game_folders()
    saves = [path for folder in folders for path in _saves_in(folder)]
    if not saves:
        others = " or of any other Steam library" if folders[1:] else ""
        raise InputError(
            f"found no save.jkr in the profiles of {folders[0]}{others}\n"
            "Balatro keeps one only during a run: start a run, or give the path of a save"
        )
    newest = max(saves, key=_written_at)
    settings = max((folder / "settings.jkr" for folder in folders), key=_written_at)
    if _written_at(settings) <= _written_at(newest) or not (profile := _chosen(settings)):
        return newest
    if not _written_at(save := profile / "save.jkr"):
        raise InputError(
            f"Balatro is on profile {profile.name}, which has no run in progress\n"
            f"Start a run, or give the path of another profile's save, such as {newest}"
        )
    return save


def age_of(save: Path) -> str | None:
    """As in "3 days", if the game has not written it for a while."""
    seconds = time.time() - _written_at(save) / 1e9
    if seconds < _STALE_SECONDS:
        return None
    unit, length = next(unit for unit in _UNITS if seconds >= unit[1])
    return counted(int(seconds // length), unit)


def origin_notes(save: Path) -> list[str]:
    """Which profile it is of, and how old, if it lies in the game's own folder."""
    if save.name != "save.jkr" or save.parent.parent not in _game_folders():
        return []
    age = f" It is {stale} old." if (stale := age_of(save)) else ""
    return [f"The save is that of profile {save.parent.name}: {save}.{age}"]


def _saves_in(folder: Path) -> list[Path]:
    saves = (profile / "save.jkr" for profile in _folders_in(folder))
    return [path for path in saves if _PROFILE.fullmatch(path.parent.name) and _written_at(path)]


def _chosen(settings: Path) -> Path | None:
    """The profile that the settings name. They may have only the number of a mod's profile."""
    try:
        value = parse(lua_text(file_content(settings)), {"profile": {}}).get("profile")
    except Error:
        return None
    name = f"{value:.0f}" if isinstance(value, float) else value

    def is_named(profile: Path) -> bool:
        numbered = _PROFILE.fullmatch(profile.name)
        return profile.name == name or (numbered is not None and numbered[1] == name)

    def used_at(profile: Path) -> int:
        return max(_written_at(profile / file) for file in ("save.jkr", "profile.jkr", "meta.jkr"))

    return max(filter(is_named, _folders_in(settings.parent)), key=used_at, default=None)


def _folders_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if path.is_dir())
    return []


def _written_at(path: Path) -> int:
    """In nanoseconds, or 0 if there is no such file."""
    with suppress(OSError):
        if path.is_file():
            return max(1, path.stat().st_mtime_ns)
    return 0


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

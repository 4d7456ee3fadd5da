"""`last-save` on each system, in a made-up home folder."""

import os
import time
from types import SimpleNamespace

import pytest

from everyhand import Deck, InputError
from everyhand._base.notes import NoteKind, kind_of
from everyhand._sources.saves import last_save, locations
from tests.sources.saves.saves import run, write_save

PROTON = "steamapps/compatdata/2379780/pfx/drive_c/users/steamuser/AppData/Roaming/Balatro"
USUAL = {
    "win32": "AppData/Roaming/Balatro",
    "darwin": "Library/Application Support/Balatro",
    "linux": f".local/share/Steam/{PROTON}",
}


@pytest.fixture
def home_on(tmp_path, monkeypatch):
    def home_on(platform):
        monkeypatch.setattr(locations, "sys", SimpleNamespace(platform=platform))
        for name in ("HOME", "USERPROFILE"):
            monkeypatch.setenv(name, str(tmp_path))
        for name in ("APPDATA", "XDG_DATA_HOME"):
            monkeypatch.delenv(name, raising=False)
        return tmp_path

    return home_on


def saved(path, day=1):
    os.utime(write_save(path, run()), (0, day * 86_400))
    return path


@pytest.mark.parametrize("platform", USUAL)
def test_the_newest_profile_wins(home_on, platform):
    game = home_on(platform) / USUAL[platform]
    saved(game / "1/save.jkr", day=2)
    newest = saved(game / "2/save.jkr", day=3)
    saved(game / "3/save.jkr", day=1)
    saved(game / "1/profile.jkr", day=4)
    assert last_save() == newest


@pytest.mark.parametrize("platform", USUAL)
def test_the_error_says_where_it_looked(home_on, platform):
    game = home_on(platform) / USUAL[platform]
    (game / "1/save.jkr").mkdir(parents=True)
    with pytest.raises(InputError, match="start a run") as raised:
        last_save()
    assert str(game) in str(raised.value)


@pytest.mark.parametrize(
    ("platform", "variable", "below"),
    [("win32", "APPDATA", "Balatro"), ("linux", "XDG_DATA_HOME", f"Steam/{PROTON}")],
)
def test_a_moved_data_folder(home_on, monkeypatch, platform, variable, below):
    moved = home_on(platform) / "moved"
    monkeypatch.setenv(variable, str(moved))
    assert saved(moved / below / "1/save.jkr") == last_save()


@pytest.mark.parametrize(
    "steam",
    [
        ".steam/steam",
        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
        "snap/steam/common/.local/share/Steam",
    ],
)
def test_other_installs_of_steam(home_on, steam):
    assert saved(home_on("linux") / steam / PROTON / "3/save.jkr") == last_save()


def test_another_steam_library(home_on):
    home = home_on("linux")
    saved(home / USUAL["linux"] / "1/save.jkr", day=1)
    listing = f'"libraryfolders"\n{{\n\t"1"\n\t{{\n\t\t"path"\t\t"{home / "SD card"}"\n\t}}\n}}\n'
    (home / ".local/share/Steam/steamapps/libraryfolders.vdf").write_text(listing)
    assert saved(home / "SD card" / PROTON / "1/save.jkr", day=2) == last_save()


def test_last_save_is_a_deck(home_on):
    path = saved(home_on("darwin") / USUAL["darwin"] / "1/save.jkr")
    deck = Deck.load("last-save")
    assert (deck.name, len(deck)) == ("Blue Deck, ante 2", 52)
    assert str(path) in deck.notes[0]


def settings(game, profile, day):
    os.utime(write_save(game / "settings.jkr", {"profile": profile}), (0, day * 86_400))


def test_a_modded_profile_counts_and_a_backup_does_not(home_on):
    game = home_on("darwin") / USUAL["darwin"]
    saved(game / "1/save.jkr", day=1)
    modded = saved(game / "M1/save.jkr", day=2)
    saved(game / "1 copy/save.jkr", day=3)
    assert last_save() == modded
    for profile in (1, "M1"):
        settings(game, profile, day=4)
        assert last_save() == modded


def test_the_profile_that_the_player_went_over_to(home_on):
    game = home_on("darwin") / USUAL["darwin"]
    older, newer = saved(game / "1/save.jkr", day=1), saved(game / "2/save.jkr", day=3)
    settings(game, 1, day=2)
    assert last_save() == newer
    settings(game, 1, day=4)
    assert last_save() == older
    older.unlink()
    with pytest.raises(InputError, match="profile 1, which has no run") as raised:
        last_save()
    assert str(newer) in str(raised.value)


@pytest.mark.parametrize(("hours", "ending"), [(0, "save.jkr."), (80, "It is 3 days old.")])
def test_a_stale_save_says_its_age(home_on, hours, ending):
    path = saved(home_on("darwin") / USUAL["darwin"] / "M1/save.jkr")
    os.utime(path, (0, time.time() - 3_600 * hours))
    picked, read = Deck.load("last-save").notes
    assert picked.endswith(ending)
    assert (kind_of(picked), kind_of(read)) == (NoteKind.REMARK, NoteKind.READING)

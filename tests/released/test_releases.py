"""What each release offered still works, and what it stored still opens."""

import json
import pickle
import shutil
from collections import Counter
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import everyhand
from tests.released.record import advised, described, priced, solved
from tests.released.surface import broken_promises, promised, surface

RELEASES = sorted(Path(__file__).parent.glob("release-*"))

# In a new process, where nothing has been imported yet.
UNPICKLE = """
import json, pickle, sys
decks = {name: pickle.load(open(name, "rb")) for name in sys.argv[1:]}
from tests.released.record import described
print(json.dumps({name: described(deck) for name, deck in decks.items()}))
"""
# Wine lacks the system call that the default way of copying uses.
copy_folder = partial(shutil.copytree, copy_function=shutil.copyfile, dirs_exist_ok=True)


def each(pattern):
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: "/".join(path.parts[-3:]))


@each("surface.txt")
def test_nothing_that_the_manual_showed_has_gone(path):
    assert broken_promises(set(path.read_text().splitlines()), set(surface())) == []


def test_only_what_the_manual_shows_is_promised(tmp_path):
    page = "`everyhand count --draw 8`, `Deck.load(source)`, but not odds or --hold."
    (tmp_path / "README.md").write_text(page)
    lines = set(promised(tmp_path).splitlines())
    shown = {
        "everyhand count --draw",
        "everyhand.count takes draw=",
        "everyhand.Deck.load takes source at 0",
    }
    hidden = {
        "everyhand odds --draw",
        "everyhand count --hold",
        "everyhand.count takes hold=",
        "everyhand.Deck can be called",
        "everyhand.Deck.save",
    }
    assert shown <= lines
    assert hidden <= set(surface()) - lines


def test_a_lost_name_or_a_new_demand_breaks_a_promise():
    released = {"f can be called", "f requires argument 0", "g", "h"}
    current = {"f can be called", "f requires size=", "g", "g requires argument 0"}
    assert broken_promises(released, current) == ["f requires size=", "h"]


@each("tables/*.parquet")
def test_a_table_opens_with_every_column_and_cell(path):
    written, table = pq.read_table(path), everyhand.read_parquet(path)
    assert len(table) == len(written) > 0
    # New columns go last, so that those who read by position are not affected.
    assert table.to_arrow().select(range(written.num_columns)).equals(written)
    assert repr(table)


@each("tables/*.parquet")
def test_a_table_still_prints_its_columns(path, cli):
    printed = cli.rows("show", path)[0]
    # Counts are shown as a comparison, and the decimal twins are only stored.
    schema = pq.read_schema(path.with_stem("comparison") if path.stem == "count" else path)
    expected = [field.name for field in schema if not pa.types.is_decimal(field.type)]
    assert list(printed)[: len(expected)] == expected


@each("decks.json")
def test_deck_files_read_the_same(path):
    files = {k: v for k, v in json.loads(path.read_text()).items() if not k.endswith(".pickle")}
    assert files
    for name, expected in files.items():
        assert described(everyhand.Deck.load(path.parent / "decks" / name)) == expected, name


@each("decks.json")
def test_pickled_decks_load(path, cli):
    pickles = {k: v for k, v in json.loads(path.read_text()).items() if k.endswith(".pickle")}
    copy_folder(path.parent / "decks", cli.folder)
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    assert json.loads(cli(*pickles, python=("-c", UNPICKLE), env=root).stdout) == pickles != {}


@each("games.json")
def test_game_files_and_pickled_games_are_priced_the_same(path):
    for name, expected in json.loads(path.read_text()).items():
        file = path.parent / "games" / name
        deck = pickle.loads(file.read_bytes()) if file.suffix == ".pickle" else file
        assert priced(deck) == expected, name


@each("scripts.json")
def test_script_files_and_pickled_scripts_are_solved_the_same(path):
    for name, expected in json.loads(path.read_text()).items():
        file = path.parent / "scripts" / name
        script = pickle.loads(file.read_bytes()) if file.suffix == ".pickle" else file
        assert solved(script) == expected, name


@each("run.pickle")
def test_a_pickled_save_keeps_its_run(path):
    assert advised(pickle.loads(path.read_bytes())) == json.loads(
        path.with_suffix(".json").read_text()
    )


@each("sweep*.toml")
def test_a_killed_sweep_resumes_from_its_parts_and_journal(path, tmp_path):
    folder = copy_folder(path.with_suffix(""), tmp_path / "sweep")
    shutil.copy(path.with_suffix(".journal"), tmp_path / ".sweep.journal")
    [row] = everyhand.sweep(path, folder)
    assert (row.jobs, row.skipped, row.counted) == (12, 8, 4)
    assert Counter(everyhand.read_parquet(folder)) == Counter(everyhand.sweep(path))

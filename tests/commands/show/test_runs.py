"""Only seeds are averaged: never two runs of an edited sweep, and never one job twice."""

import shutil
from statistics import fmean

import pytest

import everyhand
from everyhand._commands.show.runs import without_seed
from tests.released.test_releases import RELEASES, copy_folder

OLD = {"deck": "erratic", "name": "mine", "draw": 8, "vary": {"deck-seed": "1-10"}}


def flushes(table):
    return [row for row in table if row.category == "flush"]


def mean_flush(sweep):
    return pytest.approx(fmean(row.probability for row in flushes(everyhand.sweep(sweep))))


@pytest.mark.parametrize("seeds", ["1-10", "6-20", "11-20"])
@pytest.mark.parametrize(
    "edit", [{"smeared": True}, {"add": "joker"}, {"copies": 2}, {"name": "b", "add": "As"}]
)
def test_an_edited_sweep_is_summed_up_apart(tmp_path, edit, seeds):
    new = OLD | edit | {"vary": {"deck-seed": seeds}}
    for sweep in OLD, new:
        everyhand.sweep(sweep, tmp_path / "s")
    for source in tmp_path / "s", everyhand.read_parquet(tmp_path / "s"):
        rows = flushes(everyhand.show(source))
        assert len({row.varied for row in rows}) == len(rows) == 2
        assert all(mean_flush(sweep) in [row.mean for row in rows] for sweep in (OLD, new))


def test_more_seeds_join_the_old_ones(tmp_path):
    more = OLD | {"vary": {"deck-seed": "1-20", "draw": [8]}}
    del more["draw"]
    for sweep in OLD, more:
        everyhand.sweep(sweep, tmp_path / "s")
    [row] = flushes(everyhand.show(tmp_path / "s"))
    assert (row.jobs, row.mean, row.varied) == (20, mean_flush(more), None)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_folder_of_a_release_is_kept_apart_from_a_new_run(tmp_path, release):
    folder = copy_folder(release / "sweep", tmp_path / "s")
    before = flushes(everyhand.show(folder, summary=True))
    (file := tmp_path / "s.toml").write_text(
        "smeared = true\n" + (release / "sweep.toml").read_text()
    )
    everyhand.sweep(file, folder)
    after = flushes(everyhand.show(folder, summary=True))
    assert {(r.jobs, r.mean) for r in before} < {(r.jobs, r.mean) for r in after}


def test_the_odds_of_each_run_are_named_and_drawn_apart(tmp_path):
    for question in "flush", "straight":
        everyhand.sweep(OLD | {"question": question}, tmp_path / "s")
    table = everyhand.show(tmp_path / "s")
    assert repr(table).count("asking flush") == repr(table).count("asking straight") == 10
    assert len(table.plot().axes[0].patches) == 2


def test_a_job_counts_once_however_often_it_is_named(tmp_path):
    everyhand.sweep(OLD, folder := tmp_path / "s")
    part, once = max(folder.iterdir()), everyhand.show(folder)
    copy = shutil.copyfile(part, tmp_path / "copy.parquet")
    assert everyhand.show(folder, folder, part, copy) == once
    everyhand.odds("flush").write_parquet(odds := tmp_path / "odds.parquet")
    assert everyhand.show(odds, odds) == everyhand.show(odds)


@pytest.mark.parametrize("edits", [{}, {"copies": 3, "add": 'As*9 stone "A*b"'}])
def test_edits_look_the_same_under_every_seed(edits):
    rows = (everyhand.count("erratic", draw=1, deck_seed=n, **edits)["flush"] for n in range(30))
    assert len({without_seed(row.cards, row.deck_seed) for row in rows}) == 1

"""What a sweep file may say, and the rows that come of it."""

import json
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand._commands.sweep import local
from tests.commands.sweep.sweeps import CATEGORIES, erratic, in_order, stored
from tests.released.record import FIRST

SAMPLE = FIRST / "sweep.toml"


@pytest.fixture
def sweep(tmp_path):
    def run(text, out=None, **options):
        (tmp_path / "s.toml").write_text(text, encoding="utf-8")
        result = everyhand.sweep(tmp_path / "s.toml", out and tmp_path / out, **options)
        return next(iter(result)) if out or options.get("dry_run") else result

    return run


def varied(table):
    return [json.loads(row.varied) for row in table if row.place == 1]


def test_the_kept_sample_gives_the_rows_of_count(cli):
    (summary,) = cli.rows("sweep", SAMPLE, "--out", "deep/out")
    assert summary == {"file": str(SAMPLE), "jobs": 12, "skipped": 0, "counted": 12, "failed": 0}
    expected = [
        replace(row, varied=json.dumps({"deck-seed": seed, "four-fingers": four, "hold": hold}))
        for seed in (1, 2, 3)
        for four in (False, True)
        for hold in ([], "Kh:wild")
        for row in everyhand.count(
            everyhand.Deck.load("erratic", seed=seed).add("Kh:wild"),
            "5-6",
            rules=everyhand.Rules(four_fingers=four),
            hold=hold,
        )
    ]
    assert stored(cli.folder / "deep/out") == in_order(expected)
    assert list(everyhand.sweep(SAMPLE)) == expected
    for name in cli.files():
        assert pq.read_schema(cli.folder / name) == everyhand.count().to_arrow().schema
    assert everyhand.read_parquet(cli.folder / "deep/out").method == "grouped"


def test_values_are_typed_and_run_once(sweep):
    table = sweep('[vary]\nDraw = [3, "2-4", 3]\ndeck = ["euchre", "euchre"]\ncopies = "1"')
    assert varied(table) == [{"copies": 1, "deck": "euchre", "Draw": n} for n in (2, 3, 4)]


def test_a_file_that_varies_nothing_is_one_job(sweep):
    table = sweep('deck = "euchre"\nverify = true\nthreads = 1\nmax-memory = "1GB"')
    assert (varied(table), table.method) == ([{}], "verified")


def test_paths_start_at_the_file(sweep, tmp_path):
    (tmp_path / "mine.txt").write_text("As*3 Kh*3")
    assert sweep('[vary]\ndeck = ["mine.txt"]')["full house"].count == 6


def test_a_dry_run_counts_a_million_jobs_and_writes_nothing(cli):
    erratic(cli.folder, 1_000_000)
    result = cli("sweep", "sweep.toml", "--dry-run", "--out", "out")
    assert "1,000,000 jobs" in result.stderr
    assert "--out" in cli.error("sweep", "sweep.toml")
    assert [path.name for path in cli.folder.iterdir()] == ["sweep.toml"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("draw = ", "line 1: not TOML"),
        ("drow = 5", "line 1: unknown key 'drow'; did you mean draw"),
        ("out = 'x'", "give --out to the command"),
        ("vary = 3", "write .vary. once"),
        ("draw = 5\n[vary]\ndraw = [6]", "line 3: draw is both varied and set"),
        ("[vary]\nshortcut = true", "line 2: .* a single value goes above"),
        ("[vary]\nshortcut = [true, 1]", "line 2: shortcut is true or false, not 1"),
        ("[vary]\ndeck = []", "line 2: deck lists no value"),
        ("[vary]\ndeck = [2026-01-01]", "line 2: deck cannot be"),
        ("[vary]\nthreads = [1, 2]", "cannot be varied"),
        ("[vary]\ndraw = [5]\nDRAW = [6]", "given twice"),
        ("[vary]\ndeck = ['short', 'chekered']", "line 2: .*did you mean checkered"),
        ("[vary]\ndeck = ['standard', 'euchre']\ndraw = [5, 30]", "line 3: cannot draw 30"),
        ("[vary]\nmethod = ['auto', 'fast']", "line 2: unknown method"),
        ("draw = 5\nhold = 'joker'", "line 2: cannot hold joker"),
        ("draw = 5\nrules = 'short-deck'", "line 2: the short-deck rules"),
        ("deck = 'erratic'\nremove = 'joker'\n[vary]\ndeck-seed = '1-9'", "line 2: cannot remove"),
        ("deck-seed = '1-9'", "line 1: .* move it under"),
        ("[vary]\ndeck-seed = '1-1,000'", "line 2: .* reads two ways"),
        ("verify = 'yes'", "verify is true or false"),
        ("threads = 0", "line 1: threads must be"),
        ("draw = 26\nmethod = 'enumerate'", "line 2: .* force = true"),
        ("[vary]\ndeck-seed = [1, '9999999999999999999']", "line 2: deck-seed must be"),
        ("[vary]\ndeck-seed = '0-9999999999999999999'", "at most a million"),
        ("[vary]\ndeck-seed = '1-1000'\ndraw = '1-1001'", "1,001,000 jobs"),
    ],
)
def test_a_bad_file_is_refused_before_any_work(sweep, tmp_path, text, message):
    with pytest.raises(everyhand.InputError, match=message) as caught:
        sweep(text, "out")
    assert str(caught.value).count("\n") < 2
    assert not (tmp_path / "out").exists()


def test_a_failing_job_is_named_and_stops_no_other(cli):
    path = erratic(cli.folder, 10)
    path.write_text('remove = "As"\n' + path.read_text())
    lacking = [n for n in range(1, 11) if "As" not in everyhand.Deck.load("erratic", seed=n).cards]
    result = cli.run("sweep", path, "--out", "out")
    assert result.returncode == 1
    assert all(f'job {{"deck-seed": {seed}}} failed' in result.stderr for seed in lacking)
    assert f"{len(lacking)} of 10 jobs failed" in result.stderr
    assert {row.deck_seed for row in stored(cli.folder / "out")} == {*range(1, 11)} - {*lacking}


def test_a_job_that_lacked_memory_is_all_that_a_rerun_does(sweep):
    text = "[vary]\ndraw = [2, 12]"
    with pytest.raises(everyhand.Error, match=r'1 of 2 jobs failed\njob \{"draw": 12.*memory'):
        sweep(text, "out", max_memory=1_000)
    summary = sweep(text, "out")
    assert (summary.skipped, summary.counted) == (1, 1)


def test_the_same_cards_under_other_values_are_another_job(sweep, tmp_path):
    sweep("draw = 3\n[vary]\ndeck = ['checkered']", "out")
    assert sweep("draw = 3\n[vary]\ndeck = ['checkered', 'two-suit']", "out").counted == 1
    rows = stored(tmp_path / "out")
    assert (len(rows), len({row.job for row in rows})) == (2 * CATEGORIES, 1)


def test_a_reordered_and_extended_file_adds_only_what_is_new(sweep, tmp_path):
    sweep("draw = 3\n[vary]\ncopies = [1, 2]\nlow-ace = [true, false]", "out")
    assert sweep("draw = 3\n[vary]\nlow_ace = [false, true]\ncopies = '2,1'", "out").skipped == 4
    extended = "draw = '3-4'\n[vary]\nlow-ace = [false, true]\ncopies = '1-3'"
    sweep(extended, "out")
    assert stored(tmp_path / "out") == in_order(sweep(extended))


def test_rows_that_the_file_no_longer_makes_are_kept_and_noted(cli):
    everyhand.sweep(erratic(cli.folder, 3), cli.folder / "out")
    result = cli("sweep", erratic(cli.folder, 1), "--out", "out")
    assert "also holds 2 tables" in result.stderr
    assert len(stored(cli.folder / "out")) == 3 * CATEGORIES


def test_a_lone_heavy_job_gets_every_thread(sweep, monkeypatch):
    perform = local.perform

    def slow_on_few_threads(task, run):
        while run.threads < 4 and list(task.tables) == [3]:
            run.progress(0)
        return perform(task, run)

    monkeypatch.setattr(local, "perform", slow_on_few_threads)
    assert len(sweep("[vary]\ndraw = '1-4'", threads=4)) == 4 * CATEGORIES

"""The folder of a sweep, under kills, full disks, rivals and readers."""

import errno
import os
import shutil
import signal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand._commands.sweep import dataset, journal, part
from tests.commands.sweep.sweeps import (
    CATEGORIES,
    erratic,
    in_order,
    journal_of,
    journalled_jobs,
    published_jobs,
    stored,
    wait_until,
)

JOBS = 200
ENDLESS = 1_000_000
SWEEP = ("sweep", "sweep.toml", "--out", "out")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return in_order(everyhand.sweep(erratic(tmp_path_factory.mktemp("whole"), JOBS)))


@pytest.fixture
def out(tmp_path):
    erratic(tmp_path, JOBS)
    return tmp_path / "out"


def resume(out):
    (summary,) = everyhand.sweep(out.with_name("sweep.toml"), out)
    return summary


def after(setup):
    """Interpreter arguments that run `setup`, then the command."""
    return ("-c", f"{setup}\nfrom everyhand._cli import main\nmain()")


def killed_at(method):
    return after(
        "import os\nfrom everyhand._commands.sweep import journal, part\n"
        f"original = {method}\n"
        "def fatal(self, *arguments):\n"
        "    if os.path.exists('.out.journal') and os.path.getsize('.out.journal'):\n"
        "        os.kill(os.getpid(), 9)\n"
        "    original(self, *arguments)\n"
        f"{method} = fatal"
    )


def test_kills_from_outside_lose_and_double_nothing(cli, out, expected):
    finished = 0
    for moment in (0, 20, 60):
        process = cli.start(*SWEEP)
        wait_until(
            lambda process=process, moment=moment: (
                process.poll() is not None
                or (out.exists() and published_jobs(out) + journalled_jobs(out) >= moment)
            )
        )
        process.kill()
        process.wait()
        assert len(pl.read_parquet(out)) == published_jobs(out) * CATEGORIES
        finished = max(finished, moment, published_jobs(out), journalled_jobs(out))
    assert resume(out).skipped >= finished
    assert stored(out) == expected
    assert not journal_of(out).exists()


@posix_only
@pytest.mark.parametrize("method", ["part.Part.publish", "journal.Journal.clear"])
def test_a_kill_on_either_side_of_publishing(cli, out, expected, method):
    assert cli.run(*SWEEP, python=killed_at(method)).returncode == -signal.SIGKILL
    finished = journalled_jobs(out)
    assert resume(out).skipped == finished > 0
    assert stored(out) == expected


def test_a_damaged_line_of_the_journal_is_counted_again(cli, out, expected):
    cli.run(*SWEEP, python=killed_at("part.Part.publish"))
    finished, content = journalled_jobs(out), journal_of(out).read_bytes()
    journal_of(out).write_bytes(content.replace(b"erratic", b"erratik", 1) + content[:100])
    assert resume(out).skipped == finished - 1
    assert stored(out) == expected


def test_the_journal_of_a_deleted_folder_is_dropped(cli, out):
    cli.run(*SWEEP, python=killed_at("journal.Journal.append"))
    shutil.rmtree(out)
    erratic(cli.folder, 1, draw=3)
    resume(out)
    assert published_jobs(out) == 1


@posix_only
@pytest.mark.parametrize("limit", [3_000, 50_000])
def test_a_full_disk_keeps_what_was_finished(cli, out, expected, limit):
    full = after(f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))")
    result = cli.run(*SWEEP, python=("-B", *full))
    assert result.returncode == 1
    assert "file too large" in result.stderr
    assert "Traceback" not in result.stderr
    finished = len(pl.read_parquet(out)) // CATEGORIES + journalled_jobs(out)
    assert resume(out).skipped == finished > 0
    assert stored(out) == expected


@posix_only
def test_readers_a_rival_and_ctrl_c_during_a_run(cli, out):
    erratic(cli.folder, ENDLESS)
    process = cli.start(*SWEEP)
    wait_until(out.exists)
    query = "select count(*), count(distinct (varied, category)) from read_parquet(?)"
    while True:
        [(rows, distinct)] = duckdb.execute(query, [f"{out}/*.parquet"]).fetchall()
        assert rows == distinct <= len(pd.read_parquet(out)) <= len(pl.read_parquet(out))
        if rows:
            break
    with pytest.raises(everyhand.Error, match="another sweep is writing"):
        resume(out)
    wait_until(lambda: journalled_jobs(out))
    finished = published_jobs(out)
    process.send_signal(signal.SIGINT)
    result = cli.finish(process)
    assert (result.returncode, result.stdout) == (130, "")
    assert published_jobs(out) > rows // CATEGORIES
    assert published_jobs(out) >= finished
    assert not journal_of(out).exists()


def test_two_sweeps_started_together(cli, out, expected):
    results = [cli.finish(process) for process in [cli.start(*SWEEP), cli.start(*SWEEP)]]
    assert any(result.returncode == 0 for result in results)
    assert all(r.returncode == 0 or "another sweep" in r.stderr for r in results)
    assert stored(out) == expected


@posix_only
def test_ctrl_c_stops_a_heavy_job_under_its_progress_bar(cli, terminal):
    (cli.folder / "sweep.toml").write_text("method = 'enumerate'\nforce = true\ndraw = 20")
    process = cli.start(*SWEEP, stderr=terminal.device)
    assert "Sweeping" in terminal.read(process, until="ETA")
    process.send_signal(signal.SIGINT)
    assert cli.finish(process).returncode == 130


def test_row_groups_and_full_parts_keep_every_row(out, expected, monkeypatch):
    monkeypatch.setattr(part, "_GROUP_ROWS", 7 * CATEGORIES)
    monkeypatch.setattr(part, "_FULL_BYTES", 30_000)
    monkeypatch.setattr(dataset, "_FIRST_PART_SECONDS", 1e9)
    resume(out)
    assert len(list(out.iterdir())) > 3
    assert stored(out) == expected


def test_without_unnamed_files_or_a_writable_parent(tmp_path, out, monkeypatch):
    out.mkdir()
    (spare := tmp_path / "temporary").mkdir()
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    opened = os.open

    def refusing(path, *arguments):
        if Path(path).parent == tmp_path.resolve() and Path(path) != out.resolve():
            raise PermissionError(errno.EACCES, "Permission denied")
        return opened(path, *arguments)

    monkeypatch.setattr(os, "open", refusing)
    monkeypatch.setattr(journal.tempfile, "gettempdir", lambda: spare)
    seen = set()
    everyhand.sweep(erratic(tmp_path, 3), out, progress=lambda _: seen.update(spare.iterdir()))
    assert [path.suffix for path in seen] == [".journal"]
    assert not list(spare.iterdir())
    assert len(pl.read_parquet(out)) == 3 * CATEGORIES


def write_newer(path):
    table = everyhand.count().to_arrow()
    pq.write_table(table.replace_schema_metadata({"everyhand.format_version": "2"}), path)


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("notes.txt", lambda path: path.write_text("mine"), "not from a sweep"),
        ("count.parquet", lambda path: everyhand.count().write_parquet(path), "not from a sweep"),
        ("cut.parquet", lambda path: path.write_text("PAR1"), "damaged"),
        ("newer.parquet", write_newer, "upgrade everyhand"),
    ],
)
def test_a_folder_with_other_files_is_left_alone(cli, out, name, write, message):
    out.mkdir()
    write(out / name)
    with pytest.raises(everyhand.InputError, match=message):
        resume(out)
    assert cli.files() == [f"out/{name}", "sweep.toml"]

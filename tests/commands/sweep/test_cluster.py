"""Sweeps on a real Dask scheduler, with its workers as processes on 127.0.0.1."""

import socket
import sys

import pytest

import everyhand
from benchmarks.workloads.dask_cluster import HOST, Cluster
from everyhand._commands.sweep import cluster as driver
from tests.commands.sweep.sweeps import (
    erratic,
    in_order,
    journalled_jobs,
    published_jobs,
    stored,
    wait_until,
)

OLD_VERSION = ("--preload", "import everyhand; everyhand.__version__ = '0.0.1'")


@pytest.fixture
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("dask")) as cluster:
        cluster.start_scheduler()
        yield cluster


def test_a_worker_and_then_the_scheduler_are_killed(cli, cluster, monkeypatch):
    doomed, _ = cluster.start_worker(), cluster.start_worker()
    # The workers run in another folder, where this name leads nowhere.
    (cli.folder / "mine.toml").write_text('deck = "erratic"\nadd = "stone"')
    path, out = erratic(cli.folder, 400), cli.folder / "out"
    path.write_text(path.read_text().replace("erratic", "mine.toml"))
    expected = in_order(everyhand.sweep(path))
    cluster.wait_for_workers(2)

    process = cli.start("sweep", path.name, "--out", "out", "--scheduler", cluster.address)
    wait_until(lambda: journalled_jobs(out) + published_jobs(out) > 5 or process.poll())
    doomed.kill()
    result = cli.finish(process)
    assert (result.returncode, result.stderr) == (0, "sweep.toml makes 400 jobs.\n")
    assert stored(out) == expected

    def kill_scheduler(share):
        if share:
            cluster.processes[0].kill()

    monkeypatch.setattr(driver, "PATIENCE_SECONDS", 2)
    endless, out = erratic(cli.folder, 1_000_000), cli.folder / "cut"
    with pytest.raises(everyhand.Error, match="lost the scheduler"):
        everyhand.sweep(endless, out, scheduler=cluster.address, progress=kill_scheduler)
    assert published_jobs(out) > 0


def test_questions_and_categories(tmp_path, cluster):
    cluster.start_worker()
    cluster.wait_for_workers(1)
    for key in ("question", "category"):
        plan = {key: "big=count(A) >= n", "draw": "5,6", "vary": {"define": ["n=1", "n=2"]}}
        everyhand.sweep(plan, tmp_path / key, scheduler=cluster.address)
        assert set(everyhand.read_parquet(tmp_path / key)) == set(everyhand.sweep(plan))


def test_no_worker_and_workers_of_another_version(tmp_path, cluster, monkeypatch):
    path, out = erratic(tmp_path, 1_000_000), tmp_path / "out"
    with monkeypatch.context() as patch:
        patch.setattr(driver, "PATIENCE_SECONDS", 1)
        with pytest.raises(everyhand.Error, match="has had no worker"):
            everyhand.sweep(path, out, scheduler=cluster.address)

    def add_old_worker(share):
        if share and len(cluster.processes) == 2:
            cluster.start_worker(*OLD_VERSION)

    cluster.start_worker()
    cluster.wait_for_workers(1)
    refusal = r"worker tcp://127\.0\.0\.1:\d+ has everyhand 0\.0\.1"
    with pytest.raises(everyhand.Error, match=refusal):
        everyhand.sweep(path, out, scheduler=cluster.address, progress=add_old_worker)
    with pytest.raises(everyhand.Error, match=refusal):
        everyhand.sweep(path, tmp_path / "never", scheduler=cluster.address)
    assert not (tmp_path / "never").exists()


def test_a_scheduler_that_does_not_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(driver, "PATIENCE_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind((HOST, 0))
        with pytest.raises(everyhand.Error, match="no Dask scheduler answers"):
            everyhand.sweep(erratic(tmp_path, 1), scheduler=f"{HOST}:{ours.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", HOST, f"http://{HOST}:8786", f"{HOST}:99999"])
def test_what_is_no_address_is_refused(tmp_path, address):
    with pytest.raises(everyhand.InputError, match="is not an address"):
        everyhand.sweep(erratic(tmp_path, 1), scheduler=address, dry_run=True)


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(everyhand.Error, match=r'pip install "\.\[cluster\]"'):
        everyhand.sweep(erratic(tmp_path, 1), scheduler=f"{HOST}:8786", dry_run=True)

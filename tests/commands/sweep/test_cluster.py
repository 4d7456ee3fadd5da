"""Sweeps on a real Dask scheduler, with its workers as processes on 127.0.0.1."""

import pickle
import socket
import sys
from types import SimpleNamespace

import pytest
from distributed import KilledWorker

import everyhand
from benchmarks.workloads.dask_cluster import HOST, Cluster
from everyhand import _core
from everyhand._base.work import Run
from everyhand._commands.sweep import cluster as driver
from everyhand._commands.sweep.tasks import TaskOutcome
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


def test_a_worker_with_another_python_gets_no_code(tmp_path, cluster):
    claim = "import distributed.versions as v; v.get_system_info = lambda: {'python': '3.99.0'}"
    cluster.start_worker("--preload", claim)
    cluster.wait_for_workers(1)
    with pytest.raises(everyhand.Error, match=r"has Python 3\.99"):
        everyhand.sweep(erratic(tmp_path, 2), tmp_path / "out", scheduler=cluster.address)


def test_paused_workers_are_pointed_out_once(cluster):
    cluster.start_worker("--memory-limit", "100GB")
    cluster.wait_for_workers(1)
    notes = []
    workers = driver.ClusterWorkers(cluster.address, Run.of(1), notes.append)
    workers.check()
    assert not notes
    workers._client.run(
        lambda dask_worker: setattr(dask_worker.memory_manager, "memory_pause_fraction", 1e-9)
    )
    wait_until(lambda: list(workers.collect(0.1)) or notes)
    workers.check()
    workers.close()
    assert [note[:22] for note in notes] == ["Every worker is paused"]


def test_only_a_job_that_kills_its_worker_alone_is_blamed():
    deadly, in_flight = 2, []

    class Future:
        def __init__(self, batch):
            self.numbers = [task.number for task in pickle.loads(batch)[0]]
            in_flight.append(self)

        def add_done_callback(self, callback):
            callback(self)

        def result(self, timeout):
            # As in Dask, whatever waits on the worker that dies goes down with it.
            if any(deadly in other.numbers for other in in_flight):
                for other in in_flight:
                    other.is_lost = True
            in_flight.remove(self)
            if hasattr(self, "is_lost"):
                raise KilledWorker("task", None, 3)
            return (
                "worker",
                _core.VERSION,
                pickle.dumps(([TaskOutcome(n, None) for n in self.numbers], 1)),
            )

    with pytest.MonkeyPatch.context() as patch:
        client = SimpleNamespace(submit=lambda _, __, batch, key: Future(batch))
        patch.setattr(driver, "Client", lambda *_, **__: client)
        patch.setattr(driver.ClusterWorkers, "_count_threads", lambda self: 4)
        workers, outcomes = driver.ClusterWorkers("tcp://127.0.0.1:1", Run.of(1), print), []
        workers._threads = 4
        for number in range(6):
            workers.submit(SimpleNamespace(number=number, varied=None))
        workers.expect_no_more()
        while workers.unfinished:
            outcomes += workers.collect(1)
    assert sorted((o.number, bool(o.failure)) for o in outcomes) == [
        (n, n == deadly) for n in range(6)
    ]


def test_tls_without_certificates_is_explained(tmp_path):
    with pytest.raises(everyhand.Error, match="needs certificates"):
        everyhand.sweep(erratic(tmp_path, 2), tmp_path / "out", scheduler="tls://127.0.0.1:1")

"""Slow jobs: they end with their request or their time, and hold up no others."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from math import comb

import pytest

import everyhand
from everyhand._base.memory import spare_memory
from everyhand._base.work import Run
from everyhand._web import counts
from everyhand._web.jobs import Jobs, Limits
from everyhand._web.lanes import Lane
from tests.conftest import TIMEOUT
from tests.web.conftest import serving

SLOW = {"name": "slow", "draw": 20}
# Long enough that only hanging up can end a job.
PATIENT = 10 * TIMEOUT


@pytest.fixture
def under_way(monkeypatch):
    """Makes the engine walk through every draw of `SLOW`, for days. Released once for each."""
    started = threading.Semaphore(0)

    def count(deck, draw, *, progress, **options):
        if deck.name != SLOW["name"]:
            return everyhand.count(deck, draw, progress=progress, **options)
        shares = []

        def watched(share):
            progress(share)
            shares.append(share)
            if len(shares) == 1:
                started.release()

        return everyhand.count(
            deck, draw, method="enumerate", force=True, threads=1, progress=watched
        )

    monkeypatch.setattr(counts, "count", count)
    return started


def start_slow_job(client, under_way):
    """The connection that waits for it."""
    connection = HTTPConnection(client.base_url.host, client.base_url.port)
    connection.request("POST", "/api/count", json.dumps(SLOW), {"Content-Type": "application/json"})
    assert under_way.acquire(timeout=TIMEOUT)
    return connection


def test_a_job_ends_when_its_request_goes(under_way):
    jobs = Jobs(Limits(seconds=PATIENT))
    with serving(jobs) as client:
        connection = start_slow_job(client, under_way)
        assert not jobs.wait(0)
        connection.close()
        assert jobs.wait(TIMEOUT)


def test_a_job_ends_when_the_server_stops(under_way):
    jobs = Jobs(Limits(seconds=PATIENT))
    with serving(jobs) as client:
        connection = start_slow_job(client, under_way)
    assert jobs.wait(TIMEOUT)
    connection.close()


@pytest.mark.usefixtures("under_way")
def test_a_job_ends_at_the_time_limit():
    jobs = Jobs(Limits(seconds=0.05))
    with serving(jobs) as client:
        reply = client.post("/api/count", json=SLOW)
        assert reply.status_code == 422
        assert "over 0.05 seconds" in reply.json()["error"]
        assert jobs.wait(TIMEOUT)


def test_a_slow_job_holds_up_no_other(under_way):
    jobs = Jobs(Limits(seconds=PATIENT))
    with serving(jobs) as client:
        connection = start_slow_job(client, under_way)
        assert client.get("/").status_code == 200
        assert client.post("/api/count", json={}).json()["total"] == 2_598_960
        assert client.post("/api/discard", json={"hand": "As Kh"}).status_code == 200
        assert not jobs.wait(0)
        connection.close()


def test_jobs_past_the_limit_are_refused_until_one_ends(under_way):
    jobs = Jobs(Limits(seconds=PATIENT, at_once=1))
    with serving(jobs) as client:
        connection = start_slow_job(client, under_way)
        reply = client.post("/api/deck", json={})
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "1")
        connection.close()
        assert jobs.wait(TIMEOUT)
        assert client.post("/api/count", json={}).status_code == 200


def test_slow_jobs_make_way_for_a_quick_one(under_way):
    limits = Limits(seconds=PATIENT, full_at_once=1, trials_at_once=1, trial_seconds=PATIENT)
    jobs = Jobs(limits)
    with serving(jobs) as client:
        connections = [start_slow_job(client, under_way) for _ in range(4)]
        assert client.post("/api/deck", json={}).status_code == 200
        # A job that was put off starts again once there is a place.
        connections[0].close()
        assert under_way.acquire(timeout=TIMEOUT)
        for connection in connections:
            connection.close()
        assert jobs.wait(TIMEOUT)


def test_a_job_that_outgrows_its_trial_is_answered_in_full(under_way, monkeypatch):
    runs, tried, slow_count = [], threading.Event(), counts.count

    def count(deck, draw, **options):
        runs.append(Run.of(threads=2)[:2])
        try:
            return slow_count(deck, draw, **options)
        finally:
            tried.set()

    jobs = Jobs(Limits(seconds=PATIENT, full_at_once=1, trial_memory="1B"))
    with serving(jobs) as client, ThreadPoolExecutor() as pool:
        connection = start_slow_job(client, under_way)
        monkeypatch.setattr(counts, "count", count)
        reply = pool.submit(client.post, "/api/count", json={"deck": "erratic", "draw": 9})
        assert tried.wait(TIMEOUT)
        connection.close()
        assert reply.result().json()["total"] == comb(52, 9)
    assert runs == [(1, 1), (2, min(500_000_000, spare_memory()))]


def test_a_job_that_never_gets_its_turn_is_told_that_the_server_is_busy():
    jobs = Jobs(Limits(seconds=0.05, full_at_once=0, trials_at_once=0))
    with serving(jobs) as client:
        assert client.post("/api/count", json=SLOW).status_code == 429
        assert jobs.wait(TIMEOUT)


def test_a_job_stops_at_the_memory_limit(client, monkeypatch):
    monkeypatch.setattr(counts, "MAX_MEMORY", 1)
    reply = client.post("/api/count", json={"deck": "erratic", "draw": 12})
    assert reply.status_code == 422
    assert "memory" in reply.json()["error"]


def test_a_lane_takes_the_newest_task_and_skips_a_cancelled_one():
    lane, order, started, gate = Lane(1), [], threading.Event(), threading.Event()
    lane.submit(lambda: (started.set(), gate.wait(TIMEOUT)))
    assert started.wait(TIMEOUT)
    futures = [lane.submit(partial(order.append, number)) for number in range(3)]
    lane.submit(partial(order.append, 3), goes_last=True)
    assert futures[1].cancel()
    gate.set()
    assert lane.wait(TIMEOUT)
    assert order == [2, 0, 3]

"""Slow jobs: they end with their request or their time, and hold up no others."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPConnection
from math import comb

import pytest

import everyhand
from everyhand._base.work import Run
from everyhand._web import counts
from everyhand._web.jobs import Jobs, Limits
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


def test_a_quick_job_is_answered_beside_five_slow_ones(under_way):
    jobs = Jobs(Limits(seconds=PATIENT))
    with serving(jobs) as client:
        connections = [start_slow_job(client, under_way) for _ in range(5)]
        assert client.post("/api/deck", json={}).status_code == 200
        for connection in connections:
            connection.close()
        assert jobs.wait(TIMEOUT)


def test_a_job_waits_for_a_place(under_way):
    jobs = Jobs(Limits(seconds=PATIENT, running=1))
    with serving(jobs) as client, ThreadPoolExecutor() as pool:
        connection = start_slow_job(client, under_way)
        reply = pool.submit(client.post, "/api/count", json={"draw": 9})
        assert not wait([reply], timeout=0.2).done
        connection.close()
        assert reply.result().json()["total"] == comb(52, 9)


def test_no_job_gets_more_than_the_memory_limit(client, monkeypatch):
    granted = []

    def count(deck, draw, **options):
        granted.append(Run.of(1, "100GB").max_memory)
        return everyhand.count(deck, draw, **options)

    monkeypatch.setattr(counts, "count", count)
    assert client.post("/api/count", json={}).status_code == 200
    assert 0 < granted[0] <= 500_000_000


def test_a_job_that_never_gets_its_turn_is_told_that_the_server_is_busy():
    jobs = Jobs(Limits(seconds=0.05, running=0))
    with serving(jobs) as client:
        assert client.post("/api/count", json=SLOW).status_code == 429
        jobs._places.release()
        assert jobs.wait(TIMEOUT)


def test_a_job_stops_at_the_memory_limit(client, monkeypatch):
    monkeypatch.setattr("everyhand._web.jobs.MAX_MEMORY", 1)
    reply = client.post("/api/count", json={"deck": "erratic", "draw": 12})
    assert reply.status_code == 422
    assert "memory" in reply.json()["error"]

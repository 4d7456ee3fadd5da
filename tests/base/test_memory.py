"""The memory cap, against the system's limits."""

import subprocess
import sys

import pytest

import everyhand
from benchmarks.sample_decks import irregular
from everyhand._base import memory
from everyhand._base.work import Run

HARD = {"deck": irregular(100, wilds=14, stones=3), "four_fingers": True, "shortcut": True}


def test_a_container_lowers_the_cap(tmp_path, monkeypatch):
    (tmp_path / "limit").write_text("400000000\n")
    (tmp_path / "none").write_text("max\n")
    monkeypatch.setattr(
        memory, "_LIMIT_FILES", [tmp_path / name for name in ("none", "limit", "no")]
    )
    monkeypatch.setattr(memory, "_installed", memory._installed.__wrapped__)
    assert Run.of(1).max_memory == 300_000_000
    assert "--max-memory" not in str(Run.of(1).memory_error("it"))
    error = Run.of(1, "200MB").memory_error("it")
    assert str(error) == "it needs more than 200 MB of memory; raise --max-memory"


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's ulimit -v")
def test_a_job_stops_short_of_ulimit():
    job = "import everyhand; everyhand.game('jacks-or-better', draw=8, threads=2)"
    limited = ["sh", "-c", 'ulimit -v 1000000; exec "$0" -c "$1"', sys.executable, job]
    result = subprocess.run(limited, capture_output=True, text=True)
    assert result.returncode == 1
    assert "all that the system can spare" in result.stderr


@pytest.mark.parametrize(("draw", "is_offered"), [(5, True), (20, False)])
def test_enumerating_is_offered_only_if_it_would_finish(draw, is_offered):
    with pytest.raises(everyhand.Error, match="raise --max-memory") as refusal:
        everyhand.count(draw=draw, method="grouped", max_memory=1_000, **HARD)
    assert ("--method enumerate" in str(refusal.value)) == is_offered

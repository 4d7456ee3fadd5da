"""The hardware and versions that a run's figures belong to."""

import os
import platform
from importlib import metadata
from pathlib import Path

from benchmarks.workloads import pokers_peer

PACKAGES = ("everyhand", "numpy", "pyarrow", "typer", "icepool")


def simd_paths() -> list[str]:
    """The paths that this CPU can run, best first."""
    from everyhand import _core

    return list(_core.simd_paths())


def simd_path_in_use() -> str:
    return os.environ.get("EVERYHAND_SIMD") or simd_paths()[0]


def cpu_model() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(models, platform.machine())


def describe() -> str:
    versions = [
        f"Python {platform.python_version()}",
        *(f"{package} {metadata.version(package)}" for package in PACKAGES),
        f"pokers {pokers_peer.version()}",
    ]
    return (
        f"{cpu_model()}, {os.cpu_count()} cores, {platform.system()}; "
        f"SIMD path: {simd_path_in_use()}.\n{', '.join(versions)}."
    )

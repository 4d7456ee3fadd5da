"""A Dask scheduler and its workers as processes on 127.0.0.1, for the benchmark and the tests."""

import json
import subprocess
import sys
import time
from pathlib import Path

HOST = "127.0.0.1"
# Both serve HTTP even without a dashboard, by default on every interface.
PRIVATE = ("--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0")
# Only there to end a hang.
TIMEOUT = 60


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: list[subprocess.Popen[bytes]] = []
        self.address = ""

    def __enter__(self) -> "Cluster":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.kill()
            process.wait()

    def start_scheduler(self) -> subprocess.Popen[bytes]:
        file = self.folder / "scheduler.json"
        process = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        deadline = time.monotonic() + TIMEOUT
        while not self.address:
            try:
                self.address = json.loads(file.read_text())["address"]
            except (FileNotFoundError, ValueError):
                if time.monotonic() > deadline or process.poll() is not None:
                    raise RuntimeError("the Dask scheduler did not start") from None
                time.sleep(0.02)
        return process

    def start_worker(self, *options: str) -> subprocess.Popen[bytes]:
        """Without a nanny, so that the process is the worker and stays dead if it is killed."""
        own = ("--no-nanny", "--nthreads", "1", "--local-directory", str(self.folder))
        return self._start("worker", self.address, *own, *options)

    def wait_for_workers(self, number: int) -> None:
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(number, timeout=TIMEOUT)

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "dask", *arguments, *PRIVATE]
        quiet = subprocess.DEVNULL
        self.processes.append(
            subprocess.Popen(command, cwd=self.folder, stdout=quiet, stderr=quiet)
        )
        return self.processes[-1]

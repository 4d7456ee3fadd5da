"""Fixtures for every test file: the command in a fresh folder, and repeatable hypothesis."""

import json
import os
import select
import signal
import struct
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

# Only there to end a hang.
TIMEOUT = 120
TERMINAL_SETTINGS = ("COLORTERM", "COLUMNS", "FORCE_COLOR", "LINES", "NO_COLOR", "TTY_COMPATIBLE")


class Command:
    """Runs `everyhand` as a user would, with `folder` as the working directory."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def start(self, *args, env=None, python=("-m", "everyhand"), **streams):
        """The running process. `python` is what the interpreter gets ahead of `args`."""
        inherited = {key: text for key, text in os.environ.items() if key not in TERMINAL_SETTINGS}
        # A background job ignores Ctrl-C and would pass that on; a handler is not inherited.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            process = subprocess.Popen(
                [sys.executable, *python, *map(str, args)],
                cwd=self.folder,
                env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (env or {}),
                stdin=subprocess.DEVNULL,
                encoding="utf-8",
                **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
            )
        finally:
            signal.signal(signal.SIGINT, previous)
        self.started.append(process)
        return process

    def run(self, *args, **options):
        """The finished process, whatever its exit status."""
        return self.finish(self.start(*args, **options))

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=TIMEOUT)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def __call__(self, *args, **options):
        """The finished process, which must have succeeded."""
        result = self.run(*args, **options)
        assert result.returncode == 0, result.stderr
        return result

    def rows(self, *args, **options):
        return json.loads(self(*args, "--format", "json", **options).stdout)

    def error(self, *args, status=2, **options):
        """The message of a run that must fail, in one or two lines and with no result."""
        result = self.run(*args, **options)
        assert result.returncode == status, result.stderr
        assert result.stdout == ""
        assert 1 <= len(result.stderr.splitlines()) <= 2, result.stderr
        assert "Traceback" not in result.stderr
        return result.stderr

    def files(self):
        """Every file under the folder, hidden ones too."""
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return sorted(path.relative_to(self.folder).as_posix() for path in paths)


class Terminal:
    """A pseudo-terminal of 80 columns. Give `device` to a process as one of its streams."""

    def __init__(self):
        fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
        self.screen, self.device = os.openpty()
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.shown = b""

    def read(self, process, until=None):
        """All that was shown, once `until` appears or else the process ends."""
        for _ in range(TIMEOUT * 50):
            if until and until.encode() in self.shown:
                break
            ended = process.poll() is not None
            if select.select([self.screen], [], [], 0.02)[0]:
                self.shown += os.read(self.screen, 1 << 16)
            elif ended:
                break
        return self.shown.decode(errors="replace")


@pytest.fixture
def cli(tmp_path):
    command = Command(tmp_path)
    yield command
    for process in command.started:
        with process:
            process.kill()


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    os.close(terminal.screen)
    os.close(terminal.device)

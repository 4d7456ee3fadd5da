"""Runs a command in this process's Windows console, and reports its exit status and the screen.

Usage: python windows_console.py REPORT SIGN ARGUMENT... Ctrl-C is pressed once SIGN shows.
"""

import ctypes
import io
import json
import msvcrt
import signal
import subprocess
import sys
import time
from pathlib import Path

WESTERN_CODE_PAGE = 437
# Without ENABLE_VIRTUAL_TERMINAL_PROCESSING, as the classic console starts.
CLASSIC_MODE = 3
CELLS = 8_000

kernel = ctypes.windll.kernel32


def screen(handle):
    text, read = ctypes.create_unicode_buffer(CELLS), ctypes.c_ulong()
    kernel.ReadConsoleOutputCharacterW(handle, text, CELLS, 0, ctypes.byref(read))
    return " ".join(text[: read.value].split())


def main(report, sign, *arguments):
    with io.FileIO("CONOUT$", "r+") as console:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
        kernel.SetConsoleOutputCP(WESTERN_CODE_PAGE)
        kernel.SetConsoleMode(handle, CLASSIC_MODE)
        # Ignoring Ctrl-C is inherited, and a handler is not.
        kernel.SetConsoleCtrlHandler(None, False)
        signal.signal(signal.SIGINT, lambda *_: None)
        command = [sys.executable, "-m", "everyhand", *arguments]
        process = subprocess.Popen(command, stdout=console, stderr=console)
        before, deadline = "", time.monotonic() + 100
        while process.poll() is None and time.monotonic() < deadline:
            if sign and not before and sign in (shown := screen(handle)):
                before = shown
                kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
            time.sleep(0.05)
            if not before and screen(handle):
                Path("shown").write_text(screen(handle), encoding="utf-8")
        Path(report).write_text(json.dumps([process.poll(), before, screen(handle)]))
        process.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])

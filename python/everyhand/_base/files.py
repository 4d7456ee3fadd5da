"""Writes files whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import IO

from everyhand._base.errors import Error, InputError, quoted

FilePath = str | PathLike[str]

# Windows cannot replace a file while another thread so much as looks at it.
ONE_WRITER = RLock() if os.name == "nt" else nullcontext()


def as_path(path: object) -> Path:
    with suppress(UnicodeError):
        if isinstance(path, str | PathLike) and b"\0" not in os.fsencode(path):
            # Path.expanduser raises on "~nobody".
            return Path(os.path.expanduser(path))  # noqa: PTH111
    raise InputError(f"{quoted(path)} is not a path")


def check_writable(path: Path) -> None:
    """Fails now, as `write_whole` would later."""
    try:
        target = path.resolve()
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"cannot write {path}: it is not a writable file; choose another name")
        if not target.parent.is_dir():
            raise InputError(
                f"cannot write {path}: there is no folder {path.parent}; make it first"
            )
        probe = _spare_name(target)
        probe.touch(exist_ok=False)
        probe.unlink()
    except (OSError, RuntimeError) as error:
        raise InputError(f"cannot write {path}: {reason(error)}; choose another place") from None


def write_whole(path: Path, content: bytes | IO[bytes]) -> None:
    """Puts `content` at `path`. If that fails, or the process dies, what was there stays."""
    with ONE_WRITER:
        check_writable(path)
        target = path.resolve()
        spare = _spare_name(target)
        try:
            with writing_errors(path):
                if not write_unnamed(target, spare, content):
                    with spare.open("xb") as file:
                        _flush(file.fileno(), content)
                if spare.exists():
                    with suppress(OSError):
                        spare.chmod(target.stat().st_mode)
                    spare.replace(target)
        finally:
            spare.unlink(missing_ok=True)


@contextmanager
def writing_whole(path: Path) -> Iterator[Callable[[bytes], None]]:
    """As `write_whole`, a piece at a time. The file appears if the block ends without an error."""
    from tempfile import TemporaryFile

    def append(piece: bytes) -> None:
        with writing_errors(path):
            _write_all(pieces.fileno(), piece)

    check_writable(path)
    # Beside the target, since the system's temporary folder may be held in memory.
    with TemporaryFile(dir=path.resolve().parent, prefix=".everyhand-") as pieces:
        yield append
        write_whole(path, pieces)


@contextmanager
def writing_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Error(f"cannot write {path}: {reason(error)}") from None


def write_unnamed(target: Path, spare: Path, content: bytes | IO[bytes]) -> bool:
    """On Linux, names the file only once it is whole: `target`, or `spare` if that is taken.

    A stray part-written file would stop some tools from reading the folder as a dataset.
    """
    try:
        descriptor = os.open(target.parent, getattr(os, "O_TMPFILE") | os.O_WRONLY, 0o666)  # noqa: B009
    except (AttributeError, OSError):
        return False
    try:
        _flush(descriptor, content)
        for name in (target, spare):
            with suppress(OSError):
                # Only with a directory given does Python ask the system to follow the link.
                os.link(f"/proc/self/fd/{descriptor}", name, src_dir_fd=descriptor)
                return True
        return False
    finally:
        os.close(descriptor)


def _flush(descriptor: int, content: bytes | IO[bytes]) -> None:
    if isinstance(content, bytes):
        _write_all(descriptor, content)
    else:
        content.seek(0)
        while piece := content.read(1 << 20):
            _write_all(descriptor, piece)
    os.fsync(descriptor)


def _write_all(descriptor: int, content: bytes) -> None:
    with open(descriptor, "wb", closefd=False) as file:
        file.write(content)


def _spare_name(target: Path) -> Path:
    return target.with_name(f".everyhand-{os.urandom(6).hex()}.tmp")


def reason(error: Exception) -> str:
    """The system's own words, as part of a sentence."""
    words = getattr(error, "strerror", None) or str(error)
    return words[:1].lower() + words[1:]

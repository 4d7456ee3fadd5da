"""How much memory the system can give a job."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

# A container's limit, in versions 2 and 1 of control groups.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_LEAST = 20_000_000


def spare_memory() -> int:
    """Part of the tightest limit. The rest is for Python, threads and the allocator's slack."""
    return max(_LEAST, min(_installed() * 3 // 4, _address_space() // 2))


@cache
def _installed() -> int:
    limits = [sys.maxsize]
    if sys.platform == "win32":
        import ctypes

        kilobytes = ctypes.c_uint64()
        ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kilobytes))
        limits.append(kilobytes.value * 1024)
    else:
        with suppress(ValueError):
            limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in _LIMIT_FILES:
        # Without a limit, the file is missing or says `max`.
        with suppress(OSError, ValueError):
            limits.append(int(Path(name).read_bytes()))
    return min(limit for limit in limits if limit > 0)


def _address_space() -> int:
    """What `ulimit -v` and `ulimit -d` leave."""
    if sys.platform != "linux":
        return sys.maxsize
    import resource

    left = [sys.maxsize]
    # The places of the process's size and data in `statm`.
    for kind, place in ((resource.RLIMIT_AS, 0), (resource.RLIMIT_DATA, 5)):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            pages = int(Path("/proc/self/statm").read_bytes().split()[place])
            left.append(limit - pages * resource.getpagesize())
    return min(left)

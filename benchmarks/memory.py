"""Peak resident memory."""

import resource
import sys
from pathlib import Path

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def peak_bytes() -> int:
    """The peak of this process, or of a command that it ran if that is higher."""
    commands = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * MAXRSS_UNIT
    return max(own_peak_bytes(), commands)


def own_peak_bytes() -> int:
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
    # Linux carries the parent's ru_maxrss across fork and exec, but starts VmHWM afresh.
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024

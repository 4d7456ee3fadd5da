"""The fresh process: runs the one workload named on stdin and prints its figures as JSON."""

import importlib
import json
import sys

from benchmarks import memory


def main() -> None:
    module, function, arguments = json.load(sys.stdin)
    timing = getattr(importlib.import_module(module), function)(**arguments)
    json.dump({**timing._asdict(), "peak_bytes": memory.peak_bytes()}, sys.stdout)


if __name__ == "__main__":
    main()

"""The benchmark command: tables go to stdout as Markdown, progress to stderr."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from benchmarks import groups, machine, report
from benchmarks.measure import BenchmarkError

GROUP_NAMES = [module.name for module in pkgutil.iter_modules(groups.__path__)]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description="Time everyhand beside its peers."
    )
    known = ", ".join(GROUP_NAMES)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{known} (default: all)")
    parser.add_argument(
        "--deck",
        action="append",
        default=[],
        type=Path,
        dest="deck_files",
        metavar="FILE",
        help="a save or deck file to add to the decks group; may be repeated",
    )
    parser.add_argument("--slow", action="store_true", help="also run peers that take minutes")
    options = parser.parse_args()
    for name in options.groups:
        if name not in GROUP_NAMES:
            parser.error(f"no group {name!r}: choose from {known}")
    for path in options.deck_files:
        if not path.is_file():
            parser.error(f"no file {path}")
    return options


def main() -> None:
    options = parse_options()
    print(machine.describe(), report.LEGEND, sep="\n\n", flush=True)
    for name in options.groups or GROUP_NAMES:
        group = importlib.import_module(f"{groups.__name__}.{name}")
        try:
            table = report.markdown_table(list(group.rows(options)))
        except BenchmarkError as error:
            sys.exit(f"error: {error}")
        print(f"\n## {group.TITLE}\n\n{table}", flush=True)


if __name__ == "__main__":
    main()

"""Lists, prints or copies the bundled files of a command, for a user to edit."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from everyhand._base.errors import InputError
from everyhand._base.files import write_whole
from everyhand._base.targets import check_target
from everyhand._base.values import choose
from everyhand._sources.catalogue import Catalogue
from everyhand._sources.text import MAX_BYTES
from everyhand._terminal.options import option, option_group
from everyhand._terminal.output import OutputOptions, SaveAndPlotOptions, checked_target
from everyhand._terminal.screen import say

_BUNDLED = "Bundled files"


@option_group
class BundledOptions:
    listing: Annotated[bool, option(_BUNDLED, "List them.", "--list")] = False
    printing: Annotated[bool, option(_BUNDLED, "Print the file.", "--print")] = False
    copy: Annotated[
        str | None, option(_BUNDLED, "Copy it to a new .toml file.", metavar="FILE")
    ] = None

    @property
    def is_asked(self) -> bool:
        return self != BundledOptions()

    def hand_over(
        self,
        catalogue: Catalogue,
        name: str | None,
        output: SaveAndPlotOptions,
        print_list: Callable[[OutputOptions], None],
        *,
        has_other_options: bool,
    ) -> None:
        """With none of these options and no name, it lists the files."""
        has_files = {output.out, output.plot, output.report_file} != {None}
        if has_other_options or has_files:
            raise self._conflict(catalogue)
        if not self.printing and self.copy is None:
            print_list(output)
            return
        files = catalogue.files()
        if name is None:
            raise InputError(f"name a bundled {catalogue.noun}: {', '.join(files)}")
        content = choose(f"bundled {catalogue.noun}", name, files).read_bytes()
        if self.copy is not None:
            target = checked_target("--copy", self.copy, ".toml")
            check_target(target, partial(_lost_by_copy, catalogue), overwrite=output.overwrite)
            write_whole(target, content)
            say(f"Wrote {target}")
        if self.printing:
            sys.stdout.buffer.write(content)

    def _conflict(self, catalogue: Catalogue) -> InputError:
        if self.is_asked:
            return InputError(
                f"--list, --print and --copy give bundled {catalogue.noun}s unchanged; "
                "leave out the other options"
            )
        names = ", ".join(catalogue.files())
        return InputError(f"name the {catalogue.noun}: a .toml file, or one of {names}")


def _lost_by_copy(catalogue: Catalogue, path: Path) -> str | None:
    """A copy is made to be edited, so only one that is still unchanged may go."""
    is_small = path.stat().st_size <= MAX_BYTES
    if is_small and path.read_bytes() in (own.read_bytes() for own in catalogue.files().values()):
        return None
    return f"a file that is no unchanged copy of a bundled {catalogue.noun}"

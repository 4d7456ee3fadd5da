"""Checks the README and the pages under docs/: their examples, their links and the API reference.

The examples run in a folder for each page.

- A block right after a line such as "`deck.toml`:" is saved under that name.
- In a `console` block, each `$ ` line runs and must print what follows it.
- A `python` block runs, as a doctest if it has `>>>`.
- Any other block is only shown. Use `sh` for commands that a test cannot run.

In the output shown, `...` stands for any text.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import everyhand
from everyhand import balatro, holdem
from tests.conftest import TERMINAL_SETTINGS, TIMEOUT

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(?:`([\w./-]+\.\w+)`:\n\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_commands(block, place):
    inherited = {key: text for key, text in os.environ.items() if key not in TERMINAL_SETTINGS}
    program = f'everyhand() {{ {shlex.quote(sys.executable)} -m everyhand "$@"; }}'
    assert block.startswith("$ "), f"{place}: a console block starts with a command"
    for command, shown in COMMAND.findall(block):
        result = subprocess.run(
            ["sh", "-c", f"{program}\n{command}"],
            env=inherited | {"COLUMNS": "80", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=TIMEOUT,
        )
        pattern = ".*".join(map(re.escape, shown.strip().split("...")))
        if not re.fullmatch(pattern, result.stdout.strip(), re.DOTALL):
            assert result.stdout == shown, f"{place}: {command}"
        assert bool(result.returncode) == ("error: " in shown), f"{place}: {command}"


def check_python(block, place, names):
    if ">>> " not in block:
        exec(compile(block, place, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, place, place, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(test.globs)


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are written for a POSIX shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for match in BLOCK.finditer(text):
        file, language, block = match.groups()
        line = text.count("\n", 0, match.start()) + 1
        place = f"{page.name}, line {line}"
        assert language, f"{place}: name the block's language, which says whether it runs"
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(block, encoding="utf-8")
        elif language == "console":
            check_commands(block, place)
        elif language == "python":
            check_python(block, place, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in LINK.findall(prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to the missing {path}"
        if anchor:
            assert anchor in anchors(target), f"{page.name} links to the missing {path}#{anchor}"


def test_readme_links_to_every_page():
    readme, *manual = PAGES
    assert set(manual) <= {ROOT / path for path, _ in LINK.findall(prose(readme))}


@pytest.mark.parametrize("module", [everyhand, balatro, holdem], ids=lambda module: module.__name__)
def test_api_page_has_every_public_name(module):
    spans = re.findall(r"`([^`]+)`", prose(ROOT / "docs" / "api.md"))
    # Only a span's leading name counts, so that an argument cannot stand in for a function.
    named = {re.sub(r"^(everyhand\.|balatro\.|holdem\.)+|\(.*", "", span) for span in spans}
    assert not set(module.__all__) - named

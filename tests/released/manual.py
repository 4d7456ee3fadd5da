"""Finds which names, calls and flags the manual shows, since only those are promised."""

import re
from functools import cached_property
from pathlib import Path

CODE = re.compile(r"^```\w*\n(.*?)^```$|`([^`\n]+)`", re.MULTILINE | re.DOTALL)
QUOTED = re.compile(r'"[^"\n]*"')
BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}"


class Manual:
    """Only the code in a page counts: its spans and its blocks."""

    def __init__(self, root: Path):
        paths = [root / "README.md", *sorted(root.glob("docs/*.md"))]
        # That page is about the code's insides.
        texts = [path.read_text(encoding="utf-8") for path in paths if path.stem != "contributing"]
        self.pages = ["\n".join(map("".join, CODE.findall(text))) for text in texts]

    @cached_property
    def code(self):
        return "\n".join(self.pages)

    def has_word(self, word):
        return _has_word(self.code, word)

    def has_flag(self, flag):
        """A switch's opposite comes with it."""
        name = flag.lstrip("-").removeprefix("no-")
        return re.search(rf"(?<![\w-])--?(no-)?{name}(?![\w-])", self.code) is not None

    def has_keyword(self, name):
        """A command's options are also its function's keywords."""
        is_given = re.search(rf"(?<![\w-]){name}=", self.code) is not None
        return is_given or self.has_flag(name.replace("_", "-"))

    def has_attribute(self, owner, name):
        """After a dot, or on its own, in a page that names the class."""
        pattern = re.compile(rf"\.{name}\b|^{name}(\(|$)", re.MULTILINE)
        return any(_has_word(page, owner) and pattern.search(page) for page in self.pages)

    def calls(self, name):
        """The arguments of each call that is shown, such as `["deck", "draw=8"]`."""
        code = QUOTED.sub('""', self.code)
        found = re.findall(rf"\b{name}\(((?:[^()]|\([^()]*\))*)\)", code)
        flattened = (re.sub(BRACKETED, "()", arguments) for arguments in found)
        return [[part.strip() for part in call.split(",") if part.strip()] for call in flattened]


def _has_word(text, word):
    return re.search(rf"\b{re.escape(word)}\b", text) is not None

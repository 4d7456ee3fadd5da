"""A report as one Markdown file."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from everyhand._tables.report.blocks import Block, Code, Facts, Paragraph, Plot, Report
from everyhand._tables.text import markdown_text
from everyhand._tables.view import View

# What starts a heading, a quote, a list or a rule at the start of a line.
_LINE_START = re.compile(r"^(?=[>+=-])|^(\d+)(?=[.)](?: |$))")
# What some readers make into a link, mathematics or the end of a heading.
_EXTENSIONS = re.compile(r":(?=//)|(?<=www)\.|[$#@]", re.IGNORECASE)


def as_markdown(report: Report) -> str:
    parts = [f"# {_text(report.title)}", _line(report.byline), _line(report.answer)]
    if report.figures:
        names, values = zip(*report.figures, strict=True)
        parts.append(_table(names, [values], left=()))
    for section in report.sections:
        parts.append(f"## {_text(section.heading)}")
        parts += (part for block in section.blocks for part in _block(block))
    # At the end, so that the file still reads well as plain text.
    for block in (block for section in report.sections for block in section.blocks):
        if isinstance(block, Plot):
            data = b64encode(block.picture.to_bytes("png")).decode()
            parts.append(f"[chart]: data:image/png;base64,{data}")
    return "\n\n".join(parts) + "\n\n"


def _text(text: str) -> str:
    return _EXTENSIONS.sub(r"\\\g<0>", markdown_text(text))


def _line(text: str) -> str:
    return _LINE_START.sub(r"\1\\", _text(text))


def _block(block: Block) -> Iterator[str]:
    if isinstance(block, Facts | View) and block.title:
        yield f"### {_text(block.title)}"
    match block:
        case Paragraph():
            yield _line(block.text)
        case Code():
            yield _code(block.text)
        case Facts(is_code=True):
            yield _code("\n".join(f"{name}: {value}" for name, value in block.pairs))
        case Facts():
            yield "\n".join(f"- {_line(name)}: {_text(value)}" for name, value in block.pairs)
        case Plot():
            yield "![Chart of the results][chart]"
        case View():
            if block.headers:
                yield _table(block.headers, block.rows, block.left)
            yield from map(_line, block.remarks)


def _code(text: str) -> str:
    # A reader that knows no fences would take this for HTML.
    if re.search(r"<[A-Za-z/!?]", text):
        return f"<pre>{escape(text, quote=False)}</pre>"
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text}\n{fence}"


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]], left: Iterable[int]) -> str:
    """Padded, so that it is a table in plain text too."""
    head, *body = ([_text(cell) for cell in cells] for cells in (headers, *rows))
    widths = [max(3, *map(len, column)) for column in zip(head, *body, strict=True)]
    words = set(left)

    def line(cells: Sequence[str]) -> str:
        padded = (f"{c:{'<' if at in words else '>'}{widths[at]}}" for at, c in enumerate(cells))
        return f"| {' | '.join(padded)} |"

    rule = ["-" * size if at in words else "-" * (size - 1) + ":" for at, size in enumerate(widths)]
    return "\n".join(map(line, [head, rule, *body]))

"""A report as one HTML page, with no script and nothing to fetch."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from everyhand._tables.report.blocks import Block, Code, Facts, Paragraph, Plot, Report, Section
from everyhand._tables.view import View

# In letters. A wider table is set in smaller type, and past that is split so that paper holds it.
_USUAL_WIDTH, _WIDEST = 84, 116
# A cell that is longer may wrap.
_LONG_CELL = 24
# A table with more rows may run over a page.
_SHORT_TABLE = 20
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def as_html(report: Report) -> str:
    style = Path(__file__).with_name("style.css").read_text("utf-8")
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        _tag("title", report.title),
        f"<style>\n{style}</style>",
        "</head>",
        "<body>",
        "<header>",
        _tag("h1", report.title),
        _tag("p", report.byline, "byline"),
        _tag("p", report.answer, "answer"),
        _pairs(report.figures, "figures") if report.figures else "",
        "</header>",
        *map(_section, report.sections),
        "</body>",
        "</html>",
    ]
    return "\n".join(filter(None, lines)) + "\n"


def _tag(name: str, text: str, style: str = "") -> str:
    return _around(name, escape(text, quote=False), style)


def _around(name: str, html: str, style: str = "") -> str:
    return f'<{name} class="{style}">{html}</{name}>' if style else f"<{name}>{html}</{name}>"


def _section(section: Section) -> str:
    parts = (part for block in section.blocks for part in _block(block))
    return "\n".join(["<section>", _tag("h2", section.heading), *parts, "</section>"])


def _block(block: Block) -> Iterator[str]:
    match block:
        case Paragraph():
            yield _tag("p", block.text)
        case Code():
            yield _tag("pre", block.text)
        case Facts():
            if block.title:
                yield _tag("h3", block.title)
            yield _pairs(block.pairs, "facts code" if block.is_code else "facts")
        case Plot():
            yield _around("figure", _inline(block.picture.to_bytes("svg").decode()))
        case View():
            if block.title:
                yield _tag("h3", block.title)
            yield from (_table(block, columns) for columns in block.panels(_WIDEST))
            yield from (_tag("p", remark, "remark") for remark in block.remarks)


def _pairs(pairs: Iterable[tuple[str, str]], style: str) -> str:
    items = (_around("div", _tag("dt", name) + _tag("dd", value)) for name, value in pairs)
    return _around("dl", "\n".join(items), style)


def _table(view: View, columns: Sequence[int]) -> str:
    widths = view.widths()

    def cells(name: str, texts: Sequence[str]) -> str:
        return "".join(_tag(name, texts[at], _column_style(view, at, widths[at])) for at in columns)

    has_bars = any(view.bars) and columns[-1] == len(widths) - 1
    head = cells("th", view.headers) + (_around("th", "", "bar") if has_bars else "")
    bars = _bars(view.bars) if has_bars else [""] * len(view.rows)
    rows = (
        _around("tr", cells("td", texts) + bars[at], "faint" if at in view.faint else "")
        for at, texts in enumerate(view.rows)
    )
    table = f"<table><thead><tr>{head}</tr></thead><tbody>\n" + "\n".join(rows) + "</tbody></table>"
    styles = ["table"]
    if len(view.line(view.headers, columns, widths)) > _USUAL_WIDTH or len(columns) > 9:
        styles.append("wide")
    if len(view.rows) <= _SHORT_TABLE:
        styles.append("short")
    return _around("div", table, " ".join(styles))


def _column_style(view: View, column: int, width: int) -> str:
    if column not in view.left:
        return ""
    return "words long" if width > _LONG_CELL else "words"


def _bars(values: Sequence[float]) -> list[str]:
    """A cell for each value, with a bar from a shared zero."""
    low, high = min(0, *values), max(0, *values)
    cells = []
    for value in values:
        start, width = (min(value, 0) - low) / (high - low), abs(value) / (high - low)
        side = "below" if value < 0 else "above"
        bar = f'<span class="{side}" style="margin-left:{start:.1%};width:{width:.1%}"></span>'
        cells.append(_around("td", bar, "bar"))
    return cells


def _inline(svg: str) -> str:
    """Without the addresses that only a file of its own needs, and with ids that never vary."""
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<metadata>.*?</metadata>|<!--.*?-->", "", svg, flags=re.DOTALL)
    opening, _, rest = svg.partition(">")
    box = re.findall(r'viewBox="[^"]*"', opening)[0]
    numbers: dict[str, int] = {}
    rest = re.sub(
        r'(?:(?<=id=")|(?<=#))(?:[mph]|C\w+_|image)[0-9a-f]{10}\b',
        lambda found: f"part{numbers.setdefault(found[0], len(numbers))}",
        rest,
    )
    return f'<svg {box} role="img" aria-label="Chart of the results">{rest}'

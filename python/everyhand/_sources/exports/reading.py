"""What the readers of exports share."""

import re
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from everyhand._base.errors import InputError, quoted
from everyhand._sources.names import tidied
from everyhand._sources.text import Locate
from everyhand._sources.trading.entries import ListEntry


def has_line(text: str, pattern: str) -> bool:
    """Whether some line starts with the pattern. `$` allows spaces at the line's end."""
    spaced = pattern.replace("$", r"[^\S\n]*+$")
    return re.search(rf"^[^\S\n]*+(?:{spaced})", text, re.MULTILINE | re.IGNORECASE) is not None


def refuse(at: Locate, line: int, message: str) -> NoReturn:
    with at(line):
        raise InputError(message)


class Element(NamedTuple):
    line: int
    tag: str
    attributes: dict[str, str]


def is_xml_with(text: str, tag: str) -> bool:
    return text.lstrip().startswith("<") and re.search(rf"<{tag}[\s>/]", text) is not None


def xml_elements(text: str, at: Locate) -> list[Element]:
    """In the order in which they start. Refuses a doctype, and so any entity of the file's own."""
    document = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(document))
    parser = expat.ParserCreate()
    elements: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        elements.append(Element(skipped + parser.CurrentLineNumber, tag, attributes))

    def refuse_doctype(*_: object) -> None:
        message = "a deck's XML may have no doctype or entities; delete the <!DOCTYPE ...>"
        refuse(at, skipped + parser.CurrentLineNumber, message)

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse_doctype
    try:
        parser.Parse(document.encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        refuse(at, skipped + error.lineno, f"the XML is damaged ({cause}); export the deck again")
    return elements


def xml_entry(element: Element, at: Locate, *, count: str, name: str, section: str) -> ListEntry:
    """`count` and `name` are the attributes that hold them."""
    copies, title = (tidied(element.attributes.get(key, "")) for key in (count, name))
    if not title:
        refuse(at, element.line, f"the card has no {name}; export the deck again, or as text")
    if not re.fullmatch("[0-9]{1,18}", copies):
        refuse(at, element.line, f"the {count} {quoted(copies)} is unclear; write a whole number")
    return ListEntry(element.line, title, int(copies), title, section=section)

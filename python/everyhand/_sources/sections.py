"""The parts of a trading-card deck, of which only the main one is drawn."""

import re

from everyhand._base.values import plain_name

MAIN = "main"
# A blank line ends these, as they hold a card or two.
BRIEF = ("About", "Commander", "Companion")

_SECTIONS = {
    **dict.fromkeys(("deck", "main", "maindeck", "mainboard", "md", "decklist"), MAIN),
    **dict.fromkeys(("sideboard", "side", "sidedeck", "sb"), "Sideboard"),
    **dict.fromkeys(("maybeboard", "maybe", "considering"), "Maybeboard"),
    **dict.fromkeys(("commander", "commanders", "cmdr"), "Commander"),
    **dict.fromkeys(("companion", "companions"), "Companion"),
    **dict.fromkeys(("extra", "extradeck"), "Extra"),
    **{word: word.title() for word in ("about", "tokens", "stickers", "attractions")},
}
_TYPES = re.compile(
    r"(?:creature|land|instant|spell|otherspell|artifact|enchantment|planeswalker|battle|monster"
    r"|trap|trainer|pok[eé]mon|energy)s?|sorcery|sorceries"
)
_HEADING = re.compile(
    r"[/#!\[*= -]*+([^\W\d][^\d:(\]*=]{0,40}+)[]*=:( -]*+(?:\d+(?: cards)?\)?:?)?"
)


def section_named(word: str) -> str | None:
    return _SECTIONS.get(plain_name(word))


def section_under(heading: str) -> str | None:
    """The section that a line such as `SIDEBOARD:` or `// Main (60)` starts."""
    match = _HEADING.fullmatch(heading)
    return match and section_named(match[1])


def is_type_heading(heading: str) -> bool:
    """Whether a line such as `Creatures (24)` starts a group within a section."""
    match = _HEADING.fullmatch(heading)
    return bool(match and _TYPES.fullmatch(plain_name(match[1])))

"""The parts of a trading-card deck, of which only the main one is drawn."""

import re

from everyhand._base.values import plain_name
from everyhand._sources.names import is_typo

MAIN, SIDEBOARD, MAYBEBOARD, EXTRA = "main", "Sideboard", "Maybeboard", "Extra"
ABOUT, COMMANDER, COMPANION, TOKENS = "About", "Commander", "Companion", "Tokens"
# Other games draw their leaders, so `trading.leaders` decides where this is a section.
LEADER = "Leader"
# Archidekt marks a category that is outside the deck so.
NO_DECK = "{noDeck}"
# A blank line ends these, as they hold a card or two.
SHORT_SECTIONS = (ABOUT, COMMANDER, COMPANION)
# These may have headings of their own.
BOARDS = (SIDEBOARD, MAYBEBOARD, EXTRA)

# Arena writes its headings in the player's language.
_SPELLINGS = {
    MAIN: "deck main maindeck mainboard md decklist deckcards mazo mazzo колода デッキ",
    SIDEBOARD: "sideboard side sidedeck sb wishboard "
    "réserve reserva banquillo сайдборд サイドボード",
    MAYBEBOARD: "maybeboard maybe considering",
    COMMANDER: "commander commanders cmdr commandant comandante kommandeur командир 統率者",
    COMPANION: "companion companions compagnon compañero companheiro gefährte 相棒",
    EXTRA: "extra extradeck eggdeck materialdeck arenacards",
    ABOUT: "about",
    TOKENS: "tokens",
    "Stickers": "stickers",
    "Attractions": "attractions",
}
_SECTIONS = {word: section for section, words in _SPELLINGS.items() for word in words.split()}
# The patterns are compiled when first used, since many lists need only the names above.
# Eternal's sideboard. Without the dashes it is a common name for a card.
_MARKET = "(?i)-{3,} ?market ?-{3,}"
# No card has one of these names, so it is a heading even with a count before it.
_UNMISTAKABLE = (
    r"(?i)(?:[/#]+ ?)?(?:[0-9]{1,3} )?((?:side|maybe|main) ?board|(?:main|side|extra) ?deck)"
    r"(?: cards| monsters)?[:( -]*+(?:[0-9]+\)?:?)?"
)
_COUNTED_COMMENT = r"(?i)[/#]+ ?[0-9]{1,3} (commanders?|companion)"
_HINTS = {"sideboard": SIDEBOARD, "maybeboard": MAYBEBOARD, "cuts": MAYBEBOARD}
_TYPE = (
    r"(?:other|non|noncreature)?(?:creature|land|instant|spell|artifact|enchantment|planeswalker"
    r"|battle|monster|trap|trainer|pok[eé]mon|energy|sorc|sorcery|sorceries)(?:s|cards)?"
)
_HEADING = r"[/#!\[*= -]*+([^\W\d][^\d:(\]*=]{0,40}+)[]*=:( -]*+(?:\d+(?: cards)?\)?:?)?"


def section_named(word: str) -> str | None:
    return _SECTIONS.get(plain_name(word))


def section_under(heading: str) -> str | None:
    """The section that a line such as `SIDEBOARD:` or `// Main (60)` starts."""
    if re.fullmatch(_MARKET, heading):
        return SIDEBOARD
    match = (
        re.fullmatch(_UNMISTAKABLE, heading)
        or re.fullmatch(_COUNTED_COMMENT, heading)
        or re.fullmatch(_HEADING, heading)
    )
    return match and section_named(match[1])


def is_leader_heading(heading: str) -> bool:
    return (
        re.fullmatch(r"(?i)(?:[/#]+ ?(?:1 )?)?leader(?: card)?[:( ]*+(?:1\)?:?)?", heading)
        is not None
    )


def board_hinted_by(heading: str) -> str | None:
    """The board that `// Sideboard for Friday` or `Sidebaord:` may start. It may be a remark."""
    for word in re.findall(r"[a-z]+", heading[:100].lower()):
        for hint, board in _HINTS.items():
            if word == hint or (hint.endswith("board") and is_typo(word, hint)):
                return board
    return None


def section_of_category(category: str) -> str | None:
    """Where a card's first Archidekt category puts it, if that is outside the deck."""
    section = section_named(re.sub(r"\{\w*\}", "", category))
    if section in (SIDEBOARD, MAYBEBOARD, COMMANDER, COMPANION):
        return section
    return NO_DECK if NO_DECK.lower() in category.lower() else None


def is_type_heading(heading: str) -> bool:
    """Whether a line such as `Creatures (24)` or `Spells and Traps` starts a group."""
    match = re.fullmatch(_HEADING, heading)
    if not match:
        return False
    types = re.split(r" and |[&/+]", match[1].lower().rstrip(". "))
    return all(re.fullmatch(_TYPE, plain_name(word)) for word in types)

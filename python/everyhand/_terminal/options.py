"""The options that several commands share."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, dataclass_transform, get_args

import typer

from everyhand._base.errors import InputError, quoted
from everyhand._base.notes import NoteKind, kind_of
from everyhand._base.values import check_no_thousands_dot
from everyhand._base.work import DEFAULT_MEMORY
from everyhand._terminal.screen import say

if TYPE_CHECKING:
    from everyhand._cards.deck import Deck, DeckSource

DECK = "Deck"
COPIES = "How many to run"
RULES = "Rules"
OUTPUT = "Output"
WORK = "Work"

_Group = TypeVar("_Group")


@dataclass_transform()
def option_group(group: type[_Group]) -> type[_Group]:
    """A dataclass that is quick to build, since every command builds many as it starts."""
    # Without a docstring, `dataclass` would write one from the long annotations.
    group.__doc__ = group.__doc__ or group.__name__
    return dataclass(group, repr=False)


def option(panel: str | None, help: str, *names: str, metavar: str = "") -> Any:
    """Without a `metavar` it is a switch, for which Typer would otherwise show `<bool>`."""
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False
    )


def chips_option(panel: str | None, help: str, metavar: str) -> Any:
    info = option(panel, help, metavar=metavar)
    info.parser = _chips
    return info


def budget_option(default: float) -> Any:
    help = f"Estimate past about N core-seconds of work (default {default})."
    return option(WORK, help, metavar="N")


Hand = Annotated[
    list[str] | None,
    option(None, "Your cards (default: a save's, or before the deal).", metavar="CARDS"),
]
Deal = Annotated[
    list[str] | None,
    option(
        None, "In place of --draw, several parts: 'mine=Ah Kh,yours=2,board=5'.", metavar="PARTS"
    ),
]
Given = Annotated[
    str | None, option(None, "Count only the draws for which this holds.", metavar="QUESTION")
]
Define = Annotated[
    list[str] | None,
    option(None, "Name a value, group or question; repeatable.", metavar="NAME=TEXT"),
]
Categories = Annotated[
    list[str] | None,
    option(None, "Your own categories, strongest first; repeatable.", metavar="NAME=QUESTION"),
]
Watch = Annotated[bool, option(None, "Answer again whenever the game saves.", "--watch")]
Force = Annotated[bool, option(WORK, "Allow work that is refused as too long.", "--force")]
Seed = Annotated[int, option(WORK, "Repeats the random choices (default 0).", metavar="N")]
Threads = Annotated[int | None, option(WORK, "Default: all usable cores.", metavar="N")]


@option_group
class _DeckName:
    deck: Annotated[
        str,
        option(
            DECK,
            "standard (default), checkered, abandoned, erratic, short, piquet, euchre, pinochle; "
            "a Balatro deck such as red or plasma; last-save; a file; or a list of cards.",
            "--deck",
            metavar="DECK",
        ),
    ] = "standard"


@option_group
class DeckEdits:
    """The deck and rule options, for a command whose argument names the deck."""

    ranks: Annotated[
        str | None, option(DECK, "Lowest first: 7-A, 1-15 or 1-7,Knave,King.", metavar="LIST")
    ] = None
    suits: Annotated[
        str | None, option(DECK, "How many, up to 16, or names: Cups,Coins.", metavar="LIST")
    ] = None
    sheet: Annotated[str | None, option(DECK, "Picks a workbook's sheet.", metavar="NAME")] = None
    deck_seed: Annotated[
        int | None, option(DECK, "Picks the erratic deck (default 0).", metavar="N")
    ] = None
    debuffs: Annotated[
        bool | None, option(DECK, "Keep a boss's debuffs on a save's cards and jokers.")
    ] = None
    copies: Annotated[int | None, option(DECK, "A shoe of N such decks.", metavar="N")] = None
    remove: Annotated[
        list[str] | None, option(DECK, "Take out one copy for each mention.", metavar="CARDS")
    ] = None
    add: Annotated[
        list[str] | None, option(DECK, "Put in cards: 'As*2 Kh:wild stone joker'.", metavar="CARDS")
    ] = None
    card_data: Annotated[
        str | None,
        option(DECK, "Gives named cards their types and costs: JSON or a sheet.", metavar="FILE"),
    ] = None
    rules: Annotated[
        str | None, option(RULES, "balatro (default), poker or short-deck.", metavar="NAME")
    ] = None
    four_fingers: Annotated[
        bool | None, option(RULES, "Flushes and straights need four cards.")
    ] = None
    shortcut: Annotated[bool | None, option(RULES, "A straight may skip single ranks.")] = None
    smeared: Annotated[bool | None, option(RULES, "Suits of one colour are one suit.")] = None
    low_ace: Annotated[
        bool | None, option(RULES, "The top rank may start a straight (default for an ace).")
    ] = None
    order: Annotated[
        list[str] | None, option(RULES, "Rank these categories first; or rarity.", metavar="A,B")
    ] = None

    def keywords(self) -> dict[str, Any]:
        """The options as the public functions take them."""
        keywords = {field.name: getattr(self, field.name) for field in fields(DeckEdits)}
        return keywords | {"order": ",".join(self.order) if self.order else None}

    def applied_to(self, source: "DeckSource", *, says_how_read: bool = False) -> "Deck":
        """The deck with these options. Passes on the notes that bear on an answer."""
        # Imported here, since hold'em's commands load no deck.
        from everyhand._sources.keywords import load_deck

        deck = load_deck(source, self.keywords(), DeckEdits)
        for note in deck.notes:
            if says_how_read or kind_of(note) != NoteKind.READING:
                say(note)
        return deck


@option_group
class DeckOptions(DeckEdits, _DeckName):
    def load(self) -> "Deck":
        return self.applied_to(self.deck)


@option_group
class DrawOptions:
    draw: Annotated[
        str | None,
        option(None, "Cards drawn: 8, 5-13 or 5,7,8 (default 5, or the deck's own).", metavar="N"),
    ] = None
    hold: Annotated[
        list[str] | None,
        option(None, "Cards taken from the deck and added to every draw.", metavar="CARDS"),
    ] = None
    deal: Deal = None
    given: Given = None
    define: Define = None


@option_group
class VaryOptions:
    vary: Annotated[
        list[str] | None,
        option(COPIES, "Answer for each number of a card or tag: land=20-28.", metavar="NAME=3-9"),
    ] = None
    fill: Annotated[
        str | None,
        option(COPIES, "The card that keeps the deck's size (default: blanks).", metavar="NAME"),
    ] = None
    target: Annotated[
        str | None, option(COPIES, "Name the fewest that reach this: 90%.", metavar="CHANCE")
    ] = None

    def keywords(self) -> dict[str, Any]:
        """`vary` is a list only so that a second one is refused, and not silently preferred."""
        if self.vary and self.vary[1:]:
            raise InputError("--vary takes one card or tag; keep one, or run a sweep")
        vary = self.vary[0] if self.vary else None
        return {"vary": vary, "fill": self.fill, "target": self.target}


@option_group
class MethodOptions:
    method: Annotated[
        str, option(WORK, "auto (default), grouped or enumerate.", metavar="NAME")
    ] = "auto"
    verify: Annotated[
        bool, option(WORK, "Run both methods, and fail if they differ.", "--verify")
    ] = False
    force: Force = False
    estimate: Annotated[
        bool, option(WORK, "Use random deals if the exact work is too large.", "--estimate")
    ] = False


@option_group
class WorkOptions:
    threads: Threads = None
    max_memory: Annotated[
        str, option(WORK, f"Stop rather than use more (default {DEFAULT_MEMORY}).", metavar="SIZE")
    ] = DEFAULT_MEMORY


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of each dataclass parameter, and hands the command the dataclass."""
    own = inspect.signature(command).parameters
    groups = {name: own[name].annotation for name in own if is_dataclass(own[name].annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def grouped(**values: object) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values[field] for field in members[name]})
        command(**{name: values[name] for name in own})

    flat = [p for name in own for p in (members[name].values() if name in groups else [own[name]])]
    # Two groups may share an option.
    parameters = list({p.name: p.replace(kind=p.KEYWORD_ONLY) for p in flat}.values())
    for parameter in parameters:
        kind, info = get_args(parameter.annotation)
        if kind in (int, int | None):
            info.parser = _integer
        elif kind in (float, float | None) and info.parser is None:
            info.parser = _number
    grouped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    grouped.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return grouped


def _integer(text: str) -> int:
    """Also `10,000` and `1e6`. Typer's own message does not name the value."""
    if power := re.fullmatch(r"(\d+)[eE](\d\d?)", text := _without_commas(text)):
        text = power[1] + "0" * int(power[2])
    try:
        return int(text)
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a whole number") from None


def _number(text: str) -> float:
    try:
        return float(_without_commas(text))
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a number") from None


def _chips(text: str) -> float:
    try:
        check_no_thousands_dot(text)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    return _number(text)


def _without_commas(text: object) -> str:
    has_thousands = re.fullmatch(r"\d{1,3}(,\d{3})+", str(text))
    return str(text).replace(",", "") if has_thousands else str(text)

"""The cards that can come next, grouped by what they make."""

from collections.abc import Iterator

from everyhand._base.wording import counted
from everyhand._cards.category import category_named, title
from everyhand._tables.view import View
from everyhand.holdem._commands.outs.rows import OutsRow
from everyhand.holdem._naming import CATEGORIES

# As many as fit 80 columns beside the longest labels.
_CARDS_PER_LINE = 10
# What a card does against opponents, in the order shown.
_WINS, _OFF_TARGET, _TIES, _FALLS_SHORT, _KEEPS, _LOSES = _EFFECTS = (
    "Out: takes the lead",
    "Leads, off target",
    "Ties",
    "Improves, still behind",
    "Improves, still ahead",
    "Falls behind",
)


def card_view(heading: str, cards: list[OutsRow]) -> View:
    first = cards[0]
    groups: dict[tuple[str, str], list[str]] = {}
    for row in sorted(cards, key=lambda row: -category_named(row.makes)):
        if effect := _effect(row):
            groups.setdefault((effect, title(row.makes or "")), []).append(row.card or "")
    lines = []
    for effect, makes in sorted(groups, key=lambda key: _EFFECTS.index(key[0])):
        group = groups[effect, makes]
        for start in range(0, len(group), _CARDS_PER_LINE):
            labels = ["", "", ""] if start else [effect, makes, str(len(group))]
            lines.append([*labels, " ".join(group[start : start + _CARDS_PER_LINE])])
    remarks = list(_remarks(cards))
    lines = lines or [["Out", "-", "0", "none"]]
    if first.against:
        return View(
            heading, ["The next card", "Makes", "Count", "Cards"], lines, remarks, left=(0, 1, 3)
        )
    return View(
        heading, ["Makes", "Outs", "Cards"], [line[1:] for line in lines], remarks, left=(0, 2)
    )


def _effect(row: OutsRow) -> str | None:
    """None for a card that changes nothing for the player."""
    if row.out:
        return _WINS
    if row.result == row.standing != "tied":
        improved = {"behind": _FALLS_SHORT, "ahead": _KEEPS}.get(row.result or "")
        return improved if row.improves else None
    if row.result == "tied":
        return _TIES if row.improves or row.standing != "tied" else None
    return _OFF_TARGET if row.result == "ahead" else _LOSES


def _remarks(cards: list[OutsRow]) -> Iterator[str]:
    first = cards[0]
    category = category_named(first.category)
    if targets := first.target.split():
        is_met = all(category_named(target) <= category for target in targets)
        met = " The hand is already that good." if is_met else ""
        yield f"Target: {_either(targets)}.{met}"
    if first.against:
        yield from _standing(cards)
        return
    if not first.outs:
        yield f"No single card {'makes it' if targets else 'improves the hand'}."
    shared = sum(category_named(row.makes) > category and not row.improves for row in cards)
    if shared and not targets:
        yield f"Not counted: {counted(shared, 'card')} that would improve only the board."


def _either(targets: list[str]) -> str:
    """Targets, weakest first, with a run up to the royal flush as "or better"."""
    names = list(map(title, targets))
    for index, target in enumerate(targets[:-1]):
        if len(CATEGORIES[category_named(target) :]) == len(targets[index:]):
            names[index + 1 :] = ["better"]
            break
    return " or ".join(names)


def _standing(cards: list[OutsRow]) -> Iterator[str]:
    first = cards[0]
    if first.standing == "ahead":
        safe = sum(row.result == "ahead" for row in cards)
        yield f"You are ahead and need no outs: {safe} of the {len(cards)} cards keep the lead."
    elif first.outs:
        yield f"You are {first.standing} now."
    else:
        yield f"You are {first.standing} now. No single card takes the lead."
    if first.standing == "tied":
        ties = sum(row.result == "tied" for row in cards)
        yield f"{ties} of the {len(cards)} cards keep the tie."
    if any(row.ahead not in (0, 1) or row.tied not in (0, 1) for row in cards):
        yield "Against a range, ahead means ahead of more than half of it."
    if first.street == "turn" and (first.outs or first.standing == "ahead"):
        yield "A lead on the turn can still be lost on the river."

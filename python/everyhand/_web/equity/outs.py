"""The first player's outs, or before the flop what the flop may bring."""

from everyhand import holdem
from everyhand._base.work import Progress
from everyhand._cards.category import category_named, title
from everyhand._web.bodies import Fields
from everyhand._web.equity.spot import cards_in, held, players_in
from everyhand.holdem._commands.outs.spot import MOST_RANGES
from everyhand.holdem._commands.outs.table import OutsRow

_EFFECTS = ("out", "tied", "behind")


def of_first_player(fields: Fields, progress: Progress) -> object:
    own, *others = players_in(fields)
    board, dead = cards_in(fields, "board"), cards_in(fields, "dead")
    hands = list(map(held, others))
    # Against more ranges than `holdem.outs` takes, an out is a card that improves the hand.
    if board and hands.count(None) <= MOST_RANGES:
        table = holdem.outs(held(own) or own, board, against=others, dead=dead, progress=progress)
    else:
        seen = [card for hand in hands for card in hand or ()]
        table = holdem.outs(held(own) or own, board, dead=[*dead, *seen])
    events = ("event", "street", "probability", "rule_of_thumb")
    return {
        **{name: getattr(table[0], name) for name in ("name", "outs", "unseen", "standing")},
        "against_range": bool(table[0].against) and None in hands,
        "groups": _groups([row for row in table if row.card]),
        "odds": [{name: getattr(row, name) for name in events} for row in table if not row.card],
    }


def _groups(cards: list[OutsRow]) -> list[object]:
    """The cards that change how the player stands. Outs are parted by what they make."""
    groups: dict[tuple[str, str | None], list[OutsRow]] = {}
    for row in sorted(cards, key=lambda row: -category_named(row.makes)):
        if row.out:
            groups.setdefault(("out", row.makes), []).append(row)
        elif row.result and row.result != row.standing:
            groups.setdefault((row.result, None), []).append(row)
    return [
        {
            "effect": effect,
            "makes": makes and title(makes),
            "cards": [row.card for row in groups[effect, makes]],
        }
        for effect, makes in sorted(groups, key=lambda key: _EFFECTS.index(key[0]))
    ]

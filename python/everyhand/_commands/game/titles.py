"""A game's title, which must not name a pay table that the game no longer has."""

import re
from collections.abc import Sequence
from fractions import Fraction

from everyhand._base.values import plain_name
from everyhand._cards.pays import Pays
from everyhand._commands.game.catalogue import bundled_pays

# As in "Bonus Poker 8/5", "Pair Plus 40-30-6-4-1" and "Deuces Wild, full pay".
_PAY_TABLE = r"(?i),? *\b(?:[0-9]+(?:/[0-9]+)+|[0-9]+(?:-[0-9]+){2,}|full[ -]pay)\b"


def title_for(
    name: str, own: Pays, names: Sequence[str], tables: Sequence[Sequence[Fraction]]
) -> str:
    """`own` has the pays of the game's file. A copy of a bundled game may have been edited."""
    if not re.search(_PAY_TABLE, name):
        return name
    named = {plain_name(category): pay for category, pay in bundled_pays(name) or own}
    # The last category is `nothing`.
    priced = (dict(zip(map(plain_name, names[:-1]), pays, strict=False)) for pays in tables)
    return name if all(pays == named for pays in priced) else with_other_pays(name)


def with_other_pays(name: str) -> str:
    bare = re.sub(_PAY_TABLE, "", name)
    return name if bare == name else f"{bare.strip(' ,')} (pays changed)".lstrip()

"""Words a fix as the key of a sweep file that makes it."""

from everyhand._base.errors import Fix, as_flag
from everyhand._base.wording import as_json
from everyhand._cards.rules import SWITCH_DEFAULTS, option_name
from everyhand._commands.sweep.plan import VARIABLE_KEYS

_SWITCHES = ("force", "verify", "debuffs", *map(option_name, SWITCH_DEFAULTS))


def as_key(fix: Fix) -> str:
    """Options that the command takes too, such as the memory cap, stay flags."""
    if fix.option in _SWITCHES:
        return fix.with_option_as(f"{fix.option} = true")
    if (switch := fix.option.removeprefix("no-")) in _SWITCHES:
        return fix.with_option_as(f"{switch} = false")
    if fix.option not in VARIABLE_KEYS:
        return as_flag(fix)
    if fix.value is None:
        return fix.with_option_as(fix.option)
    value = fix.value if fix.value.isdigit() else as_json(fix.value.strip('"'))
    return fix.with_option_as(f"{fix.option} = {value}")

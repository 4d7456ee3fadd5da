"""A deck's default rules, as one line of a text file or one cell of a sheet."""

from dataclasses import replace

from everyhand._cards.rules import SWITCH_DEFAULTS, Rules, given, option_name, question_words

_USUAL = "balatro"


def rules_text(rules: Rules) -> str:
    """Empty if the rules set nothing."""
    values = given(rules)
    words = [("" if values[s] else "no-") + option_name(s) for s in SWITCH_DEFAULTS if s in values]
    words += [f"order={','.join(map(str, rules.order))}"] if rules.order else []
    text = " ".join([rules.rule_set or _USUAL, *words, *question_words(rules)])
    return "" if text == _USUAL else text


def read_rules(text: str) -> Rules:
    """Tables name the usual rule set whether or not the deck chose it, so it counts as unset."""
    rules = Rules(text)
    return replace(rules, rule_set=None) if rules.rule_set == _USUAL else rules

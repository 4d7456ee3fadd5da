"""What a sweep varied: its settings, their labels and order, and a number to plot them against."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from everyhand._base.values import plain_name
from everyhand._base.wording import as_json
from everyhand._cards.rules import brief_rules

# In the footer of a sweep's part: the listed values of each varied key, in the file's order.
ORDER_KEY = b"everyhand.varied_order"
FEWEST_FOR_A_LINE = 3
# By column: the key that `show` adds to what was varied, where runs differ in that column.
RUN_KEYS = {
    "deck": "on",
    "held": "holding",
    "rules": "under",
    "questions": "asking",
    "cards": "deck-version",
}

_SEED = plain_name("deck-seed")
# The `draw` column says as much.
_SIZES = (plain_name("draw"), plain_name("hand-size"))
# Their values speak for themselves.
_UNSAID = (
    *("deck", "name", "define", "question", "questions", "category", "categories", "rules"),
    *("script", "pay", "strategy", "vary"),
)
_NUMBER = re.compile(r"((?:(?<==)-)?\b[0-9]{1,15}\b)")


def values_of(varied: str | None) -> dict[str, Any]:
    """The keys are spelt one way, since reruns may respell them."""
    try:
        items = dict(json.loads(varied or "{}")).items()
        return dict(sorted((key.lower().replace("_", "-"), value) for key, value in items))
    except (TypeError, ValueError, AttributeError):
        return {"varied": varied}


def setting_of(varied: str | None, *, with_seed: bool = False) -> str:
    """The `varied` column without the draw size and the seed. Jobs that share it are pooled."""
    dropped = _SIZES if with_seed else (*_SIZES, _SEED)
    kept = {k: v for k, v in values_of(varied).items() if plain_name(k) not in dropped}
    return as_json(kept)


class SweepOrder:
    """Sorts jobs as their sweep lists them. Numbers go up, and what it does not list comes last."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, int]] = {}

    @classmethod
    def as_met(cls, cells: Iterable[str | None]) -> "SweepOrder":
        order = cls()
        order.meet(cells)
        return order

    def meet(self, cells: Iterable[str | None]) -> None:
        """Learns from a `varied` column whose rows are in order."""
        for varied in dict.fromkeys(cells):
            self.learn({key: [value] for key, value in values_of(varied).items()})

    def __bool__(self) -> bool:
        return bool(self._places)

    def learn(self, listed: Mapping[str, Iterable[Any]]) -> None:
        for key, values in listed.items():
            places = self._places.setdefault(plain_name(key), {})
            for value in values:
                if type(value) is not int:
                    places.setdefault(json.dumps(value), len(places))

    def key(self, varied: str | None) -> list[Any]:
        return [self._place(key, value) for key, value in values_of(varied).items()]

    def _place(self, key: str, value: Any) -> tuple[Any, ...]:
        places, text = self._places.get(plain_name(key), {}), json.dumps(value)
        parts = [int(part) if at % 2 else part for at, part in enumerate(_NUMBER.split(text))]
        return key, places.get(text, len(places)), parts


def labels(settings: Iterable[str], without: str = "") -> dict[str, str]:
    """Each setting in words, leaving out the key `without` and those on which all agree."""
    values = {setting: values_of(setting) for setting in settings}
    keys = [key for key in _differing(list(values.values())) if key != without]
    return {
        setting: ", ".join(_phrase(key, own[key]) for key in keys if key in own)
        for setting, own in values.items()
    }


def _differing(values: Sequence[Mapping[str, Any]]) -> list[str]:
    keys = dict.fromkeys(key for own in values for key in own)
    return [key for key in keys if len({json.dumps(own.get(key)) for own in values}) > 1]


def _phrase(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}" if key == "smeared" else f"no {key}"
    text = brief_rules(text_of(value)) if key == "rules" else text_of(value)
    if key in _UNSAID and text:
        return text
    return f"{'seed' if plain_name(key) == _SEED else key} {text or 'nothing'}"


def text_of(value: Any) -> str:
    if isinstance(value, dict):
        if "name" in value and set(value) <= {"name", "when"}:
            return "=".join(map(str, value.values()))
        return " ".join(f"{name}={text_of(item)}" for name, item in value.items())
    return " ".join(map(text_of, value)) if isinstance(value, list) else str(value)


class NumberLine(NamedTuple):
    title: str
    # By setting: its number, and the label of whatever else was varied.
    numbers: dict[str, int]
    others: dict[str, str]


def number_line(settings: Sequence[str]) -> NumberLine | None:
    """Of the keys whose values differ in one number alone, the one with the most values."""
    values, lines = list(map(values_of, settings)), list[NumberLine]()
    for key in _differing(values):
        is_of_run = plain_name(key) == _SEED or key in RUN_KEYS.values()
        if not is_of_run and all(key in own for own in values):
            texts = _with_counts(key, [text_of(own[key]) for own in values])
            lines += _lines(key, settings, texts)
    return max(lines, key=lambda line: len(set(line.numbers.values())), default=None)


def _with_counts(key: str, texts: list[str]) -> list[str]:
    """No card and `joker` are `joker*0` and `joker*1`."""
    cards = {text.partition("*")[0] for text in texts} - {""}
    if key not in ("add", "remove") or len(cards) != 1:
        return texts
    [card] = cards
    return [text if "*" in text else f"{card}*{int(bool(text))}" for text in texts]


def _lines(key: str, settings: Sequence[str], texts: Sequence[str]) -> Iterable[NumberLine]:
    """A line for each number that differs, where the words around the numbers never do."""
    split = [_NUMBER.split(text) for text in texts]
    if len({tuple(parts[::2]) for parts in split}) > 1:
        return
    moving = [at for at in range(1, len(split[0]), 2) if len({parts[at] for parts in split}) > 1]
    for at in moving:
        numbers = {setting: int(parts[at]) for setting, parts in zip(settings, split, strict=True)}
        others = labels(settings, without=key)
        title = _phrase(key, "".join([*split[0][:at], "N", *split[0][at + 1 :]]))
        if moving[1:]:
            # Only names, as in `m=1 n=2`, can say which number is which.
            names = {i: re.search(r"(\w+)=$", split[0][i - 1]) for i in moving}
            named = {i: name[1] for i, name in names.items() if name}
            if len(named) < len(moving):
                return
            title = named.pop(at)
            for setting, parts in zip(settings, split, strict=True):
                rest = [others[setting], *(f"{name}={parts[i]}" for i, name in named.items())]
                others[setting] = ", ".join(filter(None, rest))
        if len(set(numbers.values())) >= FEWEST_FOR_A_LINE:
            yield NumberLine(re.sub(r"^([\w-]+)[ =]N$", r"\1", title), numbers, others)

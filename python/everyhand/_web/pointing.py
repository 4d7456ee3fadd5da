"""Tells the page where in a question an error lies."""

import re
from collections.abc import Callable

from everyhand._base.errors import InputError
from everyhand._base.work import Progress
from everyhand._web.protocol import Fields, reply

Answer = Callable[[Fields, Progress], object]

# A message, then a line of the question with marks under the fault.
_POINTING = re.compile(r"(.*)\n  (.*)\n  ( *)(\^+)")


def placing_errors(answer: Answer) -> Answer:
    """An error that points into a question gets a `place`: the text before, at and after it."""

    def placed(fields: Fields, progress: Progress) -> object:
        try:
            return answer(fields, progress)
        except InputError as error:
            if not (match := _POINTING.fullmatch(str(error))):
                raise
            message, line, indent, marks = match.groups()
            start, end = len(indent), len(indent) + len(marks)
            place = [line[:start], line[start:end], line[end:]]
            return reply({"error": message, "place": place}, 400)

    return placed

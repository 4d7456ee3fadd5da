"""Answers to typed questions."""

from starlette.routing import Route

from everyhand import odds
from everyhand._base.work import Progress
from everyhand._web.decks import DECK_KEYS, deck_of
from everyhand._web.jobs import MAX_MEMORY, Jobs
from everyhand._web.protocol import Fields


def routes(jobs: Jobs) -> list[Route]:
    return [jobs.route("/odds", _answered, (*DECK_KEYS, "question"))]


def _answered(fields: Fields, progress: Progress) -> object:
    question = fields.get("question", "")
    table = odds(question, deck=deck_of(fields), max_memory=MAX_MEMORY, progress=progress)
    (view, *_) = table._views()
    return {"headers": view.headers, "rows": view.rows}

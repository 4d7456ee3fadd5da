"""The requests that open a table, play at it and leave it."""

from starlette.routing import Route

from everyhand import holdem
from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose, switch
from everyhand._base.work import Progress
from everyhand._web.bodies import Fields
from everyhand._web.jobs import Jobs
from everyhand._web.table.advice import advice
from everyhand._web.table.room import Room
from everyhand._web.table.sitting import BLINDS, CHIPS, RISE_EVERY, Sitting
from everyhand._web.table.words import NAMES

_MOST_BOTS = len(NAMES) - 1


def routes(jobs: Jobs) -> list[Route]:
    room: Room[Sitting] = Room()

    def opened(fields: Fields, _progress: Progress) -> object:
        sitting = Sitting(_bots(fields.get("bots")), switch("rising", fields.get("rising", False)))
        return {**sitting.deal(0), "table": room.add(sitting)}

    def state(fields: Fields, _progress: Progress) -> object:
        return room.find(_id(fields)).state()

    def dealt(fields: Fields, _progress: Progress) -> object:
        return room.find(_id(fields)).deal(fields.get("step"))

    def acted(fields: Fields, _progress: Progress) -> object:
        action = holdem.Action(fields.get("action", ""), fields.get("to", 0))
        return room.find(_id(fields)).act(fields.get("step"), action)

    def advised(fields: Fields, progress: Progress) -> object:
        return advice(room.find(_id(fields)).view(fields.get("step")), progress)

    def left(fields: Fields, _progress: Progress) -> object:
        room.remove(_id(fields))
        return {}

    return [
        jobs.route("/table/offer", _offer, ()),
        jobs.route("/table/open", opened, ("bots", "rising")),
        jobs.route("/table/state", state, ("table",)),
        jobs.route("/table/deal", dealt, ("table", "step")),
        jobs.route("/table/act", acted, ("table", "step", "action", "to")),
        jobs.route("/table/advice", advised, ("table", "step")),
        jobs.route("/table/leave", left, ("table",)),
    ]


def _offer(_fields: Fields, _progress: Progress) -> object:
    bots = [
        {"name": name, "about": (bot.__doc__ or "").partition("\n")[0]}
        for name, bot in holdem.BOTS.items()
    ]
    return {
        "bots": bots,
        "names": NAMES,
        "chips": CHIPS,
        "blinds": BLINDS,
        "rise_every": RISE_EVERY,
    }


def _bots(names: object) -> list[str]:
    if not isinstance(names, list) or not 1 <= len(names) <= _MOST_BOTS:
        raise InputError(f"bots must be a list of 1 to {_MOST_BOTS} names, not {quoted(names)}")
    return [choose("bot", name, {known: known for known in holdem.BOTS}) for name in names]


def _id(fields: Fields) -> str:
    if not isinstance(table := fields.get("table"), str):
        raise InputError(f"table must be the id of an open table, not {quoted(table)}")
    return table

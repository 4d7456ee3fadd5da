"""The routes of the Equity view."""

from starlette.routing import Route

from everyhand._web.equity import chances, outs, ranges, spot
from everyhand._web.jobs import Jobs


def routes(jobs: Jobs) -> list[Route]:
    return [
        jobs.route("/equity/spot", spot.read, spot.KEYS),
        jobs.route("/equity/deal", spot.deal, (*spot.KEYS, "street")),
        jobs.route("/equity/range", ranges.painted, ("range", "add", "remove")),
        jobs.route("/equity/chances", chances.by_street, spot.KEYS),
        jobs.route("/equity/price", chances.pot_odds, (*spot.KEYS, "pot", "call")),
        jobs.route("/equity/outs", outs.of_first_player, spot.KEYS),
    ]

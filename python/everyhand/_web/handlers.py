"""Lists every request that the page makes. No handler needs Starlette or a thread."""

from collections.abc import Iterator, Sequence

from everyhand._web.protocol import Route, UploadRoute


def routes_by_view(*, watch: bool) -> Iterator[Sequence[Route | UploadRoute]]:
    """A view is imported only when it is reached, so the browser can give a first answer sooner."""
    from everyhand._web import counts, deck_routes

    yield [*deck_routes.routes(), *counts.routes()]

    from everyhand._web import card_data
    from everyhand._web.questions import routes as questions

    yield [*questions.routes(), *card_data.routes()]

    from everyhand._web.solve import routes as solve

    yield solve.routes()

    from everyhand._web import discards

    yield discards.routes()

    from everyhand._web.balatro import routes as balatro

    yield balatro.routes(watch=watch)

    from everyhand._web import equity

    yield equity.routes()

    # Last, since it needs numpy.
    from everyhand._web.table import routes as table

    yield table.routes()

"""`everyhand serve`."""

from typing import Annotated

from everyhand._terminal.options import option
from everyhand._web import api


def serve(
    *,
    port: Annotated[
        int | None,
        option(None, "Default: the first free one from 8052. With 0, any.", metavar="N"),
    ] = None,
    host: Annotated[
        str, option(None, "Listen here instead of on 127.0.0.1.", metavar="ADDRESS")
    ] = "127.0.0.1",
    browser: Annotated[bool, option(None, "Open the page in a browser (the default).")] = True,
    watch: Annotated[bool, option(None, "Follow Balatro's save as you play.", "--watch")] = False,
) -> None:
    """Open the web page, and serve it until Ctrl-C."""
    api.serve(port=port, host=host, browser=browser, watch=watch)

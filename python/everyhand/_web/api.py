"""Serves the web page."""

from everyhand._base.errors import InputError, quoted, require
from everyhand._base.values import switch, whole_number


def serve(
    *, port: int | None = None, host: str = "127.0.0.1", browser: bool = True, watch: bool = False
) -> None:
    """Prints the page's address, and serves it until Ctrl-C. Needs the `web` extra.

    Args:
        port: By default, the first free one from 8052. With 0, the system picks one.
        host: The address to listen on. Whoever can reach it can use the page.
        browser: Open the page in a browser.
        watch: Let the Balatro view follow the installed game's save, and open that view.
    """
    if port is not None:
        port = whole_number("port", port, 0, 65_535)
    if not isinstance(host, str) or not host.strip():
        raise InputError(f"host is an address such as 127.0.0.1, not {quoted(host)}")
    switch("browser", browser)
    switch("watch", watch)
    for module in ("pydantic", "starlette", "uvicorn"):
        require(module, "web")

    from everyhand._web.server import serve_until_interrupted

    serve_until_interrupted(host, port, browser=browser, watch=watch)

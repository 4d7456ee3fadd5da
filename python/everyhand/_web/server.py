"""Starts and stops the server."""

import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from everyhand._base.errors import Error
from everyhand._web.app import make_app
from everyhand._web.guards import Hosts
from everyhand._web.jobs import Jobs
from everyhand._web.listening import listen, page_address

# Jobs hear that they are cancelled within 50 ms. One that cannot hear is left behind.
_GRACE_SECONDS = 0.1


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would wait for the requests in progress. Hanging up cancels their jobs.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


@contextmanager
def running(app: ASGIApp, listener: socket.socket) -> Iterator[threading.Thread]:
    """Serves from a thread, which leaves the caller its signals, and a notebook its event loop."""
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    server = _Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = True
        thread.join()


def serve_until_interrupted(host: str, port: int | None, *, browser: bool) -> None:
    jobs = Jobs()
    with listen(host, port) as listener:
        hosts, address = Hosts(host, listener.getsockname()[0]), page_address(listener)
        try:
            with running(make_app(hosts, jobs), listener) as thread:
                _announce(address, hosts, browser=browser)
                while thread.is_alive():
                    # On Windows, a wait without a limit is deaf to Ctrl-C.
                    thread.join(0.1)
        finally:
            jobs.wait(_GRACE_SECONDS)
    raise Error("the server stopped by itself")


def _announce(address: str, hosts: Hosts, *, browser: bool) -> None:
    print(f"everyhand is at {address} (Ctrl-C stops it)", flush=True)
    if not hosts.is_loopback:
        print("There is no login: whoever can reach this machine can use it.", file=sys.stderr)
    if browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

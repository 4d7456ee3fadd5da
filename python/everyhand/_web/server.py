"""Opens the listening socket, and starts and stops the server."""

import errno
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from everyhand._base.errors import Error, Fix, InputError, quoted
from everyhand._base.files import reason
from everyhand._web.app import make_app
from everyhand._web.guards import Hosts
from everyhand._web.jobs import Jobs

# Jobs stop within 50 ms of being cancelled. One that cannot be cancelled is not waited for.
_GRACE_SECONDS = 0.1
USUAL_PORTS = range(8052, 8072)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would wait for the requests in progress. Disconnecting cancels their jobs.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


@contextmanager
def running(app: ASGIApp, listener: socket.socket) -> Iterator[threading.Thread]:
    """Serves from a thread, so the caller keeps its signal handlers and any event loop."""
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


def serve_until_interrupted(host: str, port: int | None, *, browser: bool, watch: bool) -> None:
    jobs = Jobs()
    with listen(host, port) as listener:
        hosts, address = Hosts(host, listener.getsockname()[0]), page_address(listener)
        try:
            with running(make_app(hosts, jobs, watch=watch), listener) as thread:
                _announce(f"{address}#/balatro" if watch else address, hosts, browser=browser)
                while thread.is_alive():
                    # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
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


def listen(host: str, port: int | None) -> socket.socket:
    """Listens on `port`. By default, on the first free usual port, or else on any free one."""
    for candidate in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return _bound(host, candidate)
        except (socket.gaierror, UnicodeError, TypeError):
            raise _unknown_host(host) from None
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise _unknown_host(host) from None
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Error(f"cannot listen on {quoted(host)}: {reason(error)}") from None
            state = "taken" if error.errno == errno.EADDRINUSE else "reserved"
    raise Error(
        f"port {candidate} is {state}", "choose another", Fix("leave out {} for a free one", "port")
    )


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Resolved first, since `create_server` turns a `gaierror` into a plain `OSError`.
    address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    listener = socket.create_server(address, family=family)
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _unknown_host(host: str) -> InputError:
    return InputError(f"host {quoted(host)} is not an address of this machine; try 127.0.0.1")


def page_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

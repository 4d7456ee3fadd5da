"""Opens the socket that the server listens on."""

import errno
import socket

from everyhand._base.errors import Error, InputError, quoted
from everyhand._base.files import reason

USUAL_PORTS = range(8052, 8072)


def listen(host: str, port: int | None) -> socket.socket:
    """On `port`, or else on the first free one of the usual ports, or else on any."""
    for candidate in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return _bound(host, candidate)
        except (socket.gaierror, UnicodeError, TypeError):
            raise _not_here(host) from None
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise _not_here(host) from None
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Error(f"cannot listen on {quoted(host)}: {reason(error)}") from None
            state = "taken" if error.errno == errno.EADDRINUSE else "reserved"
    raise Error(f"port {candidate} is {state}; name another, or leave out --port for a free one")


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Resolved first, since `create_server` would hide the kind of a failure to resolve.
    address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    listener = socket.create_server(address, family=family)
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _not_here(host: str) -> InputError:
    return InputError(f"host {quoted(host)} is no address of this machine; try 127.0.0.1")


def page_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

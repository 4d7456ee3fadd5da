"""Keeps other sites from using the server, and the page from using other sites."""

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from everyhand._base.errors import quoted
from everyhand._web.bodies import refusal

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Hosts:
    """The allowed values of the Host header. Any other may be a DNS rebinding attack."""

    def __init__(self, named: str, bound: str) -> None:
        self.is_loopback = ip_address(bound).is_loopback
        self._names = {"localhost", named.lower()}
        if not self.is_loopback:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    def __contains__(self, header: str) -> bool:
        if not (match := _HOST.fullmatch(header)):
            return False
        name = match[1] or match[2]
        try:
            return ip_address(name).is_loopback or not self.is_loopback
        except ValueError:
            return name in self._names


class RequestGuard:
    """Middleware that rejects cross-site requests, and adds security headers to every reply."""

    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Browsers must revalidate, or they would run old scripts after an upgrade.
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        reason = self._reason_to_reject(scope)
        app = refusal(403, reason) if reason else self._app
        await app(scope, receive, send_with_headers)

    def _reason_to_reject(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return f"this server is not {quoted(host)}; use the address that it printed"
        is_own = headers.get("origin", f"http://{host}").lower() == f"http://{host}"
        is_direct = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        # Any site may link to the page.
        is_link = (scope["method"], scope["path"]) == ("GET", "/")
        if not is_own or not (is_direct or is_link):
            return "this server answers only its own page"
        return None

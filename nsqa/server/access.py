"""Who may use the service: a request's Host, its Origin and its token."""

import hmac
import re
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nsqa.server.replies import refusal

OPEN_PATHS = ("/", "/health", "/openapi.json")
"""They need no token, for they say nothing of the base."""

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Access:
    token: str | None = None
    names: frozenset[str] = frozenset()
    """The service's own, in lower case, besides loopback and the address that a request arrives at."""

    def refused(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = (found := _HOST.fullmatch(host)) and (found[1] or found[2])
        # Any web site can point a name of its own at this machine, and then read what is served under it.
        if not name or not (is_loopback(name) or name in self.names or name == scope["server"][0]):
            return refusal(403, f"the Host {host!r:.80} is foreign. To allow it, serve with --allow-host.")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refusal(403, f"the Origin {origin!r:.80} is foreign. Only the service's own page may ask.")
        if self.token and scope["path"] not in OPEN_PATHS:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            is_right = hmac.compare_digest(given.strip().encode(), self.token.encode())
            if scheme.lower() != "bearer" or not is_right:
                cause = "the token is missing or wrong. Send the header Authorization: Bearer TOKEN."
                return refusal(401, cause, {"WWW-Authenticate": "Bearer"})
        return None


class AccessMiddleware:
    """It also gives each reply the headers that keep a browser from misusing it."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refused = self._access.refused(scope) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_with_headers)

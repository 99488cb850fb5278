"""The service's socket, and how it starts and stops."""

import errno
import logging
import os
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from fastapi import FastAPI

from nsqa.errors import InputError
from nsqa.server.access import Access, is_loopback

log = logging.getLogger(__name__)


class Listener:
    """It takes its port at once, so that a busy one is found before the models load.

    Connections are refused until `serve` is called.
    """

    def __init__(self, host: str, port: int, token: str | None, names: Iterable[str] = ()) -> None:
        self._host, self._port = host, port
        if token and not (token.isascii() and token.isprintable() and " " not in token):
            raise InputError("the token must be of ASCII letters, digits and punctuation, with no space.")
        with self._explained():
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
            family, kind, protocol, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
            is_local = is_loopback(str(address[0]))
            if not (is_local or token):
                raise InputError(
                    f"other machines could reach {host}, so the service needs a token. "
                    "Set NSQA_TOKEN, or pass --token."
                )
            self._socket = socket.socket(family, kind, protocol)  # by the protocol, asyncio sets TCP_NODELAY
            if os.name == "posix":  # a restart need not wait for old connections to time out
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._socket.bind(address)
        self._port = self._socket.getsockname()[1]
        own = [host, *names, *([] if is_local else [socket.gethostname()])]
        self.access = Access(token, frozenset(name.lower() for name in own))
        self._server: _Server | None = None

    @property
    def url(self) -> str:
        return f"http://{f'[{self._host}]' if ':' in self._host else self._host}:{self._port}"

    def serve(self, app: FastAPI) -> None:
        """Until Ctrl-C, SIGTERM or `stop`, and then until the requests that were taken have their replies."""
        config = uvicorn.Config(
            app, ws="none", lifespan="off", log_level="warning", access_log=False, proxy_headers=False
        )
        self._server = _Server(config)
        with self._socket:
            with self._explained():  # another service may have begun to listen meanwhile
                self._socket.listen()
            log.info("Serving at %s. Ctrl-C stops it.", self.url)
            self._server.run([self._socket])

    def stop(self) -> None:
        if self._server:
            self._server.should_exit = True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                cure = "Stop what is using it, or choose another with --port."
                raise InputError(f"port {self._port} of {self._host} is in use. {cure}") from None
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot listen on {self._host!r}, port {self._port}: {cause}.") from None


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Forced, uvicorn would print a traceback for each request, and still wait for the batch."""
        if self.should_exit:
            os._exit(128 + sig)
        log.info("Finishing the running requests. Ctrl-C again stops at once.")
        self.should_exit = True

"""What is checked before anything is shown: where a request comes from, and how much is asked."""

import asyncio
import logging
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from core.engine.phrase import phrase
from core.engine.refusal import Refused

log = logging.getLogger(__name__)

MOST_CONNECTIONS = 800
# A page holds one request open while it waits, and makes one more for a tap.
MOST_REQUESTS_EACH = 8
# Each may draw a picture.
REQUESTS_A_MINUTE = 300
# For a connection to say what it wants, and for a request's body to arrive.
PATIENCE_SECONDS = 30

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; frame-ancestors "
)
_LOOPBACK = ("127.0.0.1", "localhost")


def headers(*, in_telegram: bool) -> dict[str, str]:
    """Telegram's web client shows a Mini App in a frame."""
    return {
        "Content-Security-Policy": _POLICY + ("https://web.telegram.org" if in_telegram else "'none'"),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-store",
    }


def own_origin_only(public_url: str) -> Middleware:
    """Another site's page can reach this one neither by a form, nor by a name that it points here."""
    url = URL(public_url)
    origins = [url.with_host(host) for host in _LOOPBACK] if url.host in _LOOPBACK else [url]
    allowed = {origin.host_port_subcomponent: str(origin.origin()) for origin in origins}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        origin = allowed.get(host.removesuffix(":443") if url.scheme == "https" else host)
        if origin is None:
            raise web.HTTPMisdirectedRequest(text="This is not the address of the board page.")
        if request.method not in ("GET", "HEAD") and request.headers.get("Origin") != origin:
            raise web.HTTPForbidden(text="This request comes from another site.")
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except Exception as error:
            # Only where it happened: the rest may quote a link or a hand.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("The board page failed: %s\n%s", type(error).__name__, where)
            raise web.HTTPServiceUnavailable from None

    return check


class Allowance:
    """Each person's share. It remembers only one minute's visitors."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()
        self._made: Counter[str] = Counter()
        self._minute = 0

    @contextmanager
    def request(self, person_key: str, now: float) -> Iterator[None]:
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._made = minute, Counter()
        self._made[person_key] += 1
        if self._made[person_key] > REQUESTS_A_MINUTE or self._open[person_key] >= MOST_REQUESTS_EACH:
            raise Refused(
                phrase("That is too much at once. Close the board's other pages, or wait a minute."),
                id="too-fast",
            )
        self._open[person_key] += 1
        try:
            yield
        finally:
            self._open -= Counter([person_key])


class _Full(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        cast(asyncio.Transport, transport).abort()


class Connections:
    """aiohttp limits neither their number, nor how long a new one may stay silent."""

    def __init__(self) -> None:
        self._silent: set[web.RequestHandler] = set()

    def accept(self, server: web.Server) -> asyncio.Protocol:
        if len(server.connections) >= MOST_CONNECTIONS:
            return _Full()
        self._silent.add(connection := server())
        asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._close_if_silent, connection)
        return connection

    @web.middleware
    async def note_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._silent.discard(request.protocol)
        return await handler(request)

    def _close_if_silent(self, connection: web.RequestHandler) -> None:
        if connection in self._silent:
            self._silent.remove(connection)
            connection.force_close()

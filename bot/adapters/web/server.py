"""Serving the board page. A link's token comes in a header, so it is in no address that could be logged."""

import asyncio
import logging
import socket
import time
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from typing import Annotated, Any

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from bot.adapters.tasks import alongside
from bot.adapters.uploads import check_size
from bot.adapters.web import guards
from bot.adapters.web.changes import Changes
from bot.adapters.web.launch_data import launched_by
from bot.adapters.web.screens import screen, words
from bot.chat import TELEGRAM, TERMINAL, File, Reply, Request, Visitor, read_token
from bot.commands.board import PRESENT
from bot.narration.language import Say, language_of
from bot.service import Service
from core.engine.phrase import phrase
from core.engine.refusal import Refused

# aiohttp quotes the headers of a request that it cannot parse.
_SILENT = logging.Logger("aiohttp", logging.CRITICAL + 1)

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_LONGEST_BODY = 4096
_LONGEST_TOKEN = 512
# Less than any proxy's patience.
_WAIT_SECONDS = 25
# No list of buttons is cut into pages.
_PAGE_SIZE = 2000


class _Asked(Struct):
    token: str = PRESENT
    # The page makes one up for each tap, and sends it again if the answer was lost.
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""
    # The picture and the stamp that it has.
    picture: str = ""
    stamp: str = ""


Route = Callable[[web.Request, Visitor], Awaitable[dict[str, Any]]]


class BoardServer:
    def __init__(
        self,
        service: Service,
        public_url: str,
        *,
        telegram_token: str = "",
        after_posting: Callable[[], None] = lambda: None,
    ) -> None:
        """`after_posting` is for a process that has no outbox loop and no timer loop."""
        self._service = service
        self._public_url = public_url
        self._telegram_token = telegram_token
        self._after_posting = after_posting
        self._allowance = guards.Allowance()
        self._changes = Changes(service)
        static = (files(__package__) / "static").iterdir()
        self._files = {file.name: file.read_bytes() for file in static if file.name.split(".")[-1] in _TYPES}

    async def serve(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        connections = guards.Connections()
        application = web.Application(
            middlewares=[connections.note_request, guards.own_origin_only(self._public_url)],
            client_max_size=_LONGEST_BODY,
        )
        application.on_response_prepare.append(self._add_headers)
        application.router.add_get("/{name:[a-z.]*}", self._file)
        for name, route in (("press", self._press), ("wait", self._wait), ("upload", self._upload)):
            application.router.add_post(f"/{name}", partial(self._admitted, route))
        runner = web.AppRunner(
            application,
            access_log=None,
            logger=_SILENT,
            shutdown_timeout=0.5,
            keepalive_timeout=75,
            handler_cancellation=True,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server
        accept = partial(connections.accept, runner.server)
        listening = await asyncio.get_running_loop().create_server(accept, sock=listener)
        try:
            async with alongside(self._changes.run()):
                await asyncio.Event().wait()
        finally:
            listening.close()
            await runner.cleanup()

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(guards.headers(in_telegram=bool(self._telegram_token)))
        response.headers["Server"] = "Fieldpost"

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        return web.Response(body=self._files[name], content_type=_TYPES[name.split(".")[-1]], charset="utf-8")

    async def _admitted(self, route: Route, request: web.Request) -> web.Response:
        """401 tells the page to show nothing more. After any other refusal, the link still works."""
        say, status = Say(language_of(request.headers.get("Accept-Language", "")[:2])), 401
        try:
            visitor = await self._visitor(request)
            say, status = Say(visitor.language), 400
            with self._allowance.request(visitor.person.key, self._service.transactions.clock()):
                if visitor.expired:
                    return _json(await self._expired(visitor), 401)
                return _json(await route(request, visitor), 200)
        except Refused as refused:
            status = {"too-fast": 429, "no-storage": 503}.get(refused.id, status)
            return _json({**words(say), "notice": say.refusal(refused), "refusal": refused.id}, status)

    async def _visitor(self, request: web.Request) -> Visitor:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        visitor = await self._service.admit(token if token.isascii() and len(token) <= _LONGEST_TOKEN else "")
        if visitor.person.platform == TELEGRAM:
            launch_data, now = request.headers.get("Telegram-Launch", ""), self._service.transactions.clock()
            if launched_by(launch_data, self._telegram_token, now) != visitor.person.id:
                raise Refused(
                    phrase("Open the board from your own chat with the bot: /board gives you the button."),
                    id="not-your-link",
                )
        return visitor

    async def _expired(self, visitor: Visitor) -> dict[str, Any]:
        shown = await screen(self._service, visitor, await self._answer(visitor, f"{PRESENT} public"), "")
        notice = Say(visitor.language)(phrase("This link has expired. /board gives you a new one."))
        messages = [{**each, "buttons": [], "navigation": []} for each in shown.get("messages", ())]
        gone = {"notice": notice, "refusal": "expired-link", "tools": [], "uploads": False}
        return {**shown, **gone, "messages": messages}

    async def _press(self, request: web.Request, visitor: Visitor) -> dict[str, Any]:
        asked = await _read(request)
        guard = read_token(asked.token)[0]
        if guard and visitor.games and guard.game not in visitor.games:
            shown = await screen(self._service, visitor, await self._answer(visitor, PRESENT), asked.picture)
            notice = Say(visitor.language)(phrase("That button is for another game, so nothing was changed."))
            return {**shown, "notice": notice, "refusal": "other-game"}
        reply = await self._answer(visitor, asked.token, asked.id)
        return await screen(self._service, visitor, reply, asked.picture)

    async def _wait(self, request: web.Request, visitor: Visitor) -> dict[str, Any]:
        """Answers when the page is out of date. A change that it may not see does not end the wait."""
        stamp, end = (await _read(request)).stamp, time.monotonic() + _WAIT_SECONDS
        while visitor.stamp == stamp and (left := end - time.monotonic()) > 0:
            await self._changes.wait(visitor.watch, left)
            try:
                visitor = await self._visitor(request)
            except Refused:
                return {"stamp": stamp}  # Its next request is told why.
        return {"stamp": visitor.stamp}

    async def _upload(self, request: web.Request, visitor: Visitor) -> dict[str, Any]:
        if visitor.place.platform != TERMINAL:
            raise Refused(phrase("Do that in the chat."), id="only-in-chat")
        tap = _checked({"id": request.query.get("id", "")})
        data = bytearray()
        async with asyncio.timeout(guards.PATIENCE_SECONDS):
            async for chunk in request.content.iter_any():
                data += chunk
                check_size(len(data))
        upload = File(request.query.get("name", "")[-100:], bytes(data))
        return await screen(self._service, visitor, await self._answer(visitor, "/new", tap.id, upload), "")

    async def _answer(self, visitor: Visitor, token: str, tap: str = "", upload: File | None = None) -> Reply:
        """From a chat every command is for the link's game, so its place and seat are checked."""
        request = Request(
            person=visitor.person,
            place=visitor.place,
            text=f"{visitor.games[-1]}{token}" if visitor.games and token.startswith("/") else token,
            pressed=True,
            id=f"page:{visitor.person.id}:{tap}" if tap else "",
            upload=upload,
            locale=visitor.language,
            page_size=_PAGE_SIZE,
            on_page=True,
        )
        # A move that was stored must be announced, even if the browser has gone meanwhile.
        return await asyncio.shield(self._announced(request))

    async def _announced(self, request: Request) -> Reply:
        reply = await self._service.answer(request)
        if reply.posted:
            self._after_posting()
        return reply


async def _read(request: web.Request) -> _Asked:
    try:
        async with asyncio.timeout(guards.PATIENCE_SECONDS):
            return _checked(msgspec.json.decode(await request.read()))
    except (ValueError, RecursionError, TimeoutError):
        raise web.HTTPBadRequest from None


def _checked(asked: object) -> _Asked:
    try:
        return msgspec.convert(asked, _Asked)
    except msgspec.ValidationError:
        raise web.HTTPBadRequest from None


def _json(body: dict[str, Any], status: int) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError."""
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)

"""As much of Telegram as it takes to time a press while another chat's download hangs. It is on loopback."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from itertools import count
from typing import Any

from aiohttp import web

from bot.adapters.tasks import alongside
from bot.service import Service
from bot.settings import Settings

_BOT = {"id": 1, "is_bot": True, "first_name": "Fieldpost", "username": "bench_bot"}
_PLAYER, _ABUSER = 10, 20


def _message(sender: int, **content: Any) -> dict[str, Any]:
    user, chat = {"id": sender, "is_bot": False, "first_name": "A"}, {"id": sender, "type": "private"}
    return {"message_id": 1, "date": int(time.time()), "from": user, "chat": chat, **content}


class SlowTelegram:
    def __init__(self) -> None:
        self._updates: list[dict[str, Any]] = []
        self._ids = count(1)
        self._arrived, self._answered = asyncio.Event(), asyncio.Event()
        self._downloading, self._let_go = asyncio.Event(), asyncio.Event()

    @contextlib.asynccontextmanager
    async def serving(self, service: Service) -> AsyncIterator[None]:
        from bot.adapters.telegram.client import TelegramBot

        application = web.Application()
        application.add_routes(
            [web.post("/{token}/{method}", self._call), web.get("/file/{any:.*}", self._file)]
        )
        server = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await server.setup()
        try:
            await web.TCPSite(server, "127.0.0.1", 0).start()
            url = f"http://127.0.0.1:{server.addresses[0][1]}"
            async with alongside(
                TelegramBot(Settings(telegram_token="1:bench", telegram_api_url=url), service).run()
            ):
                yield
        finally:
            await server.cleanup()

    async def press(self) -> float:
        """The seconds until the button's spinner stops."""
        message, began = _message(_PLAYER, text="menu"), time.perf_counter()
        self._answered.clear()
        query = {
            "id": "1",
            "from": message["from"],
            "chat_instance": "1",
            "message": message,
            "data": "/help",
        }
        self._queue(callback_query=query)
        await asyncio.wait_for(self._answered.wait(), 60)
        return time.perf_counter() - began

    @contextlib.asynccontextmanager
    async def downloads_hanging(self, files: int) -> AsyncIterator[None]:
        self._downloading.clear()
        self._let_go.clear()
        document = {"file_id": "f", "file_unique_id": "f", "file_name": "a.toml"}
        for _ in range(files):
            self._queue(message=_message(_ABUSER, caption="/new", document=document))
        await asyncio.wait_for(self._downloading.wait(), 60)
        yield
        self._let_go.set()
        await asyncio.sleep(1)

    def _queue(self, **update: Any) -> None:
        self._updates.append({"update_id": next(self._ids), **update})
        self._arrived.set()

    async def _call(self, request: web.Request) -> web.Response:
        method, form = request.match_info["method"], await request.post()
        result: object = True
        if method == "getUpdates":
            result = await self._poll(int(str(form.get("offset", 0))), int(str(form.get("timeout", 0))))
        elif method == "getMe":
            result = _BOT
        elif method == "getMyDescription":
            result = {"description": ""}
        elif method == "getMyShortDescription":
            result = {"short_description": ""}
        elif method == "getFile":
            result = {"file_id": "f", "file_unique_id": "f", "file_path": "a.toml"}
        elif method == "answerCallbackQuery":
            self._answered.set()
        elif method.startswith(("send", "edit")):
            result = _message(_PLAYER)
        return web.json_response({"ok": True, "result": result})

    async def _poll(self, offset: int, seconds: int) -> list[dict[str, Any]]:
        """An update that is not confirmed is sent again at once (TG-22)."""
        self._updates = [update for update in self._updates if update["update_id"] >= offset]
        self._arrived.clear()
        if not self._updates:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), seconds)
        return self._updates[:100]

    async def _file(self, _: web.Request) -> web.Response:
        self._downloading.set()
        await self._let_go.wait()
        return web.json_response({"ok": False, "description": "Bad Gateway"}, status=502)

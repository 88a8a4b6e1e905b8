"""Waiting for games to change. One query serves every open page, and sees what other processes do."""

import asyncio
from contextlib import suppress

from bot.chat import Watch
from bot.service import Service

_POLL_SECONDS = 0.5


class Changes:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._waiting: dict[asyncio.Event, Watch] = {}

    async def wait(self, watch: Watch, seconds: float) -> None:
        event = asyncio.Event()
        self._waiting[event] = watch
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await event.wait()
        finally:
            del self._waiting[event]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            changed = await self._service.changed(set(self._waiting.values())) if self._waiting else ()
            for event, watch in self._waiting.items():
                if watch in changed:
                    event.set()

"""Slow updates, kept in our own database so that Telegram can be told to go on (TG-22)."""

import asyncio
import json
from collections.abc import Sequence

from telegram import Bot, Update

from bot.adapters.telegram.inbox import Inbox
from bot.service import Service

# As long as Telegram would have kept them (TG-16).
_KEPT_SECONDS = 24 * 3600


class Backlog:
    def __init__(self, bot: Bot, inbox: Inbox, service: Service) -> None:
        self._bot = bot
        self._inbox = inbox
        self._service = service

    async def keep(self, updates: Sequence[Update]) -> bool:
        """Until each is handled. False if the database cannot take them."""
        bodies = {each.update_id: each.to_json().encode() for each in updates}
        if kept := await self._service.keep_updates(self._bot.id, bodies):
            self._see_through(updates)
        return kept

    async def resume(self) -> None:
        """Take up those that an earlier process left, ahead of any newer ones."""
        bodies = await self._service.kept_updates(self._bot.id, _KEPT_SECONDS)
        self._see_through([Update.de_json(json.loads(body), self._bot) for body in bodies])

    def _see_through(self, updates: Sequence[Update]) -> None:
        for update in updates:
            self._inbox.start(self._release(update.update_id, self._inbox.accept(update)))

    async def _release(self, number: int, storing: "asyncio.Task[None]") -> None:
        await storing
        await self._service.release_update(self._bot.id, number)

"""Handling updates: all chats at once, each chat in order, and each update once (TG-16, TG-17)."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from telegram import Update

from bot.adapters.tasks import finish
from bot.adapters.telegram.updates import Answer
from bot.delivery.platform import DeliveryFailed

log = logging.getLogger(__name__)

_RECENT_UPDATES = 2000


class Inbox:
    def __init__(self, store: Callable[[Update], Awaitable[Answer]]) -> None:
        self._store = store
        self._recent: dict[int, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        # Showing has queues of its own, so that a rate limit never keeps an update from being stored.
        self._storing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._showing: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    def accept(self, update: Update) -> "asyncio.Task[None]":
        """The task ends when the update is stored. Its answer is shown after that."""
        if update.update_id not in self._recent:
            self._recent[update.update_id] = self.start(self._handle(update))
            if len(self._recent) > _RECENT_UPDATES:
                del self._recent[next(iter(self._recent))]
        return self._recent[update.update_id]

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    async def close(self) -> None:
        while self._tasks:
            await finish(self._tasks)

    async def _handle(self, update: Update) -> None:
        chat = update.effective_chat.id if update.effective_chat else 0
        async with self._storing.setdefault(chat, asyncio.Lock()):
            answer = await self._store(update)
        if answer.pop_up:
            self.start(answer.pop_up())
        if answer.show:
            self.start(self._show((chat, answer.queue), answer.show))

    async def _show(self, queue: tuple[int, str], show: Callable[[], Awaitable[None]]) -> None:
        async with self._showing.setdefault(queue, asyncio.Lock()):
            await show()

    def start(self, work: Awaitable[None]) -> "asyncio.Task[None]":
        """Work that closing waits for."""
        task = asyncio.create_task(_logging_failure(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


async def _logging_failure(work: Awaitable[None]) -> None:
    try:
        await work
    except DeliveryFailed as failure:
        log.warning("An answer could not be shown: %s", failure)
    except Exception:
        log.exception("An update could not be handled")

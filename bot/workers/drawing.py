"""The processes in which pictures are drawn."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Collection
from functools import partial
from importlib import import_module
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.chat import Picture
from bot.workers.allocator import tune_for_drawing
from bot.workers.process import JobFailed, Worker
from renderers.cache import MEGABYTE, backdrops
from renderers.hotspots import PagePicture
from renderers.sheet import SHEETS

# Every chat waits for a drawing that hangs.
_LONGEST_DRAWING = 30.0
# For each chat. They can be asked for far faster than they are drawn, and each that waits holds memory.
MOST_ANIMATIONS = 10
_LATEST_BYTES = 2 * MEGABYTE


class DrawingWorker:
    def __init__(self, processes: int = 1, board_cache_mb: int | None = None) -> None:
        self._prepare = partial(_prepare, {sheet.__module__ for sheet in SHEETS.values()}, board_cache_mb)
        self.worker = Worker(processes, seconds=_LONGEST_DRAWING, prepare=self._prepare)
        # By all that they show, since a tap in a menu often leaves the picture as it was.
        self._latest: LRUCache[tuple[str, str, bytes], bytes] = LRUCache(_LATEST_BYTES, len)
        self._one_animation = asyncio.Lock()
        self._animations: Counter[str] = Counter()
        # Only one of a chat's animations waits for the lock above, so chats are taken in turn.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def draw(self, picture: Picture) -> bytes:
        if SHEETS[picture.kind].animated:
            return await self._draw_apart(picture)
        key = picture.chat, picture.kind, hashlib.sha256(picture.sheet).digest()
        if (encoded := self._latest.get(key)) is None:
            encoded = await asyncio.wrap_future(self.worker.submit(picture.encoded, picture.chat))
            if len(encoded) <= self._latest.maxsize:
                self._latest[key] = encoded
        return encoded

    async def draw_for_page(self, picture: Picture) -> PagePicture:
        if SHEETS[picture.kind].animated:
            return PagePicture(await self._draw_apart(picture))
        return await asyncio.wrap_future(self.worker.submit(picture.for_page, picture.chat))

    def close(self) -> None:
        self.worker.close()

    async def _draw_apart(self, picture: Picture) -> bytes:
        """An animation takes seconds and much memory. It holds up no map, and its process then ends."""
        chat = picture.chat
        if self._animations[chat] == MOST_ANIMATIONS:
            raise JobFailed("Too many animations are waiting.")
        turn = self._turns.setdefault(chat, asyncio.Lock())
        self._animations[chat] += 1
        try:
            async with turn, self._one_animation:
                worker = Worker(patient=True, prepare=self._prepare)
                try:
                    return await asyncio.wrap_future(worker.submit(picture.encoded))
                finally:
                    await asyncio.to_thread(worker.close)
        finally:
            self._animations -= Counter([chat])


def _prepare(sheet_modules: Collection[str], board_cache_mb: int | None) -> None:
    for module in sheet_modules:
        import_module(module)
    if board_cache_mb is not None:
        backdrops.most_bytes = board_cache_mb * MEGABYTE
    tune_for_drawing()

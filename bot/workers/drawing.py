"""The processes in which pictures are drawn."""

import asyncio
from collections.abc import Collection
from functools import partial
from importlib import import_module

from bot.chat import Picture
from bot.workers.allocator import tune_for_drawing
from bot.workers.process import JobFailed, Worker
from renderers.cache import MEGABYTE, backdrops
from renderers.sheet import SHEETS

# Every chat waits for a drawing that hangs.
_LONGEST_DRAWING = 30.0
# They can be asked for far faster than they are drawn, and each that waits holds memory and its chat.
MOST_ANIMATIONS = 10


class DrawingWorker:
    def __init__(self, processes: int = 1, board_cache_mb: int | None = None) -> None:
        self._prepare = partial(_prepare, {sheet.__module__ for sheet in SHEETS.values()}, board_cache_mb)
        self._worker = Worker(processes, seconds=_LONGEST_DRAWING, prepare=self._prepare)
        self._one_animation = asyncio.Lock()
        self._room_for_animations = asyncio.Semaphore(MOST_ANIMATIONS)

    async def draw(self, picture: Picture) -> bytes:
        if SHEETS[picture.kind].animated:
            return await self._draw_apart(picture)
        return await asyncio.wrap_future(self._worker.submit(picture.encoded))

    def close(self) -> None:
        self._worker.close()

    async def _draw_apart(self, picture: Picture) -> bytes:
        """An animation takes seconds and much memory. It holds up no map, and its process then ends."""
        if self._room_for_animations.locked():
            raise JobFailed("Too many animations are waiting.")
        async with self._room_for_animations, self._one_animation:
            worker = Worker(patient=True, prepare=self._prepare)
            try:
                return await asyncio.wrap_future(worker.submit(picture.encoded))
            finally:
                await asyncio.to_thread(worker.close)


def _prepare(sheet_modules: Collection[str], board_cache_mb: int | None) -> None:
    for module in sheet_modules:
        import_module(module)
    if board_cache_mb is not None:
        backdrops.most_bytes = board_cache_mb * MEGABYTE
    tune_for_drawing()

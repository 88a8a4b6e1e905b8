"""Drawing in processes of the bot's own."""

import asyncio
import io
import multiprocessing
import os
from contextlib import closing

import msgspec
import psutil
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.chat import Picture
from bot.workers.drawing import MOST_ANIMATIONS, DrawingWorker
from bot.workers.process import JobFailed
from renderers.cache import backdrops
from renderers.replay import ReplaySheet
from renderers.sheet import Sheet
from tests.rigs.sheets import note


@pytest.fixture(autouse=True)
def no_drawing_process():
    """These tests do have one."""


class ProbeSheet(Sheet, frozen=True):
    kind = "test.probe"
    fatal: bool = False
    number: int = 0

    def encoded(self):
        if self.fatal:
            os._exit(1)
        return msgspec.json.encode([os.getpid(), backdrops.most_bytes])


def replay(chat=""):
    frame = note()
    return replace(Picture.of(ReplaySheet(((frame.kind, msgspec.Raw(frame.sheet)),)), ""), chat=chat)


async def probed(drawing, fatal=False, number=0, chat=""):
    picture = replace(Picture.of(ProbeSheet(fatal, number), ""), chat=chat)
    return msgspec.json.decode(await drawing.draw(picture))


async def test_another_process_draws_with_the_operators_cache_and_is_replaced_when_it_dies():
    with closing(DrawingWorker(board_cache_mb=256)) as drawing:
        first, cache = await probed(drawing)
        assert first != os.getpid() and cache == 256 * 2**20

        psutil.Process(first).kill()
        second, _ = await probed(drawing, number=1)
        assert second not in (first, os.getpid())

        with pytest.raises(JobFailed):
            await probed(drawing, fatal=True)
        assert await drawing.draw(note()) == note().encoded()


async def test_a_picture_that_a_chat_has_just_had_is_not_drawn_again():
    with closing(DrawingWorker()) as drawing:
        first, _ = await probed(drawing)
        psutil.Process(first).kill()

        assert (await probed(drawing))[0] == first
        assert (await probed(drawing, number=1))[0] != first
        assert (await probed(drawing, chat="another"))[0] != first


async def test_an_animation_is_drawn_beside_the_maps_by_a_process_that_then_ends():
    before = set(multiprocessing.active_children())

    with closing(DrawingWorker()) as drawing:
        film, (drawer, _) = await asyncio.gather(drawing.draw(replay()), probed(drawing))

        assert Image.open(io.BytesIO(film)).format == "GIF"
        assert [each.pid for each in set(multiprocessing.active_children()) - before] == [drawer]


async def test_a_flood_of_animations_is_turned_away_and_cancelling_them_leaves_no_process():
    before = set(multiprocessing.active_children())
    with closing(DrawingWorker()) as drawing:
        waiting = [asyncio.create_task(drawing.draw(replay())) for _ in range(MOST_ANIMATIONS)]
        await asyncio.sleep(0)

        with pytest.raises(JobFailed, match="Too many"):
            await drawing.draw(replay())
        assert (await drawing.draw(replay("another chat"))).startswith(b"GIF")
        assert sum(each.done() for each in waiting) == 1
        for each in waiting:
            each.cancel()
        await asyncio.wait(waiting)

        assert set(multiprocessing.active_children()) <= before
        assert not drawing._animations

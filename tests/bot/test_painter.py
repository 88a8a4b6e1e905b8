"""Drawing in processes of the bot's own."""

import asyncio
import io
import multiprocessing
import os
import signal
from contextlib import closing

import msgspec
import pytest
from PIL import Image

from bot.chat import Picture
from bot.painter import MOST_ANIMATIONS, Painter
from bot.worker import JobFailed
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

    def encoded(self):
        if self.fatal:
            os._exit(1)
        return msgspec.json.encode([os.getpid(), backdrops.most_bytes])


def replay():
    frame = note()
    return Picture.of(ReplaySheet(((frame.kind, msgspec.Raw(frame.sheet)),)), "")


async def probed(painter, fatal=False):
    return msgspec.json.decode(await painter.draw(Picture.of(ProbeSheet(fatal), "")))


async def test_another_process_draws_with_the_operators_cache_and_is_replaced_when_it_dies():
    with closing(Painter(board_cache_mb=256)) as painter:
        first, cache = await probed(painter)
        assert first != os.getpid() and cache == 256 * 2**20

        os.kill(first, signal.SIGKILL)
        second, _ = await probed(painter)
        assert second not in (first, os.getpid())

        with pytest.raises(JobFailed):
            await probed(painter, fatal=True)
        assert await painter.draw(note()) == note().encoded()


async def test_an_animation_is_drawn_beside_the_maps_by_a_process_that_then_ends():
    before = set(multiprocessing.active_children())

    with closing(Painter()) as painter:
        film, (drawer, _) = await asyncio.gather(painter.draw(replay()), probed(painter))

        assert Image.open(io.BytesIO(film)).format == "GIF"
        assert [each.pid for each in set(multiprocessing.active_children()) - before] == [drawer]


async def test_a_flood_of_animations_is_turned_away_and_cancelling_them_leaves_no_process():
    before = set(multiprocessing.active_children())
    with closing(Painter()) as painter:
        waiting = [asyncio.create_task(painter.draw(replay())) for _ in range(MOST_ANIMATIONS)]
        await asyncio.sleep(0)

        with pytest.raises(JobFailed, match="Too many"):
            await painter.draw(replay())
        for each in waiting:
            each.cancel()
        await asyncio.wait(waiting)

        assert set(multiprocessing.active_children()) <= before
        assert (await painter.draw(replay())).startswith(b"GIF")

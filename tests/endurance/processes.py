"""The bot as a process of its own, started in a fraction of a second.

Each start is forked from a server that has only imported the code, and then does all that `fieldpost run`
does. Two hundred starts would otherwise be most of the run.
"""

import asyncio
import multiprocessing
import os
import sys
from pathlib import Path
from types import ModuleType

import pytest

from bot import timers
from bot.chat import Picture
from bot.cli.run import run
from bot.delivery import outbox_loop
from bot.tables import computer
from bot.workers.computer import ComputerWorker
from renderers.hotspots import PagePicture
from tests.rigs import speed
from tests.rigs.bot_main import loopback_only
from tests.rigs.sheets import show_data_instead_of_drawing

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload([__name__, "tests.endurance.warm"])


def _become_bot(folder, log, settings, lease, light):
    os.chdir(folder)
    kept = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    os.environ.clear()
    # Loopback needs no certificates, and loading them is the slowest part of a start.
    os.environ.update(kept | {"SSL_CERT_DIR": str(folder)} | settings)
    with open(log, "ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.addaudithook(loopback_only)
    # A worker process imports the main module again, which here would be the whole harness.
    sys.modules["__main__"] = ModuleType("__main__")
    speed.hurry(float(settings.get(speed.VARIABLE, 1)))
    if lease:
        outbox_loop.LEASE_SECONDS = timers.LEASE_SECONDS = timers.POLL_SECONDS = lease
    if light:
        show_data_instead_of_drawing(pytest.MonkeyPatch())
        Picture.for_page = lambda picture: PagePicture(picture.encoded())
        ComputerWorker.think = staticmethod(computer.think)
    run()


class Bot:
    """`lease` shortens the time for which a dead process holds its work.

    A `light` bot sends blank pictures and thinks in a thread, which spares the processor.
    """

    def __init__(self, folder, name, settings, *, lease=None, light=False):
        self.log = Path(folder) / f"{name}.log"
        self.settings = {"METRICS_LISTEN": "off"} | settings
        self._arguments = (folder, self.log, self.settings, lease, light)
        self.process = None

    @property
    def alive(self):
        return self.process is not None and self.process.is_alive()

    async def start(self):
        self.process = _FORKING.Process(target=_become_bot, args=self._arguments)
        await asyncio.to_thread(self.process.start)

    async def kill(self):
        """SIGKILL."""
        if self.alive:
            self.process.kill()
            await asyncio.to_thread(self.process.join)

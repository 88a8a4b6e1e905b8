"""Running the real bot against the loopback servers: in this process, or as a process of its own."""

import asyncio
import os
import sys
import time
from pathlib import Path

from sqlalchemy import func, select

from bot.adapters.discord.client import DiscordBot
from bot.adapters.telegram.client import TelegramBot
from bot.service import Service
from bot.settings import load_settings
from bot.store.database import Database
from bot.store.schema import outbox
from tests.rigs import speed
from tests.rigs.ports import free_port
from tests.rigs.telegram_server import BotApi

ROOT = Path(__file__).parents[2]


async def outgoing_waiting(service):
    return await service.transactions.transact(
        lambda tx: tx.connection.scalar(select(func.count()).select_from(outbox))
    )


def webhook_settings():
    """Settings for a Telegram webhook on a free loopback port."""
    port = free_port()
    return {"TELEGRAM_WEBHOOK_URL": f"http://127.0.0.1:{port}/telegram", "TELEGRAM_WEBHOOK_LISTEN": str(port)}


class Host:
    """The bot in this process. A restart keeps nothing but the database."""

    def __init__(self, rig, database, *, seed=1, clock=time.time, **settings):
        self.rig, self.database, self.seed, self.clock = rig, database, seed, clock
        self.settings = load_settings(rig.environment | settings, Path(os.devnull))
        # Whether `settle` also waits for messages that are backing off.
        self.waits_for_outgoing = True
        rig.settle = self.settle

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        self.service = Service(
            Database.open(self.database), seed=self.seed, clock=self.clock, board_url=self.settings.board_url
        )
        if isinstance(self.rig, BotApi):
            speed.hurry(self.rig.speed)
            self.bot = TelegramBot(self.settings, self.service)
        else:
            self.bot = DiscordBot(self.settings, self.service)
        self.task = asyncio.create_task(self.bot.run())
        await self.rig.until(lambda: self.rig.connected or self.task.done())
        if self.task.done():
            await self.stop()

    async def stop(self):
        self.task.cancel()
        await asyncio.wait([self.task])
        self.service.close()
        self.service.transactions.database.close()
        if not self.task.cancelled():
            self.task.result()

    async def restart(self):
        await self.stop()
        await self.rig.until(lambda: not self.rig.connected, 1)
        await self.start()

    async def settle(self):
        busy = self.bot.inbox if isinstance(self.bot, TelegramBot) else self.bot
        async with asyncio.timeout(60):
            while not busy.is_idle or (self.waits_for_outgoing and await outgoing_waiting(self.service)):  # noqa: ASYNC110
                await asyncio.sleep(0.003)


class BotProcess:
    """`fieldpost run` in `folder`, pointed at the rigs. Its output goes to `log`."""

    def __init__(self, folder, *rigs, **settings):
        self.folder, self.rigs = Path(folder), rigs
        self.log = self.folder / f"bot-{id(self)}.log"
        self.environment = {name: value for rig in rigs for name, value in rig.environment.items()} | settings
        self.process = None
        # Its worker processes start when they are first needed, and some yield to all else on the machine.
        for rig in rigs:
            rig.patience = 90

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def start(self, *, wait=True):
        inherited = {name: os.environ[name] for name in ("PATH", "HOME", "SYSTEMROOT") if name in os.environ}
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.rigs.bot_main"),
                cwd=self.folder,
                env={**inherited, "METRICS_LISTEN": "off", "PYTHONPATH": str(ROOT), **self.environment},
                stdout=log,
                stderr=log,
            )
        for rig in self.rigs if wait else ():
            await rig.until(lambda rig=rig: rig.connected or self.process.returncode is not None, 60)
            assert rig.connected, self.log.read_text()

    async def kill(self):
        return await self._end(self.process.kill)

    async def terminate(self):
        return await self._end(self.process.terminate)

    async def _end(self, how):
        if self.process.returncode is None:
            how()
        status = await asyncio.wait_for(self.process.wait(), 30)
        # Let the servers notice that the connections are gone.
        await asyncio.sleep(0.02)
        return status

"""One process of the bot: either platform or both, their outbox loops, and the timers."""

import asyncio
import logging
import signal
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from bot.adapters.tasks import alongside
from bot.delivery.platform import BadToken
from bot.operations.monitor import Monitor
from bot.operations.old_games import remove_daily
from bot.series.tournament.pairing import load_swiss_pairing
from bot.service import Service
from bot.settings import BadSetting, Settings
from bot.workers.allocator import tune_for_serving

log = logging.getLogger(__name__)

Start = Callable[[], Awaitable[None]]

_FIRST_PAUSE = 0.5
# At this pace a day has 288 logins, of the 1,000 that Discord allows (D-20).
_LONGEST_PAUSE = 300.0
_STEADY_SECONDS = 600


class _Bot(Protocol):
    @property
    def is_connected(self) -> bool: ...

    async def run(self) -> None: ...


@dataclass
class _Platform:
    name: str
    make_bot: Callable[[], _Bot]
    bot: _Bot | None = None

    async def start(self) -> None:
        self.bot = self.make_bot()
        try:
            await self.bot.run()
        finally:
            self.bot = None

    @property
    def is_connected(self) -> bool:
        return self.bot is not None and self.bot.is_connected


async def serve(settings: Settings, service: Service) -> bool:
    """Run until SIGTERM or Ctrl-C, and return True; or until no platform can go on, and return False."""
    platforms = _platforms(settings, service)
    load_swiss_pairing()
    tune_for_serving()
    bots = [asyncio.create_task(keep_up(each.name, each.start)) for each in platforms]
    stopped = asyncio.Event()

    def stop() -> None:
        # A second signal would cut the tidying short.
        if not stopped.is_set():
            log.info("Stopping")
            stopped.set()
            for bot in bots:
                bot.cancel()

    _on_signals(stop)
    removing = partial(remove_daily, service.transactions, settings.keep_finished_days)
    async with (
        alongside(keep_up("The timer loop", service.run_timers)),
        alongside(keep_up("Removing old games", removing)),
        alongside(_board_page(settings, service)),
        alongside(_monitor(settings, service, platforms)),
    ):
        await asyncio.wait(bots)
    return stopped.is_set()


async def keep_up(name: str, start: Start, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
    """Start it again whenever it ends, ever more slowly, unless only the operator can help."""
    pause = _FIRST_PAUSE
    while True:
        began = time.monotonic()
        try:
            await start()
        except (BadToken, BadSetting) as error:
            log.error("%s", error)
            return
        except Exception as error:
            log.error("%s stopped: %s: %s", name, type(error).__name__, error)
            log.debug("Where it stopped", exc_info=True)
        if (task := asyncio.current_task()) and task.cancelling():
            return
        if time.monotonic() - began > _STEADY_SECONDS:
            pause = _FIRST_PAUSE
        log.info("%s starts again in %.1f s", name, pause)
        await sleep(pause)
        pause = min(_LONGEST_PAUSE, 2 * pause)


def _platforms(settings: Settings, service: Service) -> list[_Platform]:
    """Each library is imported only if it is used, which saves time and memory."""
    platforms = []
    if settings.discord_token:
        from bot.adapters.discord.client import DiscordBot

        platforms.append(_Platform("Discord", lambda: DiscordBot(settings, service)))
    if settings.telegram_token:
        from bot.adapters.telegram.client import TelegramBot

        platforms.append(_Platform("Telegram", lambda: TelegramBot(settings, service)))
    return platforms


async def _board_page(settings: Settings, service: Service) -> None:
    if not settings.board_url:
        return
    from bot.adapters.web.server import BoardServer, listen

    async def start() -> None:
        with listen(*settings.web_address) as listener:
            log.info("The board page listens on %s, for %s", settings.web_listen, settings.board_url)
            server = BoardServer(service, settings.board_url, telegram_token=settings.telegram_token)
            await server.serve(listener)

    await keep_up("The board page on WEB_LISTEN", start)


async def _monitor(settings: Settings, service: Service, platforms: list[_Platform]) -> None:
    if address := settings.metrics_address:
        monitor = Monitor(service, lambda: {each.name.lower(): each.is_connected for each in platforms})
        await monitor.serve(*address)


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))

"""The connection to Telegram, from logging in to closing."""

import logging

from telegram import Bot
from telegram.error import InvalidToken
from telegram.request import HTTPXRequest

from bot.adapters.tasks import alongside
from bot.adapters.telegram import profile
from bot.adapters.telegram.backlog import Backlog
from bot.adapters.telegram.inbox import Inbox
from bot.adapters.telegram.platform import TelegramPlatform
from bot.adapters.telegram.polling import Poller
from bot.adapters.telegram.updates import Updates
from bot.adapters.telegram.webhook import Webhook
from bot.delivery.outbox_loop import OutboxLoop
from bot.delivery.platform import BadToken
from bot.service import Service
from bot.settings import Settings

log = logging.getLogger(__name__)

BAD_TOKEN = "Telegram does not accept TELEGRAM_TOKEN. Send /token to @BotFather, and put the token in .env."
_CONNECTIONS = 64
# Generous, because a send that times out may have arrived, and would then be sent twice (TG-15).
_READ_SECONDS = 15


def bot_of(settings: Settings) -> Bot:
    server = (settings.telegram_api_url or "https://api.telegram.org").rstrip("/").removesuffix("/bot")
    return Bot(
        settings.telegram_token,
        base_url=f"{server}/bot",
        base_file_url=f"{server}/file/bot",
        request=HTTPXRequest(_CONNECTIONS, read_timeout=_READ_SECONDS, pool_timeout=_READ_SECONDS),
    )


class TelegramBot:
    def __init__(self, settings: Settings, service: Service) -> None:
        self._bot = bot_of(settings)
        self.platform = TelegramPlatform(self._bot)
        self.inbox = Inbox(Updates(self._bot, service, self.platform).store)
        self._backlog = Backlog(self._bot, self.inbox, service)
        self.outbox_loop = OutboxLoop(service, self.platform)
        self._source = (
            Webhook(self._bot, self.inbox, settings)
            if settings.telegram_webhook_url
            else Poller(self._bot, self.inbox, self._backlog)
        )

    @property
    def is_connected(self) -> bool:
        return self._source.is_connected

    async def run(self) -> None:
        """Serve until cancelled. Raises BadToken, or whatever kept it from starting."""
        try:
            async with self._bot, alongside(self.outbox_loop.run()):
                log.info(
                    "Telegram: logged in. Add the bot to a group from https://t.me/%s", self._bot.username
                )
                await profile.publish(self._bot)
                await self._listen()
        except InvalidToken:
            raise BadToken(BAD_TOKEN) from None

    async def _listen(self) -> None:
        try:
            await self._backlog.resume()
            await self._source.run()
        finally:
            self._source.is_connected = False
            await self.inbox.close()

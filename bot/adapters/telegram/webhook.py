"""Receiving updates by webhook, answering only once each is stored. The library's server does not (TG-19)."""

import asyncio
import hmac
import logging

from aiohttp import web
from telegram import Bot, Update
from telegram.error import BadRequest

from bot.adapters.telegram.inbox import Inbox
from bot.adapters.telegram.updates import WANTED
from bot.settings import BadSetting, Settings

log = logging.getLogger(__name__)

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_SHUTDOWN_SECONDS = 5


class Webhook:
    def __init__(self, bot: Bot, inbox: Inbox, settings: Settings) -> None:
        self._bot = bot
        self._inbox = inbox
        self._settings = settings
        self.is_connected = False

    async def run(self) -> None:
        """The webhook stays set afterwards: other processes, or the next start, take the updates."""
        application = web.Application()
        # Any path, since a proxy may rewrite it. The secret is what admits an update.
        application.router.add_post("/{path:.*}", self._receive)
        server = web.AppRunner(application, access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
        await server.setup()
        try:
            await self._listen(server)
            await self._register()
            self.is_connected = True
            await asyncio.Event().wait()
        finally:
            await server.cleanup()

    async def _listen(self, server: web.AppRunner) -> None:
        host, port = self._settings.webhook_address
        try:
            await web.TCPSite(server, host, port).start()
        except OSError as error:
            raise BadSetting(f"TELEGRAM_WEBHOOK_LISTEN cannot be used: {error.strerror}.") from None
        log.info("Telegram: listening for updates on %s:%s", host, port)

    async def _register(self) -> None:
        url, secret = self._settings.telegram_webhook_url, self._settings.webhook_secret
        try:
            await self._bot.set_webhook(url, allowed_updates=WANTED, secret_token=secret)
        except BadRequest as error:
            raise BadSetting(f"Telegram does not accept TELEGRAM_WEBHOOK_URL: {error.message}") from None

    async def _receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._settings.webhook_secret.encode()):
            return web.Response(status=403)
        try:
            update = Update.de_json(await request.json(), self._bot)
        except (ValueError, TypeError, AttributeError, KeyError):
            return web.Response(status=400)
        await asyncio.shield(self._inbox.accept(update))
        return web.Response()

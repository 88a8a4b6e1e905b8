"""Fetching updates, and confirming each only once it is stored. The library's own loop does not (TG-17)."""

import asyncio
import contextlib
import logging

from telegram import Bot
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.adapters.telegram.backlog import Backlog
from bot.adapters.telegram.inbox import Inbox
from bot.adapters.telegram.sending import retry_seconds
from bot.adapters.telegram.updates import WANTED

log = logging.getLogger(__name__)

_LONG_POLL_SECONDS = 25
# An update that takes longer goes to the backlog, so that those of other chats can be fetched.
_PATIENCE_SECONDS = 0.025
# Asked again sooner for the same updates, Telegram hands over only the first (TG-22).
REPEAT_SECONDS = 0.6
_LONGEST_BACK_OFF = 30


class Poller:
    def __init__(self, bot: Bot, inbox: Inbox, backlog: Backlog) -> None:
        self._bot = bot
        self._inbox = inbox
        self._backlog = backlog
        self._offset: int | None = None
        self.is_connected = False

    async def run(self) -> None:
        await self._bot.delete_webhook()
        failures = 0
        try:
            while True:
                # A long poll tells nothing until it ends, so one failure alone is not yet an outage.
                self.is_connected = failures < 2
                try:
                    await self._poll()
                    failures = 0
                except InvalidToken:
                    raise
                except TelegramError as error:
                    failures += 1
                    await asyncio.sleep(_pause_after(error, failures))
        except asyncio.CancelledError:
            await self._confirm()
            raise

    async def _poll(self) -> None:
        updates = await self._bot.get_updates(
            self._offset, timeout=_LONG_POLL_SECONDS, allowed_updates=WANTED
        )
        if not updates:
            # All is confirmed, and after a silent week the next id may be a lower one (TG-16).
            self._offset = None
            return
        storing = {update.update_id: self._inbox.accept(update) for update in updates}
        await asyncio.wait(storing.values(), timeout=_PATIENCE_SECONDS)
        slow = [update for update in updates if not storing[update.update_id].done()]
        if slow and not await self._backlog.keep(slow):
            self._offset = slow[0].update_id
            await asyncio.sleep(REPEAT_SECONDS)
        else:
            self._offset = max(storing) + 1

    async def _confirm(self) -> None:
        """Spares the next start some repeats, which would be harmless."""
        if self._offset is not None:
            with contextlib.suppress(TelegramError, TimeoutError):
                await asyncio.wait_for(self._bot.get_updates(self._offset, limit=1, timeout=0), 2)


def _pause_after(error: TelegramError, failures: int) -> float:
    if isinstance(error, Conflict):  # TG-18
        log.error(
            "Another program is fetching this bot's updates. Stop it, or set TELEGRAM_WEBHOOK_URL "
            "to run several processes."
        )
    else:
        log.warning("Telegram did not hand over updates: %s", error)
    if isinstance(error, RetryAfter):
        return retry_seconds(error)
    return float(min(_LONGEST_BACK_OFF, 0.1 * 2 ** min(failures, 16)))

"""The doctor's trial in a Telegram chat. It confirms no update, so none is lost to the bot (TG-16)."""

import asyncio
import contextlib

from telegram import Bot
from telegram.constants import ParseMode
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, NetworkError, TelegramError

from bot.adapters.telegram.client import bot_of
from bot.adapters.telegram.platform import TelegramPlatform
from bot.adapters.telegram.polling import REPEAT_SECONDS
from bot.adapters.telegram.requests import place_of
from bot.adapters.telegram.updates import WANTED
from bot.adapters.telegram.uploads import NO_FILES_SERVED
from bot.adapters.trial import FILE, Brief, Remedies, Trial
from bot.findings import Finding, ok, problem
from bot.settings import Settings

_REMEDIES = Remedies(
    write="Add the bot to the group and let it send messages. For a private chat, press Start there first.",
    attach="In the group's permissions, let the bot send photos and files.",
    press="With a webhook, start the bot and check your HTTPS proxy. "
    "Else stop whatever uses this token with another database.",
)


async def try_out(settings: Settings, chat: str, brief: Brief) -> None:
    try:
        async with bot_of(settings) as bot:
            place = place_of(await bot.get_chat(chat))
            await Trial(TelegramPlatform(bot), place, brief, _REMEDIES, lambda: _listen(bot, brief)).run()
            if settings.telegram_api_url and (finding := await _fetch_a_file(bot, place.chat)):
                brief.report(finding)
    except (BadRequest, Forbidden):
        remedy = f"Check the id: a group's begins with a minus. {_REMEDIES.write}"
        brief.report(problem(f"The bot does not know chat {chat}.", remedy))
    except TelegramError as error:
        brief.report(problem(f"The trial broke off ({type(error).__name__}).", "See Telegram above."))


async def _listen(bot: Bot, brief: Brief) -> None:
    """A conflict means a webhook or a running bot, and then the press is left to that (TG-18)."""
    with contextlib.suppress(Conflict):
        while True:
            with contextlib.suppress(NetworkError):
                for update in await bot.get_updates(timeout=10, allowed_updates=WANTED):
                    if (query := update.callback_query) and query.data == brief.button.token:
                        with contextlib.suppress(TelegramError):
                            await query.answer()
                        return
            await asyncio.sleep(REPEAT_SECONDS)
    await asyncio.Event().wait()


async def _fetch_a_file(bot: Bot, chat: str) -> Finding | None:
    """A server of one's own may hand over no player's file (TG-26)."""
    try:
        sent = await bot.send_document(chat, FILE.data, filename=FILE.name, parse_mode=ParseMode.HTML)
    except (BadRequest, Forbidden):
        return None  # The trial has told of that.
    try:
        assert sent.document
        await (await sent.document.get_file()).download_as_bytearray()
    except (InvalidToken, OSError):
        return problem("Files cannot be fetched, so players cannot bring their own.", NO_FILES_SERVED)
    finally:
        await sent.delete()
    return ok("Fetching a file works.")

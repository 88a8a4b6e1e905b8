"""What Telegram shows of the bot before anyone has typed: its command menus and its description."""

import asyncio
import logging

from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeDefault,
)
from telegram.error import TelegramError

from bot.commands.command import InMenu
from bot.commands.registry import COMMANDS
from bot.narration.language import ENGLISH, Say, languages
from core.engine.phrase import phrase

log = logging.getLogger(__name__)

# Private chats get the default list. An admin's list replaces the group's (TG-27).
_MENUS = (
    (BotCommandScopeDefault(), InMenu.PRIVATE),
    (BotCommandScopeAllGroupChats(), InMenu.GROUP),
    (BotCommandScopeAllChatAdministrators(), InMenu.GROUP | InMenu.ADMINS),
)
_DESCRIPTION = phrase(
    "I referee Memoir '44 and Fields of Fire, a turn at a time, for as many days as you need. "
    "Add me to a group to play with friends, or press Start to play the computer."
)
_SHORT_DESCRIPTION = phrase("Play Memoir '44 and Fields of Fire by chat, with maps, cards and dice.")


async def publish(bot: Bot) -> None:
    for outcome in await asyncio.gather(_publish_menus(bot), _describe(bot), return_exceptions=True):
        if isinstance(outcome, TelegramError):
            log.warning("Telegram did not take the menus or the description, so the last stand: %s", outcome)
        elif outcome:
            raise outcome


def _languages() -> list[tuple[str | None, Say]]:
    """English is for everyone whose language has no words of its own (TG-2)."""
    return [(None if language == ENGLISH else language, Say(language)) for language in languages()]


async def _publish_menus(bot: Bot) -> None:
    for code, say in _languages():
        for scope, menu in _MENUS:
            commands = [BotCommand(each.name, say(each.description)) for each in COMMANDS if each.menu & menu]
            await bot.set_my_commands(commands, scope, code)


async def _describe(bot: Bot) -> None:
    """Words that the operator has given to @BotFather stay. English goes last, and marks it as done."""
    if not (await bot.get_my_description()).description:
        for code, say in sorted(_languages(), key=lambda each: each[0] is None):
            await bot.set_my_description(say(_DESCRIPTION), code)
    if not (await bot.get_my_short_description()).short_description:
        for code, say in sorted(_languages(), key=lambda each: each[0] is None):
            await bot.set_my_short_description(say(_SHORT_DESCRIPTION), code)

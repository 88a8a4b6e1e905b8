"""Choosing the platform for `fieldpost doctor --try`, and giving its trial a map."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from bot.adapters.trial import Brief
from bot.delivery.parts import Attachment
from bot.findings import Finding, problem
from bot.games.registry import GAMES, PRESENTERS
from bot.narration.language import Say
from bot.settings import Settings
from bot.store.trials import bot_has_seen

_DISCORD = re.compile(
    r"(?:discord:|https://(?:\w+\.)?discord\.com/channels/[^/]+/|(?=\d{17}))(\d+)(?:/\d*)?", re.ASCII
)
_TELEGRAM = re.compile(r"(?:telegram:)?(-?\d+|@\w+)", re.ASCII)
# A link to a supergroup's message names the group without its prefix.
_SUPERGROUP_LINK = re.compile(r"https://t\.me/c/(\d+)/.*", re.ASCII)


def try_out(settings: Settings, chat: str, report: Callable[[Finding], None]) -> None:
    chat = _SUPERGROUP_LINK.sub(r"-100\1", chat.strip())
    if named := _DISCORD.fullmatch(chat):
        from bot.adapters.discord.trial import try_out as trial

        setting, token = "DISCORD_TOKEN", settings.discord_token
    elif named := _TELEGRAM.fullmatch(chat):
        from bot.adapters.telegram.trial import try_out as trial

        setting, token = "TELEGRAM_TOKEN", settings.telegram_token
    else:
        remedy = "Give a Discord channel's link or id, or a Telegram group's id, @name or message link."
        return report(problem("That names no chat.", remedy))
    if not token:
        return report(problem(f"That chat needs {setting}.", "Put it in .env."))
    try:
        picture = _map()
    except (ImportError, OSError, KeyError) as error:
        return report(problem(f"No map can be drawn: {error}", "See Pictures above."))
    brief = Brief(picture, report, partial(bot_has_seen, settings.database_url))
    return asyncio.run(trial(settings, named[1], brief))


def _map() -> Attachment:
    presenter = PRESENTERS[GAMES[0]]
    picture = presenter.briefing(next(iter(presenter.rules.builtin().values())), {}, Say()).picture
    assert picture
    return Attachment(picture.file_name, picture.encoded(), True, picture.alt)

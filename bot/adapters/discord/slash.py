"""The registry's commands as Discord's slash commands, and a slash command as typed words."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord

from bot.commands.command import Command, Kind, Param
from bot.commands.italian_names import ITALIAN_NAMES
from bot.delivery.parts import clip
from bot.narration.language import ENGLISH, Say, language_of
from core.engine.phrase import Phrase

MAX_CHOICES = 25
MAX_WORDS = 100

_TYPES = {
    Kind.TEXT: discord.AppCommandOptionType.string,
    Kind.NUMBER: discord.AppCommandOptionType.integer,
    Kind.PERSON: discord.AppCommandOptionType.user,
    Kind.FILE: discord.AppCommandOptionType.attachment,
}

# Installed in a server (0) or by a user (1); used in a server (0), the bot's own chat (1) or any other (2).
# A command that does not say goes wherever the app does (D-23).
_WHERE_THE_BOT_IS = {"integration_types": [0], "contexts": [0, 1]}
_ANYWHERE = {"integration_types": [0, 1], "contexts": [0, 1, 2]}


def definitions(commands: Iterable[Command], *, user_install: bool = False) -> list[Any]:
    """Discord shows an Italian name to Italian users, and always sends us the English one."""
    return [
        {
            "type": discord.AppCommandType.chat_input.value,
            "name": command.name,
            **_named_in_italian(command),
            **_described(command.description),
            "options": [_option(param) for param in command.params],
            **(_ANYWHERE if command.anywhere and user_install else _WHERE_THE_BOT_IS),
        }
        for command in commands
        if command.listed
    ]


def typed(command: Command, words: Mapping[str, str], before: str | None = None) -> str:
    """The command as it would be typed. While an option is being completed, only those `before` it count."""
    names = [param.name for param in command.params]
    earlier = names[: names.index(before)] if before in names else names
    given = [param for param in command.params if words.get(param.name) and param.name != before]
    in_order = [words[param.name] for param in given if not param.keyword and param.name in earlier]
    keywords = [f"{param.name}={words[param.name]}" for param in given if param.keyword]
    return " ".join((f"/{command.name}", *in_order, *keywords))


def _option(param: Param) -> dict[str, Any]:
    option = {
        "type": _TYPES[param.kind].value,
        "name": param.name,
        **_described(param.description),
        "required": False,
    }
    if param.kind not in (Kind.TEXT, Kind.NUMBER):
        return option
    # An option has choices or autocomplete, never both (D-5).
    if param.suggest or len(param.choices) > MAX_CHOICES:
        option["autocomplete"] = True
    elif param.choices:
        option["choices"] = [{"name": choice, "value": value_of(param, choice)} for choice in param.choices]
    return option


def value_of(param: Param, word: str) -> str | int:
    return int(word) if param.kind is Kind.NUMBER else word


def _named_in_italian(command: Command) -> dict[str, Any]:
    names = ITALIAN_NAMES.get(command.name)
    return {"name_localizations": {discord.Locale.italian.value: names[0]}} if names else {}


def _described(description: Phrase) -> dict[str, Any]:
    translations = {
        locale.value: clip(Say(language)(description), MAX_WORDS)
        for locale in discord.Locale
        if (language := language_of(locale.value)) != ENGLISH
    }
    return {"description": clip(Say()(description), MAX_WORDS), "description_localizations": translations}

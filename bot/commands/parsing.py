"""From a line of text to a command and its arguments."""

import re
from dataclasses import dataclass

from bot.commands.command import Command
from bot.commands.italian_names import ENGLISH_NAMES
from bot.commands.registry import COMMANDS, command_named
from core.engine.names import closest, find, fold, near_miss, quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_LINE = 2000
# Any command takes these: which of the speaker's seats is meant, and which page of a long answer.
_COMMON_KEYWORDS = ("seat", "page")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
# What people type who know the games, or other bots.
_ALSO_CALLED = {
    other: name
    for name, others in {
        "/battle": "attack fire shoot",
        "/deck": "shuffle deal discard",
        "/draw": "card",
        "/hand": "cards",
        "/help": "commands",
        "/lesson": "learn tutorial",
        "/more": "menu settings",
        "/move": "go",
        "/new": "create game",
        "/order": "activate spot rally cover grenade assault exhort",
        "/resign": "quit surrender concede stop",
        "/roll": "dice",
        "/rules": "manual",
        "/status": "score medals who discards",
        "/undo": "back",
    }.items()
    for other in others.split()
}


@dataclass(frozen=True)
class Parsed:
    command: Command
    words: list[str]
    keywords: dict[str, str]


def parse(text: str) -> Parsed:
    if len(text) > MAX_LINE:
        raise Refused(
            phrase("That is longer than any command: {most} characters at most.", most=MAX_LINE),
            id="line-too-long",
        )
    name, *arguments = _UNPRINTABLE.sub(" ", text).split() or [""]
    if not name.startswith("/") or name == "/":
        raise Refused(
            phrase("Commands begin with a slash, such as /new. /help lists them all."), id="no-slash"
        )
    command = _command(name[1:].partition("@")[0])
    own = [param.name for param in command.params if param.keyword]
    words, keywords = [], {}
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if equals and key.lower() in (*own, *_COMMON_KEYWORDS):
            keywords[key.lower()] = value
        elif equals and key.isalpha() and (meant := closest(key, own)):
            raise Refused(near_miss(phrase("option"), key, f"{meant}="), id="unknown-option")
        else:
            words.append(argument)
    return Parsed(command, words, keywords)


def _command(name: str) -> Command:
    if command := command_named(name.lower()):
        return command
    named = {f"/{command.name}": command for command in COMMANDS if command.listed}
    if not any(fold(each).startswith(fold(name)) for each in named):
        meant = _ALSO_CALLED.get(fold(name)) or closest(
            name, [*named, *(f"/{each}" for each in ENGLISH_NAMES)]
        )
        if meant is None:
            raise Refused(
                phrase('There is no command "{typed}". /help lists them all.', typed=quoted(name)),
                id="unknown-command",
            )
        raise Refused(near_miss(phrase("command"), name, meant), id="unknown-command")
    return find(name, named.items(), phrase("command"))

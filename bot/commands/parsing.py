"""From a line of text to a command and its arguments."""

import re
from dataclasses import dataclass

from bot.commands.command import Command
from bot.commands.registry import COMMANDS, command_named
from core.engine.names import find, quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_LINE = 2000
# Any command takes these: which of the speaker's seats is meant, and which page of a long answer.
_COMMON_KEYWORDS = ("seat", "page")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class Parsed:
    command: Command
    words: list[str]
    keywords: dict[str, str]


def parse(text: str) -> Parsed:
    if len(text) > MAX_LINE:
        raise Refused(phrase("That is longer than any command: {most} characters at most.", most=MAX_LINE))
    name, *arguments = _UNPRINTABLE.sub(" ", text).split() or [""]
    if not name.startswith("/") or name == "/":
        raise Refused(phrase("Commands begin with a slash, such as /new. /help lists them all."))
    command = _command(name[1:].partition("@")[0])
    known = {*_COMMON_KEYWORDS, *(param.name for param in command.params if param.keyword)}
    words, keywords = [], {}
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if equals and key.lower() in known:
            keywords[key.lower()] = value
        else:
            words.append(argument)
    return Parsed(command, words, keywords)


def _command(name: str) -> Command:
    if command := command_named(name.lower()):
        return command
    try:
        return find(name, ((f"/{c.name}", c) for c in COMMANDS if c.listed), phrase("command"))
    except Refused as refusal:
        if any(
            key == "names" and isinstance(fact, tuple) and "…" in fact for key, fact in refusal.reason.facts
        ):
            raise Refused(
                phrase("There is no command /{name}. /help lists them all.", name=quoted(name))
            ) from None
        raise

"""Every chat command. Discord's, Telegram's and the terminal's lists, and `/help`, are all made from this."""

from bot.commands import (
    catalogue,
    ending,
    hints,
    learning,
    linking,
    lobby,
    looking,
    preferences,
    seats,
    timing,
    turn,
    votes,
)
from bot.commands.command import Command

COMMANDS: tuple[Command, ...] = (
    *lobby.COMMANDS,
    *catalogue.COMMANDS,
    *turn.COMMANDS,
    *hints.COMMANDS,
    *looking.COMMANDS,
    *learning.COMMANDS,
    *votes.COMMANDS,
    *seats.COMMANDS,
    *linking.COMMANDS,
    *ending.COMMANDS,
    *timing.COMMANDS,
    *preferences.COMMANDS,
)

_BY_NAME = {command.name: command for command in COMMANDS}


def command_named(name: str) -> Command | None:
    return _BY_NAME.get(name)

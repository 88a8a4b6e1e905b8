"""Every chat command. Discord's, Telegram's and the terminal's lists, and `/help`, are all made from this."""

from bot.commands import (
    catalogue,
    ending,
    fof,
    hints,
    learning,
    linking,
    lobby,
    looking,
    m44,
    m44_setup,
    more,
    preferences,
    queueing,
    seats,
    standing,
    timing,
    turn,
    votes,
)
from bot.commands.command import Command
from bot.commands.decks import listing as decks

COMMANDS: tuple[Command, ...] = (
    *lobby.COMMANDS,
    *catalogue.COMMANDS,
    *turn.COMMANDS,
    *standing.COMMANDS,
    *hints.COMMANDS,
    *looking.COMMANDS,
    *more.COMMANDS,
    *m44.COMMANDS,
    *m44_setup.COMMANDS,
    *fof.COMMANDS,
    *decks.COMMANDS,
    *learning.COMMANDS,
    *votes.COMMANDS,
    *queueing.COMMANDS,
    *seats.COMMANDS,
    *linking.COMMANDS,
    *ending.COMMANDS,
    *timing.COMMANDS,
    *preferences.COMMANDS,
)

_BY_NAME = {command.name: command for command in COMMANDS}


def command_named(name: str) -> Command | None:
    return _BY_NAME.get(name)

"""Every chat command. Discord's, Telegram's and the terminal's lists, and `/help`, are all made from this."""

from bot.commands import (
    amending,
    clock,
    ending,
    fof,
    forgetting,
    hints,
    joining,
    linking,
    looking,
    m44,
    m44_setup,
    more,
    new_game,
    preferences,
    proposals,
    queueing,
    quitting,
    reminders,
    rules,
    scenarios,
    seats,
    standing,
    turn,
    welcome,
)
from bot.commands.command import Command
from bot.commands.decks import listing as decks
from bot.commands.help import help_command

_ALL_BUT_HELP = (
    *new_game.COMMANDS,
    *joining.COMMANDS,
    *scenarios.COMMANDS,
    *quitting.COMMANDS,
    *turn.COMMANDS,
    *amending.COMMANDS,
    *standing.COMMANDS,
    *hints.COMMANDS,
    *looking.COMMANDS,
    *more.COMMANDS,
    *m44.COMMANDS,
    *m44_setup.COMMANDS,
    *fof.COMMANDS,
    *decks.COMMANDS,
    *rules.COMMANDS,
    *proposals.COMMANDS,
    *queueing.COMMANDS,
    *seats.COMMANDS,
    *linking.COMMANDS,
    *ending.COMMANDS,
    *clock.COMMANDS,
    *reminders.COMMANDS,
    *preferences.COMMANDS,
    *forgetting.COMMANDS,
    *welcome.COMMANDS,
)
COMMANDS: tuple[Command, ...] = (*_ALL_BUT_HELP, help_command(_ALL_BUT_HELP))

_BY_NAME = {command.name: command for command in COMMANDS}


def command_named(name: str) -> Command | None:
    return _BY_NAME.get(name)

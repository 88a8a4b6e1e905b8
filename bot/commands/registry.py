"""Every chat command. Discord's, Telegram's and the terminal's lists, and `/help`, are all made from this."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from bot.commands import (
    after_game,
    agreeing,
    board,
    campaign,
    challenge,
    clock,
    forgetting,
    hints,
    joining,
    linking,
    looking,
    more,
    my_games,
    new_game,
    preferences,
    reminders,
    resign,
    review,
    rules,
    scenarios,
    seats,
    standing_orders,
    turn,
    undo,
    welcome,
)
from bot.commands.club import command as club
from bot.commands.command import Command
from bot.commands.decks import registry as decks
from bot.commands.help import help_command
from bot.commands.italian_names import ENGLISH_NAMES
from bot.commands.tournament import command as tournament
from bot.games.registry import GAMES


def _own_commands(game: str) -> Sequence[Command]:
    module = f"bot.commands.{game}"
    return import_module(module).COMMANDS if find_spec(module) else ()


_ALL_BUT_HELP = (
    *new_game.COMMANDS,
    *campaign.COMMANDS,
    *challenge.COMMANDS,
    *joining.COMMANDS,
    *scenarios.COMMANDS,
    *resign.COMMANDS,
    *turn.COMMANDS,
    *undo.COMMANDS,
    *standing_orders.COMMANDS,
    *hints.COMMANDS,
    *looking.COMMANDS,
    *board.COMMANDS,
    *more.COMMANDS,
    *(command for name in GAMES for command in _own_commands(name)),
    *decks.COMMANDS,
    *rules.COMMANDS,
    *agreeing.COMMANDS,
    *seats.COMMANDS,
    *my_games.COMMANDS,
    *linking.COMMANDS,
    *after_game.COMMANDS,
    *review.COMMANDS,
    *club.COMMANDS,
    *tournament.COMMANDS,
    *clock.COMMANDS,
    *reminders.COMMANDS,
    *preferences.COMMANDS,
    *forgetting.COMMANDS,
    *welcome.COMMANDS,
)
COMMANDS: tuple[Command, ...] = (*_ALL_BUT_HELP, help_command(_ALL_BUT_HELP))

_BY_NAME = {command.name: command for command in COMMANDS}


def command_named(name: str) -> Command | None:
    return _BY_NAME.get(ENGLISH_NAMES.get(name, name))

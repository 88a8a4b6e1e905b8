"""The commands that only Fields of Fire has."""

from bot.commands.fof import play

COMMANDS = play.COMMANDS

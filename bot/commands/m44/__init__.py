"""The commands that only Memoir '44 has."""

from bot.commands.m44 import play, set_up

COMMANDS = (*play.COMMANDS, *set_up.COMMANDS)

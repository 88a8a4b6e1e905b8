"""The commands that only Memoir '44 has."""

from bot.commands.m44 import panel_extras, play, set_up

COMMANDS = (*play.COMMANDS, *panel_extras.COMMANDS, *set_up.COMMANDS)

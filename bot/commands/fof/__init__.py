"""The commands that only Fields of Fire has."""

from bot.commands.fof import campaign, play, queueing

COMMANDS = (*play.COMMANDS, *queueing.COMMANDS, *campaign.COMMANDS)

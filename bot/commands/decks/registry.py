"""The commands of this package, in the order of `/help`."""

from bot.commands.decks import companion, export, roll, sequence, verbs

COMMANDS = (*verbs.COMMANDS, *roll.COMMANDS, *companion.COMMANDS, *sequence.COMMANDS, *export.COMMANDS)

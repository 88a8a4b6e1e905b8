"""A sentence for every event. The cards and modifiers behind it are in `working`."""

from bot.narration.fof.sentences import command, fire, movement, turn, units
from bot.narration.fof.sentences.register import sentence

__all__ = ["command", "fire", "movement", "sentence", "turn", "units"]

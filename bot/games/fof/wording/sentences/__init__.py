"""A sentence for every event. The cards and modifiers behind it are in `working`."""

from bot.games.fof.wording.sentences import command, fire, leaders, movement, turn, units
from bot.games.fof.wording.sentences.register import sentence

__all__ = ["command", "fire", "leaders", "movement", "sentence", "turn", "units"]

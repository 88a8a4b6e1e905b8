"""Templates that the code no longer uses, but that stored games may hold.

A stored phrase is translated by its English template. Before rewording or deleting one, copy its call here,
as in `phrase("{seat} has left.", seat="")`, so that `make translations` keeps its translations.
"""

from core.engine.phrase import Phrase, counted, phrase

RETIRED: tuple[Phrase, ...] = (
    phrase("It leaves behind: {items}.", items=""),
    phrase("Then bring a unit that reached the objective back over the main line"),
    counted("{n} infantry unit on turn 3", "{n} infantry units on turn 3", 1),
)

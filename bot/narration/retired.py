"""Templates that the code no longer uses, but that stored games may hold.

A stored phrase is translated by its English template. Before rewording or deleting one, copy its call here,
as in `phrase("{seat} has left.", seat="")`, so that `make translations` keeps its translations.
"""

from core.engine.phrase import Phrase

RETIRED: tuple[Phrase, ...] = ()

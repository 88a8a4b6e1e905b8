"""The one function on which each topic registers its events."""

from functools import singledispatch

from core.engine.event import Event
from core.engine.phrase import Phrase


@singledispatch
def sentence(event: Event) -> Phrase:
    raise NotImplementedError(type(event).__name__)

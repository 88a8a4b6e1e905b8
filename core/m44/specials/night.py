"""Night and nightfall."""

from core.engine.phrase import counted, phrase
from core.m44.dice import Die
from core.m44.events import Purpose
from core.m44.referee import Referee

_FULL_DAY = 6


def roll_visibility(referee: Referee) -> None:
    """X-NIGHT-2, X-NIGHT-4."""
    state = referee.state
    night, before = state.scenario.rules.night, state.visibility or _FULL_DAY
    if night is None or night.roller is not state.active or before == (1 if night.falling else _FULL_DAY):
        return
    stars = len(referee.roll_for(night.roller, Purpose.VISIBILITY, phrase("Visibility"), 4, {Die.STAR}))
    after = max(1, before - stars) if night.falling else before + stars
    state.visibility = after if after < _FULL_DAY else None
    if state.visibility:
        referee.note(counted("Visibility is {n} hex.", "Visibility is {n} hexes.", after), "X-NIGHT-1")
    else:
        referee.note(phrase("It is full day."), "X-NIGHT-2")

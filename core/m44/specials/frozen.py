"""Units that take no orders until a turn, or until their side has enough medals (X-SCN-13)."""

from msgspec.structs import replace

from core.engine.phrase import Phrase, counted, phrase
from core.m44.medals import medals
from core.m44.referee import Referee
from core.m44.units import Release


def release(referee: Referee) -> None:
    """At the start of a turn."""
    state = referee.state
    turn, side = state.armies[state.active].turns, state.active
    freed = [
        state.put(replace(unit, frozen=None))
        for at, unit in state.units.items()
        if unit.frozen
        and (unit.side, unit.at) == (side, at)
        and (
            (unit.frozen.turn and turn >= unit.frozen.turn)
            or (unit.frozen.medals and medals(state, side) >= unit.frozen.medals)
        )
    ]
    if freed:
        hexes = tuple(referee.name(unit.at) for unit in freed)
        referee.note(phrase("Free to take orders from now on: {hexes}.", hexes=hexes), "X-SCN-13")


def until(frozen: Release) -> Phrase:
    turn = phrase("until its side's turn {turn}", turn=frozen.turn or 0)
    won = counted("until its side has {n} medal", "until its side has {n} medals", frozen.medals or 0)
    if frozen.turn and frozen.medals:
        return phrase("{first}, or {second}", first=turn, second=won)
    return turn if frozen.turn else won

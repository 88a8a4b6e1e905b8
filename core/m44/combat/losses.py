"""Losing figures and getting them back."""

from msgspec.structs import replace

from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.dice import Die
from core.m44.events import Cause, FiguresLost, Merit, ObstacleRemoved, Purpose, Restored, Tallied
from core.m44.medals import award, review, review_survivors
from core.m44.movement.trains import without_car
from core.m44.obstacles import Obstacle
from core.m44.referee import Referee
from core.m44.sides import ENEMY
from core.m44.specials import leader, nations
from core.m44.turn_summary import Gain, Loss
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit

FIGURES_PER_MEDAL = 3


def wound(referee: Referee, unit: Unit, hits: int, cause: Cause) -> Unit | None:
    """Apply hits from any source (M-BAT-9). Gives the unit as it is left, or None."""
    if hits and unit.type is UnitType.TIGER:
        why = phrase("Hits on the Tiger on {hex} are rolled again", hex=referee.name(unit.at))
        hits = len(referee.roll_for(ENEMY[unit.side], Purpose.TIGER, why, hits, {Die.GRENADE}))
    return lose_figures(referee, unit, min(hits, unit.figures), cause) if hits else unit


def lose_figures(referee: Referee, unit: Unit, figures: int, cause: Cause) -> Unit | None:
    state, enemy = referee.state, ENEMY[unit.side]
    eliminated = figures == unit.figures
    referee.emit(FiguresLost(referee.troops(unit), figures, cause))
    loss = Loss(unit.side, unit.type, unit.at, figures, eliminated)
    state.trail = replace(state.trail, losses=(*state.trail.losses, loss))
    state.quiet_turns = 0
    state.armies[enemy].figures_destroyed += figures
    if unit.kind.supplies:
        _tally(referee, unit, figures)
    if eliminated:
        _eliminate(referee, unit)
        return None
    left = state.put(replace(unit, figures=unit.figures - figures))
    if left.car is not None and left.figures == 1:
        left = _lose_car(referee, left, left.car)
    review(referee)
    return left


def withdraw(referee: Referee, unit: Unit) -> None:
    """Take a unit off the board, whatever the reason."""
    referee.state.lift(unit)
    abandon_sandbags(referee, unit.at)


def abandon_sandbags(referee: Referee, at: Hex) -> None:
    """M-TER-21."""
    if at in referee.state.sandbags:
        referee.state.sandbags.remove(at)
        referee.emit(ObstacleRemoved(referee.name(at), Obstacle.SANDBAGS))


def restore(referee: Referee, unit: Unit, figures: int) -> Unit:
    """Give back figures that dice have earned, up to its starting strength."""
    state = referee.state
    figures = min(figures, unit.strength - unit.figures)
    if figures:
        referee.emit(Restored(referee.troops(unit), figures))
        state.trail = replace(
            state.trail, gains=(*state.trail.gains, Gain(unit.side, None, unit.at, figures))
        )
    return state.put(replace(unit, figures=unit.figures + figures))


def _eliminate(referee: Referee, unit: Unit) -> None:
    """M-MED-1."""
    withdraw(referee, unit)
    worth = unit.kind.medals if unit.medals is None else unit.medals
    award(referee, ENEMY[unit.side], worth, Merit.UNIT, unit.at)
    review_survivors(referee)
    nations.shake_high_command(referee, unit)
    if unit.leader:
        leader.decide_fate(referee, unit)


def _tally(referee: Referee, unit: Unit, figures: int) -> None:
    """T-MED-2, T-MED-3, T-OPEN-28."""
    enemy = ENEMY[unit.side]
    army = referee.state.armies[enemy]
    if unit.type is UnitType.TRUCK:
        medals, left = divmod(army.truck_tally + figures, FIGURES_PER_MEDAL)
        army.truck_tally = left
    else:
        medals, left = divmod(army.half_track_tally + figures, FIGURES_PER_MEDAL)
        army.half_track_tally = left
    referee.emit(Tallied(enemy, unit.type, figures, left))
    award(referee, enemy, medals, Merit.TALLY, unit.at)


def _lose_car(referee: Referee, train: Unit, car: Hex) -> Unit:
    referee.note(phrase("The train's car on {hex} is destroyed.", hex=referee.name(car)), "T-TRN-4")
    referee.state.lift(train)
    return referee.state.put(without_car(train))

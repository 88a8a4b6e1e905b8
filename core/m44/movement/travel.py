"""Taking a unit along a path, and what it meets on the way."""

from msgspec.structs import replace

from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.combat.losses import abandon_sandbags, withdraw, wound
from core.m44.dice import Die
from core.m44.events import Cause, Merit, Moved, ObstacleRemoved, Purpose
from core.m44.medals import award, review, review_survivors
from core.m44.movement.trains import rolled
from core.m44.obstacles import Obstacle
from core.m44.previews import Hazard
from core.m44.referee import Referee
from core.m44.sides import ENEMY
from core.m44.specials import headquarters, mines
from core.m44.state import State
from core.m44.turn_summary import Motion, Track
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit


def travel(
    referee: Referee, unit: Unit, path: tuple[Hex, ...], motion: Motion, *, sure_footed: bool = False
) -> Unit | None:
    """Go hex by hex. Gives the unit at the end, or None if it was lost on the way."""
    state = referee.state
    slot, troops, start = len(referee.events), referee.troops(unit), unit.at
    survivor: Unit | None = _break_cover(referee, unit)
    gone: tuple[Hex, ...] = ()
    try:
        for to in path:
            if survivor:
                moved = (
                    replace(survivor, at=to) if survivor.rear is None else rolled(state.field, survivor, to)
                )
                gone += (moved.at,)
                survivor = _enter(referee, survivor, moved, sure_footed)
    finally:
        # Only now is it known how far it got: the ice, or the end of the battle, may have cut it short.
        referee.events.insert(slot, Moved(troops, motion, tuple(map(referee.name, gone))))
        track = Track(unit.side, motion, (start, *gone))
        state.trail = replace(state.trail, tracks=(*state.trail.tracks, track))
    return survivor


def halt(referee: Referee, unit: Unit) -> Unit | None:
    """End a move or the taking of ground. A retreat neither crushes wire nor sets off mines."""
    if unit.kind.arm is Arm.ARMOR:
        remove_wire(referee, unit.at)  # M-TER-23
    return mines.set_off(referee, unit) if mines.is_hostile(referee.state, unit.side, unit.at) else unit


def remove_wire(referee: Referee, at: Hex) -> None:
    if at in referee.state.wire:
        referee.state.wire.remove(at)
        referee.emit(ObstacleRemoved(referee.name(at), Obstacle.WIRE))


def leave_board(referee: Referee, unit: Unit, path: tuple[Hex, ...], *, sure_footed: bool = False) -> None:
    leaver = travel(referee, unit, path, Motion.EXIT, sure_footed=sure_footed)
    if leaver is None:
        return
    withdraw(referee, leaver)
    referee.state.armies[unit.side].units_exited += 1
    award(referee, unit.side, exit_medals(referee.state, leaver), Merit.EXIT, leaver.at)
    review_survivors(referee)


def exit_medals(state: State, unit: Unit) -> int:
    """M-MED-11, T-OPEN-20."""
    rules = state.scenario.rules
    if unit.type is UnitType.TRUCK and rules.truck_exit_counts_figures:
        return unit.figures
    return 2 if unit.kind.arm is Arm.INFANTRY and rules.infantry_exit_counts_2 else 1


def hazard_on(state: State, unit: Unit, path: tuple[Hex, ...]) -> Hazard | None:
    """What could cost figures on a path that ends in `halt`."""
    if path and mines.is_hostile(state, unit.side, path[-1]):
        return Hazard.MINES
    return None if state.field.ice.isdisjoint(path) else Hazard.ICE


def _break_cover(referee: Referee, unit: Unit) -> Unit:
    """What is lost by leaving a hex: sandbags, camouflage and cross-hairs (M-TER-21, X-CAM-2, X-UNI-14)."""
    state = referee.state
    abandon_sandbags(referee, unit.at)
    if unit.kind.weapon and unit.kind.weapon.zeroes_in:
        for marked in state.forces(ENEMY[unit.side]):
            state.put(replace(marked, crosshairs=tuple(n for n in marked.crosshairs if n != unit.id)))
    if unit.camouflaged or unit.crosshairs:
        return state.put(replace(unit, camouflaged=False, crosshairs=()))
    return unit


def _enter(referee: Referee, before: Unit, unit: Unit, sure_footed: bool) -> Unit | None:
    state, to = referee.state, unit.at
    field = state.field
    state.lift(before)
    if unit.boats and field.ground[before.at].navigable and not field.ground[to].navigable:
        unit = replace(unit, boats=False)
        referee.note(phrase("The unit reaches {hex} and leaves its boats.", hex=referee.name(to)), "T-BOAT-3")
    state.put(unit)
    if not state.scenario.contested.isdisjoint((before.at, before.car, to, unit.car)):
        review(referee)
    if state.scenario.rules.headquarters:
        headquarters.enter(referee, unit)
    if to in field.ice and not sure_footed:
        why = phrase("Thin ice on {hex}", hex=referee.name(to))
        cracks = referee.roll_for(unit.side, Purpose.ICE, why, 2, {Die.STAR})
        return wound(referee, unit, len(cracks), Cause.ICE)  # X-TER-45
    return unit

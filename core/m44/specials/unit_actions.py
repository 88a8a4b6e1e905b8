"""What infantry may do instead of battling, and instead of its whole turn."""

from collections.abc import Callable
from dataclasses import dataclass

from core.engine.phrase import phrase
from core.m44.actions import Deed
from core.m44.combat.losses import restore
from core.m44.dice import Die
from core.m44.events import ObstacleRemoved, Purpose
from core.m44.hands import dice_for_hand
from core.m44.movement.travel import remove_wire
from core.m44.obstacles import Obstacle
from core.m44.referee import Referee
from core.m44.sides import Side
from core.m44.specials import mines
from core.m44.state import State
from core.m44.terrain import Terrain
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

_HOSPITAL_DICE = 6


@dataclass(frozen=True, slots=True)
class UnitAction:
    """Open to infantry that is entitled to battle."""

    possible: Callable[[State, Unit], bool]
    perform: Callable[[Referee, Unit], None]
    rolls: bool = False


def has_unit_actions(state: State, unit: Unit) -> bool:
    """Whether it is infantry on a hex that holds anything to clear or seal."""
    at, ground = unit.at, state.field.ground[unit.at]
    cluttered = ground.obstacles or ground.cave or at in state.wire or at in state.mines
    return bool(cluttered) and unit.kind.arm is Arm.INFANTRY


def must_clear_mines(state: State, unit: Unit) -> bool:
    """X-UNI-13."""
    return unit.at in state.mines and mines.clears_mines(unit) and mines.is_hostile(state, unit.side, unit.at)


def _on_road_block(state: State, unit: Unit) -> bool:
    return Obstacle.ROAD_BLOCK in state.field.ground[unit.at].obstacles and unit.type is UnitType.ENGINEERS


def _clear_road_block(referee: Referee, unit: Unit) -> None:
    referee.state.raze(unit.at)
    referee.emit(ObstacleRemoved(referee.name(unit.at), Obstacle.ROAD_BLOCK))


def _can_seal(state: State, unit: Unit) -> bool:
    return (
        unit.at in state.field.caves
        and unit.side is Side.ALLIES
        and not state.enemy_adjacent(unit.side, unit.at)
    )


def _seal(referee: Referee, unit: Unit) -> None:
    name = referee.name(unit.at)
    why = phrase("Sealing the cave on {hex}", hex=name)
    if referee.roll_for(unit.side, Purpose.CAVE, why, unit.kind.dice[0], {Die.STAR}):
        referee.state.raze(unit.at)
        referee.note(phrase("The cave on {hex} is sealed.", hex=name), "X-TER-48")


UNIT_ACTIONS = {
    # M-TER-22
    Deed.CLEAR_WIRE: UnitAction(
        lambda state, unit: unit.at in state.wire, lambda referee, unit: remove_wire(referee, unit.at)
    ),
    # X-UNI-13
    Deed.CLEAR_MINES: UnitAction(must_clear_mines, mines.clear),
    Deed.CLEAR_ROAD_BLOCK: UnitAction(_on_road_block, _clear_road_block),
    # X-TER-48
    Deed.SEAL_CAVE: UnitAction(_can_seal, _seal, rolls=True),
}


def may_recover(state: State, unit: Unit) -> bool:
    """For a unit that has not moved (T-REC-1, T-ACT-3, T-ACT-4, X-SCN-16)."""
    if unit.figures >= unit.strength:
        return False
    rules, terrain = state.scenario.rules, state.field.ground[unit.at].terrain
    return (
        (
            (rules.hospital_recovery and terrain is Terrain.HOSPITAL)
            or (rules.oasis_recovery and terrain is Terrain.OASIS)
            or unit.at in rules.recovery
        )
        and unit.kind.arm is Arm.INFANTRY
        and unit.type is not UnitType.TRUCK
        and unit.id not in state.resupplied
        and not state.enemy_adjacent(unit.side, unit.at)
    )


def recover(referee: Referee, unit: Unit) -> None:
    """T-REC-2, T-REC-3."""
    state = referee.state
    in_hospital = state.field.ground[unit.at].terrain is Terrain.HOSPITAL
    dice = _HOSPITAL_DICE if in_hospital else dice_for_hand(state, unit.side)
    why = phrase("Recovery on {hex}", hex=referee.name(unit.at))
    restore(
        referee, unit, len(referee.roll_for(unit.side, Purpose.RECOVERY, why, dice, {Die.INFANTRY, Die.STAR}))
    )

"""The enemy's counters. One that leaves the map returns to the pool (F-UNIT-3)."""

from core.fof.charts.units import Kind, UnitType
from core.fof.state import State


def free_counters(state: State, word: str) -> int:
    return state.mission.enemy.pool.get(word, 0) - sum(unit.type.word == word for unit in state.units)


def free_type(state: State, *kinds: Kind) -> UnitType | None:
    """A type with a free counter that plays one of these parts, the earliest if it can."""
    free = [row for row in state.mission.enemy_types if free_counters(state, row.word) > 0]
    return next((row for kind in kinds for row in free if row.kind is kind), None)

"""The enemy's counters. One that leaves the map returns to the pool (F-UNIT-3)."""

from core.fof.charts.units import Kind
from core.fof.state import State


def free_counters(state: State, kind: Kind) -> int:
    return state.mission.enemy.pool.get(kind, 0) - sum(unit.kind is kind for unit in state.units)

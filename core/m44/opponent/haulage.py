"""Which of the hexes that a unit of trucks can reach a player is likeliest to want."""

from collections.abc import Iterable

from core.m44.board import Hex, distance
from core.m44.opponent.goals import goals, remoteness
from core.m44.opponent.map_cache import MapCache
from core.m44.opponent.styles import COMPUTER
from core.m44.opponent.unit_value import UnitValue
from core.m44.specials import resupply
from core.m44.units import Unit
from core.m44.view import View


def truck_ranks(view: View, truck: Unit, ends: Iterable[Hex]) -> dict[Hex, tuple[int, ...]]:
    """Lowest is best: the most figures to give, no enemy next door, then nearest to its exit or friends."""
    state = view.known
    assert state
    heading = goals(state, truck, UnitValue(state, truck.side, COMPUTER), MapCache(state), [])
    enemies = state.enemy_hexes(truck.side)

    def rank(at: Hex) -> tuple[int, ...]:
        served = resupply.receivers(state, truck, at) if resupply.supplies(state, truck) else []
        figures = min(truck.figures, sum(unit.strength - unit.figures for unit in served))
        gap = min((distance(at, enemy) for enemy in enemies), default=0)
        return -figures, gap == 1, round(4 * remoteness(heading, at)), -gap

    return {at: rank(at) for at in ends}

"""Each side's chance of winning, from what both can see."""

from math import exp, log, sqrt
from typing import NamedTuple

from core.m44.board import distance
from core.m44.combat.hits import hitting_faces
from core.m44.opponent.hex_value import HexValue
from core.m44.opponent.learnt import LEARNT
from core.m44.opponent.map_cache import MapCache
from core.m44.opponent.styles import COMPUTER
from core.m44.opponent.threats import USUAL_ORDERS
from core.m44.opponent.unit_value import UnitValue, hit_chance, might
from core.m44.sides import ENEMY, Side
from core.m44.state import State
from core.m44.unit_kinds import Arm

_REACH = 6


class Assets(NamedTuple):
    """What speaks for one side, or against it."""

    # The medals that it needs, and the dice that the cheapest of them would take.
    needs: float
    dice_needed: float
    # Its units, and the shares of them that are armor, artillery and in cover.
    army: float
    armor: float
    artillery: float
    sheltered: float
    cards: float
    # Its three best shots, against the medals that it needs: if it is on turn, and if it is not.
    shots_now: float
    shots_later: float
    # The medals on the ground that it is near, against those that it needs.
    prizes_near: float


def winning_chance(state: State, side: Side) -> float:
    """At the start of a turn, between two experts. No hidden card goes into it."""
    if state.result:
        return 0.5 if state.result.winner is None else float(state.result.winner == side)
    weights = [LEARNT.chances[name] for name in Assets._fields]
    return 1 / (1 + exp(-sum(a * b for a, b in zip(weights, advantages(state, side), strict=True))))


def advantages(state: State, side: Side) -> list[float]:
    """Its assets less the enemy's."""
    return [a - b for a, b in zip(_assets(state, side), _assets(state, ENEMY[side]), strict=True)]


def _assets(state: State, side: Side) -> Assets:
    worth = UnitValue(state, side, COMPUTER)
    hex_value, needs = HexValue(worth, MapCache(state), [], 1.0), max(1, worth.needs[side])
    units = [unit for unit in state.forces(side) if unit.kind.weapon]
    costs = sorted(
        2 + (enemy.figures / hit_chance(hitting_faces(enemy.type), enemy.type))
        for enemy in state.forces(ENEMY[side])
    )
    shots = sum(sorted(hex_value.roving_shot(unit, unit.at) for unit in units)[-USUAL_ORDERS:]) / sqrt(needs)
    prizes = sum(
        objective.medals * max(0, _REACH - min(gaps, default=_REACH)) / _REACH / objective.needed
        for objective, holder in zip(state.scenario.objectives, state.holders, strict=True)
        if objective.side in (side, None) and holder is not side
        for gaps in [[distance(unit.at, at) for unit in units for at in objective.hexes]]
    )
    count = max(1, len(units))
    return Assets(
        needs=sqrt(needs),
        dice_needed=sqrt(sum(costs[:needs])),
        army=log(might(units)),
        armor=sum(unit.kind.arm is Arm.ARMOR for unit in units) / count,
        artillery=sum(unit.kind.arm is Arm.ARTILLERY for unit in units) / count,
        sheltered=sum(hex_value.shelter(unit, unit.at) for unit in units) / count,
        cards=log(max(1, state.armies[side].hand_limit)),
        shots_now=shots * (side is state.active),
        shots_later=shots * (side is not state.active),
        prizes_near=min(1.0, prizes / needs),
    )

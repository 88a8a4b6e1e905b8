"""Each side's chance of winning, from what both can see."""

from math import exp

from core.m44.opponent.expert.network import shipped
from core.m44.opponent.expert.sketching import side_number, sketch
from core.m44.opponent.expert.value import take_turn, value
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.state import State


def winning_chance(state: State, side: Side) -> float:
    """At the start of a turn, between two experts. No hidden card goes into it."""
    if state.result:
        return 0.5 if state.result.winner is None else float(state.result.winner == side)
    position = sketch(state, [unit for each in SIDES for unit in state.forces(each)], shipped())
    take_turn(position, side_number(state, ENEMY[state.active]))
    worth = value(position) * (-1 if side is state.active else 1)
    return 1 / (1 + exp(-shipped().odds * worth))

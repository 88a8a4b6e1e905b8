"""Each side's chance of winning, from what both can see."""

from math import exp

from core.m44.opponent.expert.network import shipped
from core.m44.opponent.expert.sketching import side_number, sketch
from core.m44.opponent.expert.value import take_turn, value
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.state import State

# The network overrates being on turn, which would make quiet turns look like blunders. So this share of the
# value is that of the same position with the other side to play.
_AS_IF_PASSED = 0.25


def winning_chance(state: State, side: Side) -> float:
    """At the start of a turn, between two experts. No hidden card goes into it."""
    if state.result:
        return 0.5 if state.result.winner is None else float(state.result.winner == side)
    position = sketch(state, [unit for each in SIDES for unit in state.forces(each)], shipped())
    worth = 0.0
    for judge, share in ((ENEMY[state.active], 1 - _AS_IF_PASSED), (state.active, _AS_IF_PASSED)):
        take_turn(position, side_number(state, judge))
        worth += value(position) * (share if judge is side else -share)
    return 1 / (1 + exp(-shipped().odds * worth))

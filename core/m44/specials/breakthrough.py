"""The armor that each side still has for its breakthrough (X-ABT-1, X-SCN-12)."""

from core.m44.sides import Side
from core.m44.state import State
from core.m44.units import Recruit


def waiting_armor(state: State, side: Side) -> tuple[Recruit, ...]:
    pools = (state.breakthrough_armor, state.second_breakthrough_armor)
    pairs = zip(state.scenario.rules.breakthroughs, pools, strict=False)
    return next((pool for rule, pool in pairs if rule.side is side), ())


def keep_armor(state: State, side: Side, armor: tuple[Recruit, ...]) -> None:
    """For a side that has a breakthrough."""
    if state.scenario.rules.breakthroughs[0].side is side:
        state.breakthrough_armor = armor
    else:
        state.second_breakthrough_armor = armor


def forfeit_the_rest(state: State) -> bool:
    """At the end of a turn: armor comes on one turn only. True if any was given up."""
    begun, state.breakthrough_begun = state.breakthrough_begun, False
    if given_up := begun and bool(waiting_armor(state, state.active)):
        keep_armor(state, state.active, ())
    return given_up

"""The attacks that a seat's ordered units still have, whether or not it may make them at this step."""

from core.engine.decision import Option
from core.m44.sides import side_of
from core.m44.state import Phase, State
from core.m44.turn import battles
from core.m44.turn.command import waits_for_others
from core.m44.turn.flow import question_for
from core.m44.turn.orders import ordered_units, roster


def unused(state: State, seat: str) -> list[Option]:
    """Battles, resupplies, and what a unit may do in their place."""
    enemies = state.enemy_hexes(side_of(seat))
    return [
        option
        for command in state.commands
        if command.seat == seat and command.phase is not Phase.DONE
        for unit, order in ordered_units(state, command)
        for option in battles.options(state, command, unit, order, enemies)
    ]


def only_orders_stand_before(state: State, seat: str) -> bool:
    """They are held up by a choice of orders, which the seat is free to give up (M-TRN-2)."""
    if state.stack or question_for(state, seat):
        return False
    return any(
        command.seat == seat and roster(state, command).open and not waits_for_others(state, command)
        for command in state.commands
    )

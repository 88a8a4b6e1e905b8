"""One seat's orders, moves and battles, as a single decision that is asked again after each answer."""

from core.engine.decision import Action, Decision, Option
from core.m44.actions import ACT, CHOOSE, END, ENDING, MOVE, ORDER, PASS, PASSING, Ask, Deed
from core.m44.campaign import entering
from core.m44.effects import EFFECTS
from core.m44.referee import Referee
from core.m44.scenario import Pace
from core.m44.sides import side_of
from core.m44.state import Command, Phase, State
from core.m44.turn import battles, card_uses, dig_in, moves
from core.m44.turn.move_options import may_move_again, move_options, order_option
from core.m44.turn.orders import ensure_ordered, ordered_units, roster

_MOVING = frozenset({Phase.ORDERS, Phase.MOVES})


def waits_for_others(state: State, command: Command) -> bool:
    """At the strict pace, all generals move before any battles (X-OVL-10)."""
    if not state.scenario.overlord or state.pace is not Pace.STRICT:
        return False
    return any(other.phase in _MOVING for other in state.commands if other is not command)


def decision(state: State, command: Command) -> Decision | None:
    if command.phase is Phase.DONE:
        return None
    held_back, moving = waits_for_others(state, command), command.phase in _MOVING
    if held_back and not moving:
        return None
    effect = EFFECTS[command.effect]
    ordered, (waiting, choice_is_open) = ordered_units(state, command), roster(state, command)

    early: list[Option] = []
    if moving:
        for unit, order in waiting:
            early.append(order_option(state, command, unit, order))
            early += move_options(state, command, unit, order)
        for unit, order in ordered:
            if not order.moved:
                early += move_options(state, command, unit, order)
    if command.phase is Phase.ORDERS:
        early += card_uses.options(state, command)
        if state.scenario.campaign:
            early += entering.options(state, command)

    late: list[Option] = []
    if (ordered or waiting) and not (choice_is_open or held_back):
        enemies = state.enemy_hexes(side_of(command.seat))
        for unit, order in (*ordered, *waiting):
            late += battles.options(state, command, unit, order, enemies)
            if not early and (order.moved or not moving) and may_move_again(effect, unit, order):
                late += move_options(state, command, unit, order, again=True)

    if early or held_back:
        return Decision(command.seat, Ask.ORDERS, [*early, *late, PASSING, ENDING])
    return Decision(command.seat, Ask.BATTLES, [*late, ENDING])


def apply(referee: Referee, command: Command, action: Action) -> None:
    state, verb = referee.state, action.verb
    what = action.args[1] if verb == ACT else None
    if verb == MOVE:
        moves.move(referee, command, state.named(action.args[0]), state.board.by_name[action.args[1]])
    elif verb == ORDER:
        ensure_ordered(referee, command, state.named(action.args[0]))
    elif action == END:
        end(referee, command)
    elif action == PASS:
        command.phase = Phase.BATTLES
    elif what == Deed.EXIT:
        moves.take_exit(referee, command, state.named(action.args[0]))
    elif what == Deed.RECOVER:
        moves.recover(referee, command, state.named(action.args[0]))
    elif entering.is_meant(action):
        entering.begin(referee, command, action)
    elif what in card_uses.DEEDS or verb == CHOOSE:
        card_uses.apply(referee, command, action)
    else:
        battles.apply(referee, command, action)


def end(referee: Referee, command: Command) -> None:
    referee.show_cards()
    dig_in.lay_sandbags(referee, command)
    command.phase = Phase.DONE

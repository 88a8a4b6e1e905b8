"""Why an action is not listed, in words. Nothing here depends on what the seat may not know."""

from core.engine.decision import Action, Decision
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44 import actions
from core.m44.actions import QUESTIONS, Ask, Deed
from core.m44.board import Hex
from core.m44.campaign import entering
from core.m44.cards import CARDS
from core.m44.combat import targeting
from core.m44.combat.attack import AMBUSH
from core.m44.combat.refusals import refuse_target, refuse_unit
from core.m44.effects import EFFECTS
from core.m44.movement.reach import exit_route
from core.m44.movement.refusals import refuse_destination
from core.m44.seats import in_sections, seats, units_under
from core.m44.sides import side_of
from core.m44.specials import resupply, unit_actions
from core.m44.specials.frozen import until
from core.m44.state import Command, Order, Phase, State
from core.m44.turn import flow
from core.m44.turn.battles import battle_restriction, entitlement_restriction
from core.m44.turn.card_orders import NOT_FOR_TRUCKS
from core.m44.turn.command import waits_for_others
from core.m44.turn.move_options import may_move_again
from core.m44.turn.orders import can_be_ordered, order_for, roster
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit

_MOST_LISTED = 6

# How many hexes each verb names, and how it is typed.
_USAGE = {
    actions.ORDER: (1, "/order C2"),
    actions.MOVE: (2, "/move C2 C3"),
    actions.BATTLE: (2, "/battle C3 C4"),
    actions.RESUPPLY: (2, "/resupply C2 C3 1"),
    actions.ACT: (1, "/act C2 clear-wire"),
}

# fmt: off
_CONDITIONS = {
    Deed.EXIT: (phrase("A unit exits from one of its side's exit hexes, with a hex of movement to spare."),
                "M-MED-11"),
    Deed.RECOVER: (phrase(
        "Weakened infantry recovers unmoved on a hex that allows it, with no enemy near."),
        "T-REC-1"),
    Deed.CLEAR_WIRE: (phrase("Only infantry on wire can clear it."), "M-TER-22"),
    Deed.CLEAR_MINES: (phrase("Only engineers on an enemy minefield can clear it."), "X-UNI-13"),
    Deed.CLEAR_ROAD_BLOCK: (phrase("Only engineers on a road block can clear it."), "X-UNI-13"),
    Deed.SEAL_CAVE: (phrase("Only Allied infantry on a cave, with no enemy adjacent, can seal it."),
                     "X-TER-48"),
    Deed.BLOW_BRIDGE: (phrase(
        "A marked bridge is blown with a section card that covers it, before any unit is ordered."),
        "X-BLOW-1"),
    Deed.AIRLIFT: (phrase(
        "Infantry is flown to your empty airfield with an order of Direct from HQ, if the scenario allows."),
        "T-REI-1"),
    Deed.PARADROP: (phrase(
        "A drop needs its time to have come, and an order left from a card that covers its aiming hex."),
        "X-SCN-14"),
    Deed.BRING_ARMOR: (phrase(
        "Breakthrough armor needs an order, and a free hex of the enemy's baseline that the card covers."),
        "X-ABT-1"),
}
# fmt: on
_NO_DEEDS_OF_TRUCKS = {
    Deed.CLEAR_WIRE: (phrase("Trucks cannot remove wire."), "T-TER-5"),
    Deed.RECOVER: (phrase("Trucks never recover, at a hospital or at an oasis."), "T-ACT-3"),
}


def explain(state: State, seat: str, action: Action) -> Refused:
    owed = flow.decisions(state)
    decision = next((decision for decision in owed if decision.seat == seat), None)
    if decision is None:
        return _out_of_turn(state, owed, action)
    question = flow.question_for(state, seat)
    try:
        refusal = (
            question.explain(state, action) if question else _in_command(state, state.command(seat), action)
        )
    except Refused as raised:
        return raised
    return refusal or _not_now(decision)


def _out_of_turn(state: State, owed: list[Decision], action: Action) -> Refused:
    if action == AMBUSH:
        return Refused(
            phrase(
                "Ambush answers a close assault on a unit that can fire back, which trucks cannot. "
                "Say when to spring it in your standing orders."
            ),
            "M-CARD-21",
        )
    waiting = {decision.seat for decision in owed}
    titles = tuple(seat.title for seat in seats(state.scenario) if seat.name in waiting)
    return Refused(phrase("It is not your move. The game is waiting for: {seats}.", seats=titles or ("–",)))


def _not_now(decision: Decision) -> Refused:
    question = QUESTIONS[Ask(decision.kind)]
    if decision.secret_slots or len(decision.options) > _MOST_LISTED:
        return Refused(phrase("That is not possible now. {question} See /options.", question=question))
    ways = tuple(str(option.action) for option in decision.options)
    return Refused(
        phrase("That is not possible now. {question} You can use: {ways}.", question=question, ways=ways)
    )


def _in_command(state: State, command: Command, action: Action) -> Refused | None:
    if action.verb == actions.PLAY:
        return Refused(
            phrase("This turn's card has been played. Finish the turn, or take it back with /undo.")
        )
    if action.verb == actions.ADVANCE.verb:
        return Refused(
            phrase("There is no ground to take. It is offered after a close assault, if the unit may enter."),
            "M-TG-2",
        )
    if state.scenario.campaign and entering.is_meant(action):
        return entering.refusal(state, command, action)
    if action.verb not in _USAGE:
        return None
    hexes = _hexes(state, action)
    if action.verb == actions.ACT:
        return _refuse_deed(state, command, hexes[0], action.args[1:])
    unit, order = _ordered(state, command, hexes[0])
    if action.verb == actions.ORDER:
        return Refused(phrase("The unit on {hex} has its order already.", hex=action.args[0]), "M-ORD-1")
    if action.verb == actions.MOVE:
        return _refuse_move(state, command, unit, order, hexes[1])
    if action.verb == actions.RESUPPLY:
        if any(option.action == action for option in resupply.options(state, command, unit, order)):
            return _too_soon(state, command)
        return resupply.refuse(state, command, unit, order, hexes[1])
    if bar := battle_restriction(state, command, unit, order):
        return refuse_unit(state, unit, bar)
    stance = targeting.stance_of(state, unit, order, EFFECTS[command.effect])
    return refuse_target(state, stance, hexes[1]) or _too_soon(state, command)


def _hexes(state: State, action: Action) -> list[Hex]:
    count, example = _USAGE[action.verb]
    if len(action.args) < count:
        raise Refused(phrase("Name the hexes, as in {example}.", example=example))
    if len(action.args) > count and state.board.find(action.args[count]) is not None:
        raise Refused(phrase("That is too many hexes. Type it like this: {usage}", usage=example))
    return [named_hex(state, name) for name in action.args[:count]]


def named_hex(state: State, name: str) -> Hex:
    board = state.board
    at = board.find(name)
    if at is None:
        corners = {
            "first": board.names[board.baseline(True)[0]],
            "last": board.names[board.baseline(False)[-1]],
        }
        raise Refused(
            phrase(
                'There is no hex "{typed}". They run from {first} to {last}.', typed=quoted(name), **corners
            ),
            "M-BRD-5",
        )
    return at


def _ordered(state: State, command: Command, at: Hex) -> tuple[Unit, Order]:
    unit, name = state.units.get(at), state.board.names[at]
    if unit is None or unit.side is not side_of(command.seat):
        raise Refused(phrase("You have no unit on {hex}.", hex=name), "M-ORD-1")
    if at != unit.at:
        raise Refused(
            phrase("Name a train by its locomotive, {hex}.", hex=state.board.names[unit.at]), "T-TRN-2"
        )
    if order := order_for(state, command, unit):
        return unit, order
    raise Refused(*_why_unordered(state, command, unit, name))


def _why_unordered(state: State, command: Command, unit: Unit, name: str) -> tuple[Phrase, str]:
    if unit.id in state.orders or unit not in units_under(state, command.seat):
        return phrase("The unit on {hex} is under another general this turn.", hex=name), "X-OVL-4"
    if unit.frozen:
        return phrase(
            "The unit on {hex} takes no orders {until}.", hex=name, until=until(unit.frozen)
        ), "X-SCN-13"
    if not can_be_ordered(state, unit):
        if unit.kind.move:
            return phrase("The unit on {hex} has just arrived. Order it next turn.", hex=name), "T-REI-2"
        return phrase("An airplane on the ground is never ordered."), "T-AIR-1"
    if any(unit.id in quota.units for quota in command.quotas):
        return phrase("The unit on {hex} has no order, and none is left for it.", hex=name), "M-ORD-1"
    play = command.cards[0] if command.cards else None
    if play is None or play.acts_as is None:
        return phrase("There is no order for the unit on {hex} this turn.", hex=name), "M-ORD-1"
    card, sections = CARDS[play.acts_as], tuple(n for other in command.cards for n in other.sections)
    if sections and not in_sections(state, [unit], sections):
        return phrase("{hex} is outside the section of {card}.", hex=name, card=card.name), "M-ORD-3"
    if unit.type is UnitType.TRUCK and play.acts_as in NOT_FOR_TRUCKS:
        return phrase("{card} cannot order trucks.", card=card.name), NOT_FOR_TRUCKS[play.acts_as]
    reason = phrase(
        "{card} cannot order the unit on {hex}. {summary}", card=card.name, hex=name, summary=card.summary
    )
    return reason, card.rule


def _refuse_move(state: State, command: Command, unit: Unit, order: Order, to: Hex) -> Refused | None:
    effect, name = EFFECTS[command.effect], state.board.names[unit.at]
    if effect.card and not effect.moves:
        card = CARDS[effect.card]
        return Refused(phrase("Units do not move under {card}.", card=card.name), card.rule)
    if not may_move_again(effect, unit, order):
        if order.moved:
            return Refused(
                phrase("The unit on {hex} has moved already. Use /undo to change that.", hex=name), "M-MOV-1"
            )
        if command.phase is Phase.BATTLES:
            return Refused(phrase("Movement is over: all moves come before the first battle."), "M-TRN-3")
    return refuse_destination(state, unit, effect, to) or _too_soon(state, command)


def _refuse_deed(state: State, command: Command, at: Hex, words: tuple[str, ...]) -> Refused | None:
    if len(words) != 1 or words[0] not in tuple(Deed):
        return Refused(phrase("Say what to do there: {deeds}.", deeds=tuple(what.value for what in Deed)))
    what = Deed(words[0])
    if what in unit_actions.UNIT_ACTIONS or what in (Deed.EXIT, Deed.RECOVER):
        unit, order = _ordered(state, command, at)
        if unit.type is UnitType.TRUCK and what in _NO_DEEDS_OF_TRUCKS:
            return Refused(*_NO_DEEDS_OF_TRUCKS[what])
        if what in unit_actions.UNIT_ACTIONS:
            unit_action = unit_actions.UNIT_ACTIONS[what]
            possible = unit_actions.has_unit_actions(state, unit) and unit_action.possible(state, unit)
            if possible and (bar := entitlement_restriction(state, command, unit, order)):
                return refuse_unit(state, unit, bar)
        elif what is Deed.EXIT:
            possible = exit_route(state, unit, EFFECTS[command.effect]) is not None
            if possible and order.moved:
                reason = phrase(
                    "Leaving the board is a whole move. Use /undo, then exit from where the unit started."
                )
                return Refused(reason, "M-MED-11")
        else:
            possible = not order.moved and unit_actions.may_recover(state, unit)
        if possible and (refusal := _too_soon(state, command)):
            return refusal
    return Refused(*_CONDITIONS[what])


def _too_soon(state: State, command: Command) -> Refused | None:
    """For something that will be allowed once the orders, or the other generals' moves, are done."""
    waiting, is_open = roster(state, command)
    if is_open:
        hexes = tuple(state.board.names[unit.at] for unit, _ in waiting)
        return Refused(
            phrase(
                "First give your other orders with /order, or give them up with /pass. Waiting: {hexes}.",
                hexes=hexes,
            ),
            "M-TRN-2",
        )
    if waits_for_others(state, command):
        return Refused(
            phrase("Battles begin when every general has moved. Use /pass when you have."), "X-OVL-10"
        )
    return None

"""Trucks and half-tracks give their figures to weakened neighbours."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from core.m44.actions import RESUPPLY
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex, distance
from core.m44.combat.losses import withdraw
from core.m44.combat.refusals import refuse_unit
from core.m44.events import Resupplied
from core.m44.medals import review_survivors
from core.m44.previews import ResupplyPreview
from core.m44.referee import Referee
from core.m44.state import Command, Order, State
from core.m44.terrain import GROUND_ARMS
from core.m44.turn_summary import Gain
from core.m44.unit_kinds import Arm
from core.m44.units import Unit

# No other bar to battle keeps a truck from resupplying (T-OPEN-5, T-OPEN-21, T-LC-3).
_IDLING = frozenset({Restriction.ON_THE_MOVE, Restriction.JUST_ARRIVED})


def supplies(state: State, unit: Unit) -> bool:
    """T-OPEN-11."""
    return unit.kind.supplies and not state.scenario.rules.no_resupply


def giver_restriction(state: State, command: Command, truck: Unit, order: Order) -> Restriction | None:
    """Resupply takes the place of a battle, and is over once another unit acts (T-OPEN-1, T-OPEN-4)."""
    if truck.aboard:
        return Restriction.ABOARD
    if order.bar in _IDLING:
        return order.bar
    if order.battles:
        return Restriction.BATTLED
    if truck.id in state.resupplied:
        return Restriction.RESUPPLIED
    return Restriction.BUSY if order.busy and command.acting != truck.id else None


def unserved(state: State, truck: Unit, unit: Unit) -> str | None:
    """The rule that keeps an adjacent unit from being resupplied, if one does."""
    if unit.side is not truck.side or unit.id == truck.id:
        return "T-RES-1"
    if unit.strength == 1:
        return "T-RES-4"
    if unit.kind.arm not in GROUND_ARMS:
        return "T-RES-5" if unit.kind.arm is Arm.TRAIN else "T-OPEN-7"
    if unit.aboard:
        return "T-RES-6"
    if unit.figures == unit.strength:
        return "T-RES-2"
    order = state.orders.get(unit.id)
    return "T-OPEN-3" if order and (order.battles or order.busy) else None


def receivers(state: State, truck: Unit, at: Hex) -> list[Unit]:
    """The units that it could resupply from a hex."""
    neighbours = [state.units[other] for other in state.board.neighbours[at] if other in state.units]
    return [unit for unit in neighbours if not unserved(state, truck, unit)]


def options(state: State, command: Command, truck: Unit, order: Order) -> list[Option]:
    if not supplies(state, truck) or giver_restriction(state, command, truck, order):
        return []
    names = state.board.names
    return [
        Option(
            Action(RESUPPLY, (names[truck.at], names[unit.at], str(figures))),
            preview=ResupplyPreview(
                truck.at, unit.at, truck.figures - figures, unit.figures + figures, unit.strength
            ),
        )
        for unit in receivers(state, truck, truck.at)
        for figures in range(1, min(truck.figures, unit.strength - unit.figures) + 1)
    ]


def resupply(referee: Referee, truck: Unit, unit: Unit, figures: int) -> None:
    """T-RES-10, T-RES-13, T-RES-14, T-OPEN-9."""
    state = referee.state
    referee.emit(Resupplied(referee.troops(truck), referee.troops(unit), figures))
    state.trail = replace(
        state.trail, gains=(*state.trail.gains, Gain(unit.side, truck.at, unit.at, figures))
    )
    state.orders[truck.id] = replace(state.orders[truck.id], busy=True)
    state.resupplied += (unit.id,)
    state.put(replace(unit, figures=unit.figures + figures))
    if figures < truck.figures:
        state.put(replace(truck, figures=truck.figures - figures))
    else:
        withdraw(referee, truck)
        review_survivors(referee)


def refuse(state: State, command: Command, truck: Unit, order: Order, at: Hex) -> Refused:
    """Why an ordered unit cannot resupply that hex with the figures asked for."""
    names = state.board.names
    name, unit = names[at], state.units.get(at)
    if not truck.kind.supplies:
        return Refused(phrase("There are no trucks on {hex}.", hex=names[truck.at]), "T-BAT-2")
    if not supplies(state, truck):
        return Refused(phrase("There is no resupply in this scenario."), "T-OPEN-11")
    bar = giver_restriction(state, command, truck, order)
    if bar is Restriction.BUSY:
        reason = phrase(
            "The trucks on {hex} have finished: another unit has acted since.", hex=names[truck.at]
        )
        return Refused(reason, "T-OPEN-4")
    if bar:
        return refuse_unit(state, truck, bar)
    rule = unserved(state, truck, unit) if unit and distance(truck.at, at) == 1 else "T-RES-1"
    if unit and not rule:
        most = min(truck.figures, unit.strength - unit.figures)
        reason = counted(
            "The trucks can give the unit on {hex} only {n} figure.",
            "The trucks can give the unit on {hex} from 1 to {n} figures.",
            most,
            hex=name,
        )
        return Refused(reason, "T-RES-11")
    reasons = {
        "T-RES-1": phrase("Trucks resupply a friendly unit next to them, and {hex} is not one.", hex=name),
        "T-RES-2": phrase("The unit on {hex} is at its starting strength.", hex=name),
        "T-RES-4": phrase("A unit of a single figure is never resupplied."),
        "T-RES-5": phrase("A train is never resupplied."),
        "T-RES-6": phrase("A unit in a landing craft is never resupplied."),
        "T-OPEN-3": phrase("The unit on {hex} has battled or acted this turn, so it must wait.", hex=name),
        "T-OPEN-7": phrase("Only ground units are resupplied."),
    }
    return Refused(reasons[rule or "T-RES-1"], rule)

"""The checks that every order of an impulse must pass, whatever it is."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.orders.order import Order, Taker, taker
from core.fof.state import State
from core.fof.steps import Impulse
from core.fof.units.unit import Unit


def why_unfit(state: State, impulse: Impulse, order: Order, unit: Unit) -> Refused | None:
    """Why the unit cannot take the order from anyone."""
    kind = taker(state, unit)
    if kind not in order.takers:
        if kind is Taker.VEHICLE:
            return Refused(
                phrase("A vehicle moves and fires in the vehicle phase. Activate it for that."), "F-VEH-2"
            )
        if unit.team:
            return Refused(phrase("A team of this kind cannot do that. Rally it first."), "F-UNIT-4")
        return order.refuse(phrase("That is not an order for this unit."))
    if unit.pinned and not order.while_pinned:
        return order.refuse(phrase("A pinned unit can only move, seek cover or be unpinned."))
    if unit.aboard is not None and not order.while_riding:
        return Refused(phrase("It is riding a vehicle. Disembark first."), "F-VEH-9")
    if order.changes_card and unit.id in impulse.moved:
        return Refused(phrase("It has already changed card in this impulse."), "F-CMD-6")
    if impulse.done and (unit.id, order.repeat_key(unit)) in impulse.done:
        return Refused(phrase("It has already done that in this impulse."), "F-CMD-6")
    return None


def note_order(impulse: Impulse, order: Order, unit: Unit) -> None:
    """F-CMD-6."""
    if not order.repeatable:
        impulse.done.append((unit.id, order.repeat_key(unit)))
    if order.changes_card:
        impulse.moved.append(unit.id)

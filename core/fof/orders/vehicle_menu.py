"""The menu of the vehicle phase (F-VEH-3)."""

from collections.abc import Iterable

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.charts.orders import OrderKind
from core.fof.orders.catalogue import VEHICLE_ORDERS
from core.fof.orders.menu import Menu
from core.fof.orders.order import Command, Order
from core.fof.previews import Target
from core.fof.units.unit import Unit
from core.fof.vehicles.gunnery import fire_to_face


class VehicleMenu(Menu):
    orders = VEHICLE_ORDERS
    out_of_phase = Refused(
        phrase("In the vehicle phase a unit can only drive, shoot, concentrate or spot."), "F-VEH-3"
    )

    def command(self, order: Order, unit: Unit) -> Command | Refused:
        if not unit.awaits_vehicle_phase:
            return Refused(phrase("It was not activated for this phase, or has already acted."), "F-3.6")
        if not unit.vehicle and order.kind is not OrderKind.SHOOT:
            return Refused(phrase("Activated infantry can only fire an anti-tank shot."), "F-VEH-3")
        if unit.pinned and not order.while_pinned:
            return Refused(phrase("A pinned vehicle can only fire an anti-tank shot."), "F-VEH-5")
        command = Command(self.state, unit, unit)
        return order.refusal(command) or command

    def cost(self, order: Order) -> int:
        return 0

    def warnings(self, order: Order, command: Command, target: Target) -> Iterable[Phrase]:
        unit = command.unit
        if unit.vehicle and not unit.attacked and fire_to_face(self.state, unit):
            yield phrase("It first faces the fire on its card, which may stop it.")
        yield from order.warnings(command, target)

    def commits(self, order: Order, command: Command, target: Target) -> bool:
        return True

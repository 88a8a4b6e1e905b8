"""Orders about radios and phone lines (F-ACT-10, F-ACT-11, F-COM-4)."""

from collections.abc import Iterable

from core.fof.attempts import Outcome
from core.fof.charts.items import LONG_RANGE_RADIOS, Item, Line
from core.fof.charts.orders import OrderKind
from core.fof.events import Handling, LineChanged, LoadChanged
from core.fof.orders.order import INFANTRY, Command, Order
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.loads import give, take
from core.fof.units.unit import Unit


class SwitchNet(Order):
    kind = OrderKind.SWITCH_NET
    while_riding = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return any(radio in unit.load for radio in LONG_RANGE_RADIOS)

    def targets(self, command: Command) -> Iterable[Target]:
        """The target is what the radio becomes."""
        return [Target(item=self._other(radio)) for radio in LONG_RANGE_RADIOS if radio in command.unit.load]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit = command.unit
        assert target.item
        take(unit, self._other(target.item))
        give(unit, target.item)
        referee.tell(LoadChanged(unit.who, unit.at, Handling.RECEIVED, target.item, 1))

    def _other(self, radio: Item) -> Item:
        return Item.FIRE_RADIO if radio is Item.BATTALION_RADIO else Item.BATTALION_RADIO


class RepairLine(Order):
    kind = OrderKind.REPAIR_LINE
    takers = INFANTRY

    def concerns(self, state: State, unit: Unit) -> bool:
        return state.map[unit.at].line is Line.CUT

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        state.map[unit.at].line, unit.exposed = Line.INTACT, True
        referee.tell(LineChanged(unit.at, Line.INTACT))


class ToggleLine(Order):
    """Free: whether a carrier lays phone line as it leaves a card (F-COM-4)."""

    repeatable = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return Item.PHONE_LINE in unit.load and unit.lays_line == (self.kind is OrderKind.KEEP_LINE)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        command.unit.lays_line = not command.unit.lays_line


class KeepLine(ToggleLine):
    kind = OrderKind.KEEP_LINE


class LayLine(ToggleLine):
    kind = OrderKind.LAY_LINE

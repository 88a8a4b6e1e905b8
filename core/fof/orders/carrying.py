"""Orders about loads and passengers (F-ACT-20, F-UNIT-9, F-VEH-9)."""

from collections.abc import Iterable

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.board.card import Ground
from core.fof.board.movement import move, why_stuck
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US
from core.fof.charts.units import Kind
from core.fof.events import Change, Handling, LoadChanged, UnitChanged
from core.fof.fire.basic import stop_firing
from core.fof.orders.catches import mines_on
from core.fof.orders.order import CARRIERS, Command, Order, named_unit
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.loads import drop, droppable, give, lift, room_for, use_up
from core.fof.units.unit import Unit


def _why_no_room(unit: Unit, item: Item | None) -> Refused | None:
    if item and room_for(unit, item) > 0:
        return None
    return Refused(phrase("{unit} cannot carry any more.", unit=unit.tag), "F-UNIT-9")


class PickUp(Order):
    kind = OrderKind.PICK_UP
    takers = CARRIERS
    repeatable = True
    no_target = phrase("Nothing lies in its area.")

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(item=lying.item) for lying in self._within_reach(command)]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        return _why_no_room(command.unit, target.item)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        lying = next(lying for lying in self._within_reach(command) if lying.item is target.item)
        number = min(lying.number, room_for(unit, lying.item))
        give(unit, lying.item, number)
        unit.exposed = True
        referee.tell(LoadChanged(unit.who, unit.at, Handling.PICKED_UP, lying.item, number))
        lift(state.map[unit.at], lying, number)

    def _within_reach(self, command: Command) -> list[Ground]:
        """Enemy casualties are captured where they lie."""
        state, _, unit = command
        ground = state.map[unit.at].ground
        return [
            lying for lying in ground if lying.cover == unit.cover and lying.item is not Item.ENEMY_CASUALTY
        ]


class HandOver(Order):
    kind = OrderKind.HAND_OVER
    takers = CARRIERS
    no_target = phrase("No other unit in its area can carry anything.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return bool(unit.load)

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        others = [other for other in state.at(unit.at, US) if other is not unit and other.cover == unit.cover]
        able = [other.tag for other in others if not other.vehicle and other.kind is not Kind.PARALYZED_TEAM]
        return [Target(units=(tag,), item=item) for item in sorted(unit.load) for tag in able]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        return _why_no_room(named_unit(command.state, target), target.item)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit, other, item = command.unit, named_unit(command.state, target), target.item
        assert item
        number = min(unit.load[item], room_for(other, item))
        give(other, item, number)
        unit.exposed = True
        referee.tell(LoadChanged(other.who, other.at, Handling.RECEIVED, item, number))
        use_up(referee, unit, item, number)


class Drop(Order):
    kind = OrderKind.DROP
    takers = CARRIERS
    repeatable = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return bool(unit.load) and bool(droppable(unit))

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(item=item) for item, _ in droppable(command.unit)]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        assert target.item
        drop(referee, command.unit, target.item, dict(droppable(command.unit))[target.item])


class Embark(Order):
    kind = OrderKind.EMBARK
    takers = CARRIERS
    no_target = phrase("No vehicle on its card takes passengers.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.aboard is None and any(other.type.seats for other in state.at(unit.at, US))

    def refusal(self, command: Command) -> Refused | None:
        return why_stuck(command.unit)

    def targets(self, command: Command) -> Iterable[Target]:
        return [
            Target(units=(other.tag,)) for other in command.state.at(command.unit.at, US) if other.type.seats
        ]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, _, unit = command
        vehicle = named_unit(state, target)
        if unit.steps + sum(rider.steps for rider in state.passengers(vehicle)) > vehicle.type.seats:
            return Refused(phrase("{vehicle} has no room for it.", vehicle=vehicle.tag), "F-VEH-9")
        if vehicle.on_patrol and not unit.on_patrol:
            return Refused(phrase("It is not with the patrol, and must stay on its card."), "F-MIS-4")
        return None

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return () if command.unit.cover is None else mines_on(command.state, command.unit.at)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        if unit.cover is not None:
            move(referee, unit, unit.at)
        stop_firing(state, unit)
        unit.aboard, unit.exposed = named_unit(state, target).id, True
        referee.tell(UnitChanged(unit.who, Change.EMBARKED))


class Disembark(Order):
    kind = OrderKind.DISEMBARK
    takers = CARRIERS
    while_riding = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.aboard is not None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit = command.unit
        unit.aboard, unit.exposed = None, True
        referee.tell(UnitChanged(unit.who, Change.DISEMBARKED))

"""Activating a unit for the vehicle phase, and what it may then do (F-ACT-9, F-VEH-3)."""

from collections.abc import Iterable

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY
from core.fof.grid import neighbours
from core.fof.orders.catches import catches_of_a_move
from core.fof.orders.order import FIGHTERS, Command, Order, Taker, named_unit, place_of
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.steps import Shot
from core.fof.units.unit import Unit
from core.fof.vehicles.driving import MOST_CARDS, drive, why_not_drive, why_not_drive_to
from core.fof.vehicles.gunnery import anti_tank_weapons, weapon_against


class Ready(Order):
    kind = OrderKind.READY
    takers = (*FIGHTERS, Taker.VEHICLE)

    def concerns(self, state: State, unit: Unit) -> bool:
        if unit.vehicle or not anti_tank_weapons(unit):
            return unit.vehicle
        return state.mission.enemy_has_vehicles

    def refusal(self, command: Command) -> Refused | None:
        return self.refuse(phrase("It is already activated.")) if command.unit.ready else None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        command.unit.ready = True


class Drive(Order):
    kind = OrderKind.DRIVE
    no_target = phrase("It cannot enter any adjacent card.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.vehicle

    def refusal(self, command: Command) -> Refused | None:
        return why_not_drive(command.state, command.unit)

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(place) for place in neighbours(command.unit.at) if place in command.state.map]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        return why_not_drive_to(command.state, command.unit, place_of(target))

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        state, _, vehicle = command
        return catches_of_a_move(state, [vehicle, *state.passengers(vehicle)], target)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        drive(referee, command.unit, place_of(target), MOST_CARDS)


class Shoot(Order):
    kind = OrderKind.SHOOT
    while_pinned = True
    no_target = phrase("No enemy vehicle has been spotted.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return bool(anti_tank_weapons(unit))

    def targets(self, command: Command) -> Iterable[Target]:
        return [
            Target(units=(enemy.tag,))
            for enemy in command.state.side(ENEMY)
            if enemy.vehicle and enemy.spotted
        ]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        enemy = named_unit(command.state, target)
        if not enemy.vehicle or enemy.side is not ENEMY:
            return self.refuse(phrase("{unit} is not an enemy vehicle.", unit=enemy.tag))
        if weapon_against(command.state, command.unit, enemy) is None:
            return self.refuse(
                phrase("{unit} is out of its sight or range, or it cannot fire from here.", unit=enemy.tag)
            )
        return None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        referee.then(Shot(command.unit.id, named_unit(command.state, target).id))

"""3.6 Mutual Vehicle and Aircraft Phase (F-3.6, F-VEH-3, F-VEH-7)."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.fof.attempts import try_for
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, US, MissionType
from core.fof.enemy.vehicles import enemy_acts
from core.fof.events import OrderGiven, Purpose
from core.fof.orders.catalogue import ORDERS
from core.fof.orders.menu import action_for
from core.fof.orders.order import NO_TARGET, Command, place_of, read_target
from core.fof.orders.vehicle_menu import VehicleMenu
from core.fof.previews import Choice, OrderPreview, Question
from core.fof.questions import END, PASS, Asker, Options, passing
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.state import State
from core.fof.steps import (
    ChooseDrive,
    ChooseVehicle,
    Driven,
    NextVehicle,
    Reactions,
    Refresh,
    VehicleAction,
)
from core.fof.units.unit import Unit
from core.fof.vehicles.driving import drive, must_stop, survives_fire
from core.fof.vehicles.gunnery import face_fire, vehicles_in_reach


def _us_choices(state: State) -> list[tuple[Unit, list[Option]]]:
    """An activated unit that can do nothing is not asked about."""
    menu = VehicleMenu(state)
    return [
        (unit, found)
        for unit in state.side(US)
        if unit.awaits_vehicle_phase and (found := list(menu.options(unit)))
    ]


def vehicles_and_aircraft(referee: Referee) -> None:
    state = referee.state
    if any(unit.vehicle for unit in state.units):
        for unit in state.side(ENEMY):
            unit.ready = unit.vehicle or bool(vehicles_in_reach(state, unit))
        referee.then(NextVehicle(ENEMY if state.mission.type is MissionType.DEFENSIVE else US))


def next_vehicle(referee: Referee, step: NextVehicle) -> None:
    """The sides alternate until one runs out. Then the other finishes."""
    state = referee.state
    enemies = [unit for unit in state.side(ENEMY) if unit.awaits_vehicle_phase]
    if (step.side is US or not enemies) and _us_choices(state):
        referee.then(ChooseVehicle(), NextVehicle(ENEMY))
    elif enemies:
        referee.then(Refresh(), NextVehicle(US))
        enemy_acts(referee, referee.pick(enemies, Purpose.ORDER, secret=True))
    else:
        for vehicle in [unit for unit in state.units if unit.vehicle and not unit.attacked]:
            face_fire(referee, vehicle)
            refresh(referee)


def vehicle_action(referee: Referee, step: VehicleAction) -> None:
    """The fire that it faces first may pin it, and so spoil what it meant to do."""
    state = referee.state
    unit, order = state.existing(step.unit), ORDERS[step.kind]
    if not survives_fire(referee, unit):
        return
    command = VehicleMenu(state).command(order, unit)
    unit.moved_or_fired = True
    if isinstance(command, Refused) or step.target not in order.legal_targets(command):
        return
    referee.then(*([Refresh(), Reactions(unit.id)] if step.kind is OrderKind.CONCENTRATE else [Refresh()]))
    outcome = try_for(referee, step.kind, unit, order.attempt(command, step.target))
    order.carry_out(referee, command, step.target, outcome)


def driven(referee: Referee, step: Driven) -> None:
    vehicle = referee.state.unit(step.unit)
    if vehicle and vehicle.side is US and step.cards_left and not must_stop(referee.state, vehicle):
        referee.then(ChooseDrive(step.unit, step.cards_left))


class NextUnit(Asker[ChooseVehicle]):
    def question(self, step: ChooseVehicle) -> Question:
        return Question.VEHICLES

    def prompt(self, state: State, step: ChooseVehicle) -> Phrase:
        tags = tuple(unit.tag for unit, _ in _us_choices(state))
        return phrase("Which activated unit moves or fires next: {units}?", units=tags)

    def options(self, state: State, step: ChooseVehicle) -> Options:
        options: Options = {}
        for unit, found in _us_choices(state):
            preview = OrderPreview(OrderKind.WAIT, unit.tag, NO_TARGET, 0)
            wait = Option(
                action_for(unit.tag, OrderKind.WAIT, NO_TARGET),
                (unit.tag, str(OrderKind.WAIT)),
                True,
                preview,
            )
            options.setdefault(unit.seat, []).extend([*found, wait])
        ending = Option(END, commits=True, preview=Choice(phrase("Do nothing more")))
        return {seat: [*found, ending] for seat, found in options.items()}

    def answer(self, referee: Referee, step: ChooseVehicle, seat: str, action: Action) -> None:
        """A unit that passes can still take a reaction shot."""
        state = referee.state
        if action == END or action.args[1] == OrderKind.WAIT:
            for unit in state.side(US):
                if (
                    unit.awaits_vehicle_phase
                    and unit.seat == seat
                    and (action == END or unit.tag == action.args[0])
                ):
                    unit.ready = False
                    referee.tell(OrderGiven(OrderKind.WAIT, None, unit.who, NO_TARGET, 0))
            return
        order, command, target = VehicleMenu(state).read(action)
        referee.tell(OrderGiven(order.kind, None, command.unit.who, target, 0))
        referee.then(VehicleAction(order.kind, command.unit.id, target))

    def explain(self, state: State, step: ChooseVehicle, seat: str, action: Action) -> Refused:
        unit = state.tagged(action.args[0]) if action.args else None
        if unit and unit.side is US and unit.seat != seat:
            return Refused(
                phrase("{unit} is played by the seat {seat}.", unit=unit.tag, seat=unit.seat), "F-3.6"
            )
        return VehicleMenu(state).explain(action)


class DriveOn(Asker[ChooseDrive]):
    def question(self, step: ChooseDrive) -> Question:
        return Question.DRIVE_ON

    def moot(self, state: State, step: ChooseDrive) -> bool:
        return not self._moves(state, step)

    def prompt(self, state: State, step: ChooseDrive) -> Phrase:
        tag = state.existing(step.unit).tag
        return counted(
            "{unit} may drive {n} more card.", "{unit} may drive {n} more cards.", step.cards_left, unit=tag
        )

    def options(self, state: State, step: ChooseDrive) -> Options:
        return {state.existing(step.unit).seat: [*self._moves(state, step), passing(phrase("Stop here"))]}

    def answer(self, referee: Referee, step: ChooseDrive, seat: str, action: Action) -> None:
        if action != PASS:
            drive(
                referee,
                referee.state.existing(step.unit),
                place_of(read_target(action.args[1:])),
                step.cards_left,
            )

    def explain(self, state: State, step: ChooseDrive, seat: str, action: Action) -> Refused | None:
        vehicle, target = state.existing(step.unit), read_target(action.args[1:])
        if action.verb == "move" and action.args[:1] == (vehicle.tag,) and target.at:
            return ORDERS[OrderKind.DRIVE].target_refusal(Command(state, vehicle, vehicle), target)
        return None

    def _moves(self, state: State, step: ChooseDrive) -> list[Option]:
        vehicle, order = state.existing(step.unit), ORDERS[OrderKind.DRIVE]
        command = Command(state, vehicle, vehicle)
        targets = [] if order.refusal(command) else order.legal_targets(command)
        return [replace(VehicleMenu(state).option(order, command, target), path=()) for target in targets]

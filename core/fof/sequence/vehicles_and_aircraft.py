"""3.6 Mutual Vehicle and Aircraft Phase (F-3.6, F-VEH-3, F-VEH-6 to F-VEH-8)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.fof.asking import END, PASS, Asker, Options, passing
from core.fof.attempts import try_for
from core.fof.enemy import actions
from core.fof.events import Departure, OrderGiven, Purpose
from core.fof.grid import distance
from core.fof.orders.catalogue import ORDERS, VEHICLE_ORDERS
from core.fof.orders.menu import Menu, action_for
from core.fof.orders.order import NO_TARGET, Command, Order, named_unit, place_of, read_target
from core.fof.previews import Choice, OrderPreview, Question, Target
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.standing import ASK, QUICK_SHOTS, REACTION_SHOTS, setting
from core.fof.state import State
from core.fof.steps import (
    ChooseDrive,
    ChooseVehicle,
    Driven,
    NextVehicle,
    OfferShot,
    Reactions,
    Refresh,
    Shot,
    VehicleAction,
)
from core.fof.tables.hierarchies import EnemyAction
from core.fof.tables.orders import OrderKind
from core.fof.tables.terms import ENEMY, US, MissionType
from core.fof.units.changes import depart
from core.fof.units.unit import Unit
from core.fof.vehicles.driving import drive, must_stop
from core.fof.vehicles.gunnery import face_fire, kill_chance, shoot, vehicles_in_reach


class VehicleMenu(Menu):
    orders = VEHICLE_ORDERS
    out_of_phase = Refused(
        phrase("In the vehicle phase a unit can only drive, shoot, concentrate or spot."), "F-VEH-3"
    )

    def command(self, order: Order, unit: Unit) -> Command | Refused:
        if not _activated(unit):
            return Refused(phrase("It was not activated for this phase, or has already acted."), "F-3.6")
        if not unit.vehicle and order.kind is not OrderKind.SHOOT:
            return Refused(phrase("Activated infantry can only fire an anti-tank shot."), "F-VEH-3")
        if unit.pinned and not order.while_pinned:
            return Refused(phrase("A pinned vehicle can only fire an anti-tank shot."), "F-VEH-5")
        command = Command(self.state, unit, unit)
        return order.refusal(command) or command

    def cost(self, order: Order) -> int:
        return 0

    def commits(self, order: Order, command: Command, target: Target) -> bool:
        return True


def _activated(unit: Unit) -> bool:
    return unit.ready and not unit.moved_or_fired


def _us_choices(state: State) -> list[tuple[Unit, list[Option]]]:
    """An activated unit that can do nothing is not asked about."""
    menu = VehicleMenu(state)
    return [
        (unit, found) for unit in state.side(US) if _activated(unit) and (found := list(menu.options(unit)))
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
    enemies = [unit for unit in state.side(ENEMY) if _activated(unit)]
    if (step.side is US or not enemies) and _us_choices(state):
        referee.then(ChooseVehicle(), NextVehicle(ENEMY))
    elif enemies:
        referee.then(Refresh(), NextVehicle(US))
        _enemy_acts(referee, referee.pick(enemies, Purpose.ORDER, secret=True))
    else:
        for vehicle in [unit for unit in state.units if unit.vehicle and not unit.attacked]:
            face_fire(referee, vehicle)
            refresh(referee)


def _survives(referee: Referee, unit: Unit) -> bool:
    """A vehicle faces the fire on its card before it acts."""
    if unit.vehicle and not unit.attacked:
        face_fire(referee, unit)
        refresh(referee)
    return unit in referee.state.units


def _enemy_acts(referee: Referee, unit: Unit) -> None:
    state = referee.state
    unit.ready = False
    if not _survives(referee, unit):
        return
    if unit.vehicle and unit.out_of_ammo:
        depart(referee, unit, Departure.FELL_BACK)
    elif target := _nearest_vehicle(referee, unit):
        referee.then(Shot(unit.id, target.id))
    elif unit.vehicle and unit.lands:
        if not unit.pinned and (deed := actions.PREPARE[EnemyAction.ATTACK](referee, unit)):
            unit.moved_or_fired = True
            deed()
            referee.then(Reactions(unit.id))
    elif unit.vehicle and state.tactic.offensive:
        if actions.breaks_through(state, unit):
            actions.leave_to_the_south(referee, unit)
        elif places := actions.advances(state, unit):
            unit.moved_or_fired = True
            drive(referee, unit, actions.pick_place(referee, unit, places), 1)


def _nearest_vehicle(referee: Referee, unit: Unit) -> Unit | None:
    targets = vehicles_in_reach(referee.state, unit)
    if not targets:
        return None
    return referee.best(
        targets, lambda other: distance(unit.at, other.at), Purpose.TARGET, secret=not unit.spotted
    )


def vehicle_action(referee: Referee, step: VehicleAction) -> None:
    """The fire that it faces first may pin it, and so spoil what it meant to do."""
    state = referee.state
    unit, order = state.existing(step.unit), ORDERS[step.kind]
    if not _survives(referee, unit):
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


def reactions(referee: Referee, step: Reactions) -> None:
    if vehicle := referee.state.unit(step.vehicle):
        others = referee.state.side(vehicle.side.other)
        able = (unit for unit in others if vehicle in vehicles_in_reach(referee.state, unit))
        referee.then(*(Shot(unit.id, vehicle.id, step.moving, reaction=True) for unit in able))


def _targets(state: State, shot: Shot) -> list[Unit]:
    """A quick shot may go to any vehicle in reach, since its first target may be gone."""
    firer = state.unit(shot.firer)
    if firer is None or (shot.reaction and not shot.quick and firer.moved_or_fired):
        return []
    return [
        vehicle for vehicle in vehicles_in_reach(state, firer) if shot.quick or vehicle.id == shot.vehicle
    ]


def shot(referee: Referee, step: Shot) -> None:
    targets = _targets(referee.state, step)
    if not targets:
        return
    firer = referee.state.existing(step.firer)
    if firer.side is US and (step.reaction or step.quick):
        referee.then(OfferShot(step))
    elif target := _nearest_vehicle(referee, firer) if step.quick else targets[0]:
        _fire(referee, step, firer, target)


def _fire(referee: Referee, step: Shot, firer: Unit, target: Unit) -> None:
    if firer.vehicle and not step.quick:
        referee.then(Reactions(firer.id))
    if shoot(referee, firer, target, step):
        referee.then(replace(step, quick=True))
    refresh(referee)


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
                if _activated(unit) and unit.seat == seat and (action == END or unit.tag == action.args[0]):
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


class TakeShot(Asker[OfferShot]):
    def question(self, step: OfferShot) -> Question:
        return Question.QUICK_SHOT if step.shot.quick else Question.REACTION_SHOT

    def prompt(self, state: State, step: OfferShot) -> Phrase:
        tag = state.existing(step.shot.firer).tag
        if step.shot.quick:
            return phrase("{unit} can shoot again at once. Fire?", unit=tag)
        return phrase(
            "{unit} has a shot at {vehicle}. Fire?", unit=tag, vehicle=state.existing(step.shot.vehicle).tag
        )

    def options(self, state: State, step: OfferShot) -> Options:
        """The best shot comes first."""
        firer, offered = state.existing(step.shot.firer), step.shot
        chances = {
            vehicle.tag: kill_chance(
                state, firer, vehicle, moving=offered.moving and vehicle.id == offered.vehicle
            )
            for vehicle in _targets(state, offered)
        }
        shots = []
        for tag in sorted(chances, key=lambda tag: -chances[tag]):
            preview = OrderPreview(OrderKind.SHOOT, firer.tag, Target(units=(tag,)), 0, 1, chances[tag])
            shots.append(
                Option(action_for(firer.tag, OrderKind.SHOOT, preview.target), commits=True, preview=preview)
            )
        return {firer.seat: [*shots, passing(phrase("Hold fire"))]}

    def answer(self, referee: Referee, step: OfferShot, seat: str, action: Action) -> None:
        if action != PASS:
            state = referee.state
            _fire(
                referee,
                step.shot,
                state.existing(step.shot.firer),
                named_unit(state, read_target(action.args[2:])),
            )

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        step = state.stack[-1]
        wish = setting(
            QUICK_SHOTS if isinstance(step, OfferShot) and step.shot.quick else REACTION_SHOTS, orders
        )
        return None if wish == ASK else options[0].action if wish == "fire" else PASS

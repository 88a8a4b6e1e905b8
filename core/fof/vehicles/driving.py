"""Vehicles on the move (F-VEH-3, F-VEH-9, F-TN-3, F-TN-4)."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.board.movement import shift, why_not_leave, why_off_limits, why_overstacked
from core.fof.charts.terrain import Going
from core.fof.grid import Place
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.state import State
from core.fof.steps import (
    Driven,
    Reactions,
)
from core.fof.units.unit import Unit
from core.fof.vehicles.gunnery import face_fire

MOST_CARDS = 3


def why_not_drive(state: State, vehicle: Unit) -> Refused | None:
    if vehicle.pinned:
        return Refused(phrase("A pinned vehicle cannot move."), "F-VEH-3")
    if not vehicle.steps and not state.passengers(vehicle):
        return Refused(phrase("A jeep needs a passenger to drive it."), "F-VEH-9")
    return why_not_leave(state, vehicle)


def why_not_drive_to(state: State, vehicle: Unit, to: Place) -> Refused | None:
    if refusal := why_off_limits(state, vehicle.side, vehicle.at, to):
        return refusal
    card = state.map[to]
    if not card.face_up:
        return Refused(
            phrase("A vehicle cannot enter {card} while it is face down.", card=str(to)), "F-VEH-3"
        )
    if card.terrain.going is Going.NO:
        return Refused(phrase("No vehicle can enter {card}.", card=str(to)), "F-TN-4")
    return why_overstacked(state, [vehicle, *state.passengers(vehicle)], to)


def must_stop(state: State, vehicle: Unit) -> bool:
    card = state.map[vehicle.at]
    hindered = card.terrain.going is Going.SLOW or bool(card.contacts) or card.mines
    return hindered or bool(state.at(vehicle.at, vehicle.side.other))


def drive(referee: Referee, vehicle: Unit, to: Place, cards_left: int) -> None:
    """Enter one card, and face its fire and the reactions to it."""
    state = referee.state
    for unit in (vehicle, *state.passengers(vehicle)):
        shift(referee, unit, to, None, exposes=False)
    refresh(referee)
    face_fire(referee, vehicle, moving=True)
    refresh(referee)
    referee.then(Reactions(vehicle.id, moving=True), Driven(vehicle.id, cards_left - 1))


def survives_fire(referee: Referee, unit: Unit) -> bool:
    """A vehicle faces the fire on its card before it acts."""
    if unit.vehicle and not unit.attacked:
        face_fire(referee, unit)
        refresh(referee)
    return unit in referee.state.units

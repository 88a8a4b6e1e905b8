"""What an enemy vehicle or anti-tank weapon does in the vehicle phase (F-VEH-8)."""

from core.fof.charts.hierarchies import EnemyAction
from core.fof.enemy import actions
from core.fof.events import Departure, Purpose
from core.fof.grid import distance
from core.fof.referee import Referee
from core.fof.steps import Reactions, Shot
from core.fof.units.changes import depart
from core.fof.units.unit import Unit
from core.fof.vehicles.driving import drive, survives_fire
from core.fof.vehicles.gunnery import vehicles_in_reach


def enemy_acts(referee: Referee, unit: Unit) -> None:
    state = referee.state
    unit.ready = False
    if not survives_fire(referee, unit):
        return
    if unit.vehicle and unit.out_of_ammo:
        depart(referee, unit, Departure.FELL_BACK)
    elif target := nearest_vehicle(referee, unit):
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


def nearest_vehicle(referee: Referee, unit: Unit) -> Unit | None:
    targets = vehicles_in_reach(referee.state, unit)
    if not targets:
        return None
    return referee.best(
        targets, lambda other: distance(unit.at, other.at), Purpose.TARGET, secret=not unit.spotted
    )

"""Runners and the battalion HQ, who come and go without moving over the map (F-COM-5, F-EVT-2)."""

from core.fof.board.cover import cover_beside
from core.fof.board.movement import check_mines
from core.fof.charts.terms import US
from core.fof.charts.units import Kind
from core.fof.events import (
    Change,
    Departure,
    HqActivated,
    UnitChanged,
    UnitLeft,
)
from core.fof.fire.markers import leave_markers
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.units.loads import abandon_load
from core.fof.units.unit import Unit


def send_to_wait(referee: Referee, runner: Unit) -> None:
    state = referee.state
    leave_markers(referee, runner)
    state.units.remove(runner)
    rested = Unit(runner.id, runner.tag, Kind.RUNNER, US, runner.at, runner.steps, runner.training)
    rested.origin = runner.origin
    state.waiting_runners.append(rested)


def join(referee: Referee, visitor: Unit, host: Unit) -> None:
    """A runner or the battalion HQ arrives in a unit's area, whatever the stacking (F-MAP-4)."""
    state = referee.state
    visitor.at, visitor.cover = host.at, cover_beside(state, visitor, host)
    referee.tell(UnitChanged(visitor.who, Change.ARRIVED))
    if state.map[host.at].mines:
        check_mines(referee, visitor)


def deliver_runners(referee: Referee) -> None:
    """F-COM-5."""
    state = referee.state
    for runner in list(state.units):
        if not runner.errand or runner.errand[1] == state.turn or not runner.good_order:
            continue
        hq = state.unit(runner.errand[0])
        if hq and hq.at == runner.at and not hq.flipped and not hq.activated:
            hq.activated = True
            referee.tell(HqActivated(hq.who, runner.who))
        abandon_load(referee, runner)
        referee.tell(UnitLeft(runner.who, Departure.RETURNED))
        send_to_wait(referee, runner)
        refresh(referee)

"""Heat casualties, in a mission that has them (F-MIS-12)."""

from core.fof.charts.terms import US
from core.fof.events import Change, Purpose, UnitChanged
from core.fof.mission import HEAT_DIE
from core.fof.referee import Referee
from core.fof.units.changes import give_up_step
from core.fof.units.hits import add_casualties


def suffer_heat(referee: Referee) -> None:
    """In clean-up, while the Exposed markers are still there."""
    state = referee.state
    for unit in state.side(US) if state.mission.heat else ():
        toiled = unit.exposed and unit.steps > 1 and not unit.vehicle and unit.aboard is None
        if toiled and referee.roll(HEAT_DIE, Purpose.HEAT) <= state.mission.heat:
            referee.tell(UnitChanged(unit.who, Change.HEAT))
            add_casualties(referee, unit, 1)
            give_up_step(referee, unit)

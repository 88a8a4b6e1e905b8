"""Fire missions and illumination, for both sides (F-IND-1 to F-IND-4, F-VIS-3)."""

from core.fof.attempts import Outcome
from core.fof.board.card import FireMission
from core.fof.charts.action_deck import Mark
from core.fof.charts.agencies import ENEMY_VOF, ILLUMINATION, AgencyKind, Shell
from core.fof.charts.terms import US, Side
from core.fof.events import FireMissionPlaced, Purpose
from core.fof.grid import Place, distance, neighbours
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit


def point_of_impact(referee: Referee, observer: Unit, called: Place, outcome: Outcome) -> Place:
    """A Short falls one card nearer the observer, or next to him if he called it on his own card."""
    if Mark.SHORT not in outcome.icons:
        return called
    if called == observer.at:
        return referee.pick(neighbours(called), Purpose.PLACE, secret=not observer.spotted)
    rows, columns = observer.at.row - called.row, observer.at.column - called.column
    return Place(called.row + (rows > 0) - (rows < 0), called.column + (columns > 0) - (columns < 0))


def can_be_shelled(state: State, place: Place) -> bool:
    return place in state.map and not place.staging


def place_mission(
    referee: Referee,
    side: Side,
    kind: AgencyKind,
    shell: Shell,
    place: Place,
    *,
    pending: bool = True,
    short: bool = False,
    enemy_vof: int | None = None,
) -> None:
    """One that falls in the staging area or off the map has no effect."""
    state = referee.state
    agency = state.mission.agency(kind) if side is US else None
    if shell is Shell.LIGHT:
        value, pending = 0, False
    elif agency:
        value = agency.vof(shell)
    else:
        value = ENEMY_VOF[kind] if enemy_vof is None else enemy_vof
    referee.tell(FireMissionPlaced(side, kind, shell, place, value, pending, short))
    if not can_be_shelled(state, place):
        return
    if shell is Shell.LIGHT:
        illuminate(state, place, ILLUMINATION[kind])
    else:
        state.map[place].missions.append(FireMission(side, kind, shell, value, pending))


def illuminate(state: State, place: Place, strengths: tuple[int, int]) -> None:
    for card in state.cards:
        span = distance(card.at, place)
        if span < len(strengths):
            card.illumination = max(card.illumination, strengths[span])

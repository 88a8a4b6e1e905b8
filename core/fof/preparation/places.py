"""Where units and tactical controls may be put before turn 1 (F-MAP-5, F-MIS-2 to F-MIS-4)."""

from core.fof.board.cover import add_cover
from core.fof.board.movement import why_overstacked
from core.fof.charts.terms import ENEMY, OBJECTIVES, ROUTE, Control
from core.fof.charts.terrain import CoverKind, Going
from core.fof.grid import STAGING_ROW, Place, neighbours
from core.fof.mission import Mission
from core.fof.state import State
from core.fof.units.unit import Unit


def home_cards(mission: Mission) -> list[Place]:
    """Where the company may set up, the outpost aside."""
    rows = [STAGING_ROW] if mission.map.staging else range(1, max(1, mission.map.line_row) + 1)
    return [place for row in rows for place in mission.row(row)]


def starting_cards(state: State) -> list[Place]:
    """A further attempt may also start from the cards that the last one secured (F-CAM-6)."""
    held = state.campaign.footholds if state.campaign else []
    return list(dict.fromkeys((*home_cards(state.mission), *held)))


def dig_foxholes(state: State, place: Place) -> None:
    """Those that an earlier game left there count."""
    dug = sum(cover.kind is CoverKind.FOXHOLES for cover in state.map[place].covers)
    for _ in range(0 if place.staging else state.mission.map.foxholes - dug):
        add_cover(state.map[place], state.mission.theatre.cover_type(CoverKind.FOXHOLES), known=True)


def can_set_up(state: State, units: list[Unit], place: Place) -> bool:
    """The outpost holds units of one platoon at most."""
    arriving = [unit for unit in units if unit.at != place]
    if place == state.controls.get(Control.OUTPOST):
        if len({unit.platoon for unit in state.at(place) + units} - {0}) > 1:
            return False
    elif place not in starting_cards(state):
        return False
    card = state.map[place]
    if any(unit.vehicle for unit in units) and (not card.face_up or card.terrain.going is Going.NO):
        return False
    return bool(arriving) and not why_overstacked(state, arriving, place)


def control_cards(state: State, control: Control) -> list[Place]:
    """The cards on which the control may lie, given the others."""
    mission, controls = state.mission, state.controls
    grid = [place for row in range(1, mission.map.rows + 1) for place in mission.row(row)]
    line_row = mission.map.line_row
    if control in OBJECTIVES:
        taken = [controls.get(other) for other in OBJECTIVES if other is not control]
        return [place for place in mission.row(mission.victory.row_of(control)) if place not in taken]
    if control in ROUTE:
        taken = [controls.get(other) for other in ROUTE if other is not control]
        return [place for place in grid if place.row > line_row and place not in taken]
    if control is Control.ATTACK:
        goals = [controls[goal] for goal in mission.victory.attacked if goal in controls]
        near = {place for goal in goals for place in neighbours(goal) if place.row == goal.row - 1}
        taken = [controls.get(goal) for goal in OBJECTIVES]
        return [place for place in grid if place in near and place not in taken]
    if control is Control.OUTPOST:
        return [place for place in mission.row(line_row + 1) if not state.at(place, ENEMY)]
    return [place for place in grid if not line_row or place.row <= line_row]

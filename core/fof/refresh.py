"""Bringing terrain, fire and the activity level up to date after a change (F-GEN-4, F-PC-1)."""

from core.fof.board.card import FireMarker
from core.fof.board.spotting import notice
from core.fof.board.terrain import reveal_terrain
from core.fof.charts.terms import ENEMY, US, Activity, Vof
from core.fof.charts.units import Kind
from core.fof.events import ActivityChanged, FireOpened, FireStopped
from core.fof.fire.basic import Occupants, fire_given, open_fire, update_fire
from core.fof.fire.fire_lines import fire_lines, known_firers, strongest
from core.fof.referee import Referee
from core.fof.state import Pdf, State
from core.fof.units.rally import flip
from core.fof.units.unit import Unit


def refresh(referee: Referee) -> None:
    state = referee.state
    occupants = state.occupants()
    reveal_terrain(referee)
    notice(referee, occupants)
    for unit in state.units:
        if unit.kind is Kind.ENEMY_MORTAR and not unit.flipped and mortar_overrun(state, unit):
            flip(referee, unit)
    update_fire(state, occupants)
    open_fire(referee, occupants)
    _move_fire_markers(referee)
    update_activity(referee, occupants)


def mortar_overrun(state: State, unit: Unit) -> bool:
    """A lone enemy mortar team takes up its rifles against an armed US unit on its card (F-AI-2)."""
    return len(state.at(unit.at, ENEMY)) == 1 and any(other.armed for other in state.at(unit.at, US))


def _move_fire_markers(referee: Referee) -> None:
    state = referee.state
    before = fire_lines(state)
    for card in state.cards:
        card.fire = []
    pdfs: dict[Pdf, None] = {}
    for unit in state.units:
        for place in unit.lands:
            state.map[place].fire.append(FireMarker(unit.id, unit.side, unit.at, fire_given(unit)))
            if place != unit.at:
                pdfs[Pdf(unit.side, unit.at, place)] = None
        if unit.indirect_lay:
            state.map[unit.indirect_lay].fire.append(
                FireMarker(unit.id, unit.side, unit.at, Vof.INDIRECT_LAY)
            )
        if unit.lobbed_at:
            pdfs[Pdf(unit.side, unit.at, unit.lobbed_at)] = None
    state.pdfs = list(pdfs)
    after = fire_lines(state)
    for fire_line in before:
        if fire_line not in after:
            referee.tell(FireStopped(*fire_line))
    for fire_line, markers in after.items():
        if fire_line not in before:
            referee.tell(FireOpened(*fire_line, strongest(markers), known_firers(state, markers)))


def update_activity(referee: Referee, occupants: Occupants) -> None:
    activity = _activity(referee.state, occupants)
    if activity is not referee.state.activity:
        referee.state.activity = activity
        referee.tell(ActivityChanged(activity))


def _activity(state: State, occupants: Occupants) -> Activity:
    under_vof = [card.at for card in state.cards if card.under_vof]
    held = [occupants[place] for place in under_vof if place in occupants]
    if len(held) > 1:
        mixed = any(len({unit.side for unit in units}) > 1 for units in held)
        return Activity.HEAVILY_ENGAGED if mixed else Activity.ENGAGED
    spotted = any(unit.side is ENEMY and unit.spotted for unit in state.units)
    if under_vof or spotted or state.pdfs or any(card.missions for card in state.cards):
        return Activity.CONTACT
    return Activity.NO_CONTACT

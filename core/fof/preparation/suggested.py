"""Dealing a mission, with a set-up that is ready to play (F-MIS-1)."""

from itertools import count, cycle

from core.fof.board.contacts import place_contacts
from core.fof.board.movement import why_overstacked
from core.fof.board.terrain import deal_map
from core.fof.charts.items import SIGNALS, Item
from core.fof.charts.terms import OBJECTIVES, ROUTE, US, Control, MissionType
from core.fof.charts.units import Kind
from core.fof.command.signals import possible_meanings
from core.fof.events import Purpose
from core.fof.grid import Direction, Place, distance
from core.fof.preparation.places import can_set_up, control_cards, dig_foxholes, home_cards
from core.fof.preparation.roster import enlist, share_out, swap_radios_and_phones
from core.fof.referee import Referee
from core.fof.state import State, Support
from core.fof.units.unit import Unit

_NIGHT_DIE = 4
# Where a unit waits until it is given its place.
UNPLACED = Place(-1, 0)


def prepare(referee: Referee) -> None:
    state = referee.state
    lay_out(referee)
    deploy(state, [(enlist(state, entry, UNPLACED), entry.at) for entry in state.mission.roster()])


def lay_out(referee: Referee, *, new_map: bool = True, new_contacts: bool = True) -> None:
    """All but the company. A campaign may bring the map, and its contact markers too."""
    state = referee.state
    mission = state.mission
    if new_map:
        deal_map(referee)
    for wanted in mission.contacts:
        if new_contacts and not wanted.turns:
            place_contacts(referee, wanted)
    if mission.visibility.random_night:
        state.light = referee.roll(_NIGHT_DIE, Purpose.LIGHT) + 1
    for place in home_cards(mission):
        dig_foxholes(state, place)
    state.support = [Support(agency.kind, agency.missions()) for agency in mission.agencies]
    _suggest_controls(state)
    suggest_registered_targets(state)


def deploy(state: State, wishes: list[tuple[Unit, Place | None]]) -> None:
    """Give each enlisted unit its place and its gear."""
    mission = state.mission
    if mission.type is MissionType.PATROL:
        choose_patrol(state, may_patrol(state)[0])
    _suggest_places(state, wishes)
    for item in Item:
        share_out(state, item, mission.us.assets.get(item, 0))
    if mission.us.phones:
        swap_radios_and_phones(state)
    carried = [
        item for item in SIGNALS if item in mission.us.assets or any(item in u.load for u in state.units)
    ]
    state.signals = dict(zip(carried, cycle(possible_meanings(state))))
    if mission.type is MissionType.DEFENSIVE:
        _suggest_final_fires(state)


def may_patrol(state: State) -> list[int]:
    """In a campaign each platoon goes once (F-CAM-10), even if it has nobody left to send."""
    gone = state.campaign.patrolled if state.campaign else []
    present = {unit.platoon for unit in state.side(US) if unit.kind in (Kind.PLATOON_HQ, Kind.SQUAD)}
    return sorted(present.difference(gone)) or [next(number for number in count(1) if number not in gone)]


def choose_patrol(state: State, platoon: int) -> None:
    state.patrol_platoon = platoon
    for unit in state.units:
        if unit.platoon:
            unit.on_patrol = unit.platoon == platoon


def _middle(state: State) -> int:
    return (state.mission.map.columns + 1) // 2


def suggest_control(state: State, control: Control, near: Place) -> None:
    state.controls[control] = min(control_cards(state, control), key=lambda place: _gap(place, near))


def _gap(place: Place, wish: Place) -> tuple[int, int, int]:
    return distance(place, wish), abs(place.row - wish.row), abs(place.column - wish.column)


def _suggest_controls(state: State) -> None:
    """A patrol goes out along the middle column and comes back along the next."""
    mission, middle = state.mission, _middle(state)
    first, top = mission.map.line_row + 1, mission.victory.objective_row
    last = max(first, top - 1)
    route = (Place(first, middle), Place(last, middle), Place(last, middle + 1), Place(first, middle + 1))
    wishes = {
        Control.PRIMARY: Place(top, middle),
        Control.SECONDARY: Place(mission.victory.row_of(Control.SECONDARY), middle + 1),
        Control.ATTACK: Place(top - 1, middle),
        Control.CCP: Place(1, middle),
        **dict(zip(ROUTE, route, strict=True)),
    }
    for control, wish in wishes.items():
        if control in mission.controls:
            suggest_control(state, control, wish)
    state.phase_lines = list(range(1, mission.phase_lines + 1))


def suggest_registered_targets(state: State) -> None:
    """On the objectives, or else just ahead of the line (F-MIS-9)."""
    places = [state.controls[control] for control in OBJECTIVES if control in state.controls]
    ahead = Place(state.mission.map.line_row + 1, _middle(state))
    registered = [agency.kind for agency in state.mission.agencies if agency.registered]
    for support, place in zip(
        (each for each in state.support if each.kind in registered), cycle(places or [ahead])
    ):
        support.target_marker = place


def _suggest_places(state: State, wishes: list[tuple[Unit, Place | None]]) -> None:
    """Those that the mission places go first, then the platoons, then the commander and his observers."""
    mission, middle = state.mission, _middle(state)
    homes = home_cards(mission)
    front, back = homes[-1].row, homes[0].row
    platoons = sorted({unit.platoon for unit in state.side(US) if unit.platoon and not unit.vehicle})
    columns = {platoon: middle - (len(platoons) - 1) // 2 + index for index, platoon in enumerate(platoons)}
    if state.patrol_platoon:
        others = [platoon for platoon in platoons if platoon != state.patrol_platoon]
        columns = dict(
            zip([state.patrol_platoon, *others], (middle, middle - 1, middle + 1, middle + 2), strict=False)
        )

    def precedence(wish: tuple[Unit, Place | None]) -> tuple[bool, ...]:
        unit, at = wish
        return at is None, not unit.platoon, unit.kind not in (Kind.CO_HQ, Kind.OBSERVER)

    for unit, at in sorted(wishes, key=precedence):
        settle(
            state,
            unit,
            at or (Place(front, columns[unit.platoon]) if unit.platoon in columns else Place(back, middle)),
        )
    if mission.type is MissionType.DEFENSIVE:
        _hold_the_flanks(state, [unit for unit, at in wishes if at is None and unit.type.squad], front)
    for unit in state.side(US):
        _take_foxholes(state, unit)


def settle(state: State, unit: Unit, near: Place) -> None:
    """A vehicle with nothing but No cards behind the line starts on one all the same."""
    homes = home_cards(state.mission)
    legal = [place for place in homes if can_set_up(state, [unit], place)]
    roomy = legal or [place for place in homes if not why_overstacked(state, [unit], place)] or homes
    unit.at, unit.cover = min(roomy, key=lambda place: _gap(place, near)), None


def _hold_the_flanks(state: State, squads: list[Unit], row: int) -> None:
    for place in state.mission.row(row):
        spare = [squad for squad in squads if sum(other.at == squad.at for other in squads) > 1]
        if spare and not state.at(place):
            min(reversed(spare), key=lambda squad: distance(squad.at, place)).at = place


def _take_foxholes(state: State, unit: Unit) -> None:
    """HQs share a marker with as many as is safe, since voice carries no farther. A patrol stays out."""
    covers = [index for index, cover in enumerate(state.map[unit.at].covers) if cover.capacity is None]
    keeps_radio_open = state.patrol_platoon and (unit.on_patrol or not unit.platoon)
    if not covers or unit.vehicle or keeps_radio_open:
        return
    squads_dug_in = sum(other.type.squad and other.cover is not None for other in state.at(unit.at))
    unit.cover = covers[squads_dug_in % len(covers) if unit.type.squad else 0]


def _suggest_final_fires(state: State) -> None:
    ahead = state.mission.row(state.mission.map.line_row + 1)
    ahead.sort(key=lambda place: abs(place.column - _middle(state)))
    for support, place in zip(state.support, cycle(ahead)):
        support.fpf = place
    for unit in state.side(US):
        if unit.type.tripod:
            unit.fpl = Direction.N

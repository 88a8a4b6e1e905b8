"""Markers that lie on a target: one unit in the open, or all under one cover marker (F-WPN-1, F-WPN-2)."""

from core.fof.board.card import TargetMarker
from core.fof.charts.terms import Vof
from core.fof.events import MarkerPlaced
from core.fof.grid import Place
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit

EXPLOSIVES = (Vof.GRENADE, Vof.DEMOLITION)


def targets_on(state: State, attacker: Unit, place: Place) -> list[list[Unit]]:
    """Each target on a card, as its units."""
    opposing = state.opponents(attacker, place)
    covers = sorted({unit.cover for unit in opposing if unit.cover is not None})
    in_open = [[unit] for unit in opposing if unit.cover is None]
    return in_open + [[unit for unit in opposing if unit.cover == cover] for cover in covers]


def markers_on(state: State, unit: Unit) -> list[TargetMarker]:
    return [
        marker
        for marker in state.map[unit.at].markers
        if unit.id in marker.targets or (unit.cover is not None and marker.cover == unit.cover)
    ]


def place_marker(
    referee: Referee,
    attacker: Unit,
    target: list[Unit],
    vof: Vof | None,
    *,
    critical: bool = False,
    cancels_cover: bool = False,
) -> None:
    """A critical is a second marker in the open, and cancels the value of a cover marker."""
    place, cover = target[0].at, target[0].cover
    for _ in range(2 if critical and cover is None else 1):
        ids = [unit.id for unit in target]
        cancels = cover is not None and (critical or cancels_cover)
        referee.state.map[place].markers.append(TargetMarker(vof, attacker.id, cover, ids, cancels))
    referee.tell(MarkerPlaced(attacker.side, place, vof, tuple(unit.who for unit in target), critical))


def place_miss(referee: Referee, attacker: Unit, place: Place) -> None:
    referee.state.map[place].near_miss = True
    referee.tell(MarkerPlaced(attacker.side, place, Vof.NEAR_MISS))


def leave_markers(referee: Referee, unit: Unit) -> None:
    """Once its whole target has moved away a marker goes, and a grenade becomes a miss."""
    card = referee.state.map[unit.at]
    _strike_off(referee.state, unit)
    if any(not marker.targets and marker.vof in EXPLOSIVES for marker in card.markers):
        card.near_miss = True
        referee.tell(MarkerPlaced(unit.side.other, unit.at, Vof.NEAR_MISS))
    card.markers = [marker for marker in card.markers if marker.targets]


def forget_target(state: State, unit: Unit) -> None:
    """A counter is taken off where it stands. A marker that then lies on nobody goes with it."""
    card = state.map[unit.at]
    _strike_off(state, unit)
    for marker in card.markers:
        if not marker.targets and marker.cover is not None:
            marker.targets = [u.id for u in state.at(unit.at) if u.cover == marker.cover and u is not unit]
    card.markers = [marker for marker in card.markers if marker.targets]


def _strike_off(state: State, unit: Unit) -> None:
    for marker in state.map[unit.at].markers:
        marker.targets = [other for other in marker.targets if other != unit.id and state.unit(other)]


def inherit_markers(state: State, parent: Unit, child: Unit) -> None:
    for marker in state.map[parent.at].markers:
        if parent.id in marker.targets and child.id not in marker.targets:
            marker.targets.append(child.id)


def end_concentration(state: State, firer: Unit) -> None:
    if firer.lands:
        card = state.map[firer.lands[0]]
        card.markers = [marker for marker in card.markers if marker.vof or marker.by != firer.id]

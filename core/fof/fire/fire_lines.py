"""The fire on the map as the players see it: by side, origin and target."""

from core.fof.board.card import FireMarker
from core.fof.charts.terms import VOF_VALUES, Side, Vof
from core.fof.grid import Place
from core.fof.state import State

FireLine = tuple[Side, Place, Place]


def fire_lines(state: State) -> dict[FireLine, list[FireMarker]]:
    """The fire on the map, by side, origin and target."""
    grouped: dict[FireLine, list[FireMarker]] = {}
    for card in state.cards:
        for marker in card.fire:
            grouped.setdefault((marker.side, marker.origin, card.at), []).append(marker)
    return grouped


def strongest(markers: list[FireMarker]) -> Vof:
    return min((marker.vof for marker in markers), key=lambda vof: (VOF_VALUES[vof], vof is not Vof.SNIPER))


def known_firers(state: State, markers: list[FireMarker]) -> tuple[str, ...]:
    ids = [marker.unit for marker in markers]
    return tuple(unit.tag for unit in state.units if unit.id in ids and unit.spotted)

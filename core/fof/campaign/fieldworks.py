"""Foxholes that the company may dig between two attempts (F-MIS-11)."""

from itertools import cycle, islice

from core.fof.board.cover import add_cover
from core.fof.charts.terms import US
from core.fof.charts.terrain import CoverKind
from core.fof.grid import Place
from core.fof.preparation.places import starting_cards
from core.fof.state import State


def diggable(state: State) -> list[Place]:
    left = state.campaign.fieldworks if state.campaign else 0
    return [place for place in starting_cards(state) if left and not place.staging]


def dig(state: State, place: Place) -> None:
    assert state.campaign
    state.campaign.fieldworks -= 1
    add_cover(state.map[place], state.mission.theatre.cover_type(CoverKind.FOXHOLES), known=True)


def dig_the_rest(state: State) -> None:
    """Those that the player has not placed go where his units are, front cards first."""
    held = sorted((place for place in diggable(state) if state.at(place, US)), key=lambda place: -place.row)
    for place in islice(cycle(held), state.campaign.fieldworks if state.campaign else 0):
        dig(state, place)

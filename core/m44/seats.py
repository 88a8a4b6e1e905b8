"""Which seat answers for which part of the board."""

from collections.abc import Mapping
from functools import cache

from core.engine.phrase import phrase
from core.engine.ruleset import Seat
from core.m44.board import Board, Hex
from core.m44.scenario import Scenario
from core.m44.sides import SIDE_NAMES, SIDES, Flank, Side, flank_of, general, side_of
from core.m44.state import State
from core.m44.units import Unit


def seats(scenario: Scenario) -> list[Seat]:
    if not scenario.overlord:
        return [Seat(side.value, side.value, SIDE_NAMES[side]) for side in SIDES]
    listed = []
    for side in SIDES:
        name = SIDE_NAMES[side]
        titles = {
            side.value: phrase("{side}, commander-in-chief", side=name),
            general(side, Flank.LEFT): phrase("{side}, left general", side=name),
            general(side, Flank.CENTER): phrase("{side}, center general", side=name),
            general(side, Flank.RIGHT): phrase("{side}, right general", side=name),
        }
        listed += [Seat(seat, side.value, title) for seat, title in titles.items()]
    return listed


def section_names(state: State, seat: str) -> Mapping[int, Flank]:
    """The sections in which a seat gives orders, by its own names for them (M-BRD-7, X-OVL-2)."""
    return named_sections(state.board, state.scenario.bottom, seat)


@cache
def named_sections(board: Board, bottom_side: Side, seat: str) -> Mapping[int, Flank]:
    bottom, command = side_of(seat) is bottom_side, flank_of(seat)
    if command:
        return dict(zip(board.flank_sections(command, bottom), (Flank.LEFT, Flank.RIGHT), strict=True))
    return {section: flank for flank in Flank for section in board.flank_sections(flank, bottom)}


def in_sections(state: State, units: list[Unit], sections: tuple[int, ...]) -> list[Unit]:
    """A train is in every section that either piece is in (T-TRN-2)."""
    area = _area(state.board, sections)
    return [unit for unit in units if unit.at in area or unit.car in area]


@cache
def _area(board: Board, sections: tuple[int, ...]) -> frozenset[Hex]:
    return frozenset().union(*(board.sections[section] for section in sections))


def units_under(state: State, seat: str) -> list[Unit]:
    """X-OVL-4."""
    units = state.forces(side_of(seat))
    return in_sections(state, units, tuple(section_names(state, seat))) if flank_of(seat) else units


def seat_for(state: State, side: Side, at: Hex) -> str:
    """Who chooses for the unit on a hex when it is attacked (X-OVL-4)."""
    if not state.scenario.overlord:
        return side.value
    board = state.board
    return next(
        general(side, flank)
        for flank in (Flank.CENTER, Flank.LEFT, Flank.RIGHT)
        if any(
            at in board.sections[section] for section in board.flank_sections(flank, state.is_bottom(side))
        )
    )

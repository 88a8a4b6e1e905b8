"""Making a sketch of a real position. The tables about the map are the referee's answers."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from core.m44.board import Board, Hex, col_row, distance
from core.m44.combat.losses import FIGURES_PER_MEDAL
from core.m44.combat.retreat import FlagTolerance, nerve_of, outcomes
from core.m44.effects import PLAIN
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.allowance import allowance_of
from core.m44.movement.routes import land_routes
from core.m44.opponent.expert.facts import TALLIES
from core.m44.opponent.expert.network import SECTION_FACTS, TOP_FACTS, UNIT_INPUTS, Network
from core.m44.opponent.expert.sketch import ARMOR, GUNS, INFANTRY, NONE, SECTIONS, UNARMED, Sketch
from core.m44.opponent.hex_value import cover
from core.m44.opponent.map_cache import MapCache, dice_in
from core.m44.opponent.unit_value import medals_for, medals_needed
from core.m44.scenario import Hold
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.specials.closures import closed_hexes
from core.m44.state import State
from core.m44.terrain import Height
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

_PARTS = {Arm.INFANTRY: INFANTRY, Arm.ARMOR: ARMOR}
_HARDNESS = {UnitType.TIGER: 3, UnitType.SNIPER: 1, UnitType.AIRPLANE: 2}
# The medals of a goal that ends the battle.
_ALL_MEDALS = 99


class Grid(NamedTuple):
    numbers: dict[Hex, int]
    gaps: list[bytes]
    sections: list[int]


class Goal(NamedTuple):
    side: Side
    hexes: tuple[Hex, ...]
    medals: int
    needed: int
    # The sketch can tell when it is met: it counts at once, for any unit, and changes only its side's medals.
    plain: bool
    held: bool = False
    majority: bool = False
    # Its medals stay when the units leave.
    kept: bool = False


class Rows(dict[int, Sequence[int]]):
    """One kind of unit's part of a table. A row is worked out when it is first read."""

    def __init__(self, row: Callable[[State, Unit], Sequence[int]], state: State, unit: Unit) -> None:
        self.row, self.state, self.unit = row, state, unit

    def __missing__(self, number: int) -> Sequence[int]:
        self[number] = row = self.row(self.state, replace(self.unit, at=self.state.board.hexes[number]))
        return row


@cache
def grid_of(board: Board) -> Grid:
    width = len(board.sections) // SECTIONS
    return Grid(
        {at: n for n, at in enumerate(board.hexes)},
        [bytes(distance(a, b) for b in board.hexes) for a in board.hexes],
        [
            sum({1 << n // width for n, hexes in enumerate(board.sections) if at in hexes})
            for at in board.hexes
        ],
    )


def side_number(state: State, side: Side) -> int:
    return 0 if state.is_bottom(side) else 1


def sketch(state: State, units: Sequence[Unit], network: Network, goals: list[Goal] | None = None) -> Sketch:
    """With the plain goals, unless others are given. `value.take_turn` must follow."""
    grid, count, needs = grid_of(state.board), len(units), medals_needed(state)
    goals = goals or [goal for goal in open_goals(state) if goal.plain]
    for goal in goals:
        needs[goal.side] += goal.medals * goal.held
    sides = sorted(SIDES, key=lambda side: side_number(state, side))
    kinds = list(dict.fromkeys((unit.type, unit.side) for unit in units))
    tables = [_tables(state, *kind) for kind in kinds]
    places = [grid.numbers[unit.guns] for unit in units]
    return Sketch(
        network,
        judge=0,
        gaps=grid.gaps,
        sections=grid.sections,
        wire=[at in state.wire for at in grid.numbers],
        aim=[each[0] for each in tables],
        ground=[each[1] for each in tables],
        back=[each[2] for each in tables],
        count=count,
        side=[sides.index(unit.side) for unit in units],
        kind=[kinds.index((unit.type, unit.side)) for unit in units],
        part=[_PARTS.get(unit.kind.arm, GUNS) if unit.kind.weapon else UNARMED for unit in units],
        prize=[_prize(state, unit) for unit in units],
        hardness=[_HARDNESS.get(unit.type, 0) for unit in units],
        at=places,
        figures=[unit.figures for unit in units],
        dug_at=[at if unit.at in state.sandbags else NONE for unit, at in zip(units, places, strict=True)],
        cards=[state.armies[side].hand_limit for side in sides],
        needs=[needs[side] for side in sides],
        goals=len(goals),
        goal_side=[sides.index(goal.side) for goal in goals],
        goal_medals=[goal.medals for goal in goals],
        goal_needed=[max(1, goal.needed) for goal in goals],
        goal_majority=[goal.majority for goal in goals],
        goal_size=[len(goal.hexes) for goal in goals],
        goal_hexes=[[grid.numbers[at] for at in goal.hexes] for goal in goals],
        seen_at=[NONE] * count,
        seen_figures=[0] * count,
        seen_dug=[0] * count,
        occupant=[NONE] * len(grid.numbers),
        tallies=[[0] * TALLIES for _ in units],
        stale=[1] * count,
        unit_inputs=[[0] * UNIT_INPUTS for _ in units],
        section_facts=[[0] * SECTION_FACTS for _ in range(SECTIONS)],
        top_facts=[0] * TOP_FACTS,
        parts=[(0, 0, 0.0)] * count,
        known_parts={},
    )


def open_goals(state: State) -> Iterable[Goal]:
    """Those that moves can still win or lose."""
    for each, holder in zip(state.scenario.objectives, state.holders, strict=True):
        kept, majority = each.hold is Hold.PERMANENT, each.hold is Hold.MAJORITY
        plain = kept or majority or each.hold is Hold.TEMPORARY
        plain = plain and not (each.turn_start or each.only or each.default_holder)
        for side in SIDES:
            if each.side in (side, None) and not (kept and holder not in (None, each.default_holder)):
                yield Goal(side, each.hexes, each.medals, each.needed, plain, holder is side, majority, kept)
    for goal in state.scenario.sudden_death:
        yield Goal(goal.side, goal.hexes, _ALL_MEDALS, goal.needed, not (goal.turn_start or goal.only))


def _prize(state: State, unit: Unit) -> int:
    enemy = state.armies[ENEMY[unit.side]]
    if not unit.kind.supplies or ENEMY[unit.side] in state.scenario.rules.no_unit_medals:
        return medals_for(state, unit)
    tally = enemy.truck_tally if unit.type is UnitType.TRUCK else enemy.half_track_tally
    return (tally + unit.figures) // FIGURES_PER_MEDAL


@lru_cache(maxsize=16)
def _kept_tables(field: MapFacts) -> dict[object, list[Rows]]:
    return {}


def _tables(state: State, unit_type: UnitType, side: Side) -> list[Rows]:
    unit, kept = Unit(0, 0, side, unit_type, 1, 1), _kept_tables(state.field)
    closed = closed_hexes(state, side, unit_type)
    key = (unit, state.is_bottom(side), state.visibility, allowance_of(state, unit, PLAIN), closed)
    if key not in kept:
        empty = MapCache(state).emptied()
        kept[key] = [Rows(row, empty, unit) for row in (_aim, _ground, _back)]
    return kept[key]


def _aim(state: State, unit: Unit) -> bytes:
    map_cache, numbers = MapCache(state), grid_of(state.board).numbers
    standing = map_cache.cone(unit, unit.at)
    moving = map_cache.sweep(unit, unit.at) if _roves(unit) else standing
    return bytes(
        dice_in(standing, at) + 8 * dice_in(moving, at) if moving[0] >> at & 1 else 0 for at in numbers
    )


def _roves(unit: Unit) -> bool:
    return unit.kind.arm in _PARTS and bool(unit.kind.weapon and unit.kind.move_and_battle)


def _ground(state: State, unit: Unit) -> list[int]:
    board, kind, ground = state.board, unit.kind, state.field.ground[unit.at]
    col, row = col_row(unit.at)
    depth = board.rows - 1 - row if state.is_bottom(unit.side) else row
    routes = (
        land_routes(state.field, unit.at, allowance_of(state, unit, PLAIN)).ending if _roves(unit) else ()
    )
    return [
        cover(ground, unit.side, Arm.INFANTRY),
        min(1, nerve_of(state, unit, irresistible=False).may),
        cover(ground, unit.side, Arm.ARMOR),
        ground.height is not Height.LOW,
        kind.arm in ground.no_battle,
        depth * 8 // (board.rows - 1),
        depth == 1,
        abs(2 * col - board.last_col) * 12 // board.last_col,
        grid_of(board).sections[grid_of(board).numbers[unit.at]].bit_count() - 1,
        min(len(routes), 36) // 3,
        kind.arm is Arm.INFANTRY and kind.move_and_battle > 1,
        kind.battles_on_entry,
    ]


def _back(state: State, unit: Unit) -> list[int]:
    numbers = grid_of(state.board).numbers
    ways = outcomes(state, unit, 1, FlagTolerance()).values()
    return [*(numbers[way.path[0]] for way in ways if len(way.path) == 1), NONE, NONE][:2]

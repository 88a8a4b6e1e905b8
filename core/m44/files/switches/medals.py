"""Switches for the medals that units, exits, sections and the deck give."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec.structs import replace

from core.engine.phrase import Phrase, phrase
from core.m44.board import Hex, col_row
from core.m44.files.changes import with_more, with_rules, with_units
from core.m44.files.map_queries import hexes_of, holder
from core.m44.files.switches.labels import unit_count, unit_label, with_side
from core.m44.files.switches.objectives import objective_hexes
from core.m44.files.switches.places import hex_key
from core.m44.files.switches.switch import (
    COUNT,
    SIDE,
    Choice,
    Keyed,
    Switch,
    for_a_side,
    for_topic,
    just,
    plain_rule,
)
from core.m44.scenario import Exit, Placement, Scenario
from core.m44.sides import ENEMY, FLANK_NAMES, SIDES, Flank, Side
from core.m44.special_rules import EmptySection, MustExit, Post
from core.m44.terrain import Terrain
from core.m44.topics import Topic
from core.m44.unit_kinds import ARM_NAMES, UNITS, Arm, UnitType
from core.m44.units import Only

_ARMS = (Arm.INFANTRY, Arm.ARMOR, Arm.ARTILLERY)


def _prized(scenario: Scenario, hexes: Collection[Hex], instead: bool) -> Scenario:
    """With `instead`, the medals that lie under the units were only reminders of this rule."""
    goals = tuple(goal for goal in scenario.objectives if not (instead and goal.hexes[0] in hexes))
    return with_units(replace(scenario, objectives=goals), lambda unit: unit.at in hexes, medals=2)


def prizes(scenario: Scenario, side: Side, arm: Arm) -> list[Placement]:
    return [
        unit
        for unit in scenario.units
        if unit.side is side and UNITS[unit.type].arm is arm and UNITS[unit.type].medals == 1
    ]


def _prizes(scenario: Scenario) -> Iterator[Choice]:
    for side in SIDES:
        for arm in _ARMS:
            units = prizes(scenario, side, arm)
            hexes = {unit.at for unit in units}
            key, label = f"{side}.{arm}", with_side(side, ARM_NAMES[arm])
            yield Choice(key, label, partial(_prized, hexes=hexes, instead=False), slot=key)
            if hexes and hexes <= set(objective_hexes(scenario, ENEMY[side])):
                label = phrase("{units}, in place of the medals on their hexes", units=label)
                yield Choice(f"{key}.m", label, partial(_prized, hexes=hexes, instead=True), slot=key)
            for unit in units:
                key = hex_key(scenario, unit.at)
                change = partial(_prized, hexes=[unit.at], instead=False)
                yield Choice(key, unit_label(scenario, unit), change, slot=key, listed=False)


def _unpaid(scenario: Scenario, side: Side) -> Scenario:
    return with_more(scenario, no_unit_medals=[side])


def _opened(scenario: Scenario, way_out: Exit) -> Scenario:
    markers = tuple(at for at in scenario.markers if at not in way_out.hexes)
    arrows = tuple(at for at in scenario.arrows if at in markers)
    return replace(scenario, exits=(*scenario.exits, way_out), markers=markers, arrows=arrows)


def exit_marks(scenario: Scenario, side: Side) -> tuple[Hex, ...]:
    """The arrows, or else the battle stars on an edge. With some on each baseline, those on the enemy's."""
    board = scenario.board
    marked = scenario.arrows or tuple(at for at in scenario.markers if len(board.neighbours[at]) < 6)
    far = tuple(at for at in marked if at in board.baseline(side is not scenario.bottom))
    near = [at for at in marked if at in board.baseline(side is scenario.bottom)]
    return far if far and near else marked


def ways_out(scenario: Scenario, side: Side) -> dict[str, tuple[Phrase, tuple[Hex, ...]]]:
    """The sets of hexes by which the side might leave."""
    board, marked = scenario.board, exit_marks(scenario, side)
    far = board.baseline(side is not scenario.bottom)
    between: tuple[Hex, ...] = ()
    if len({col_row(at)[1] for at in marked}) == 1:
        between = tuple(at for at in board.hexes if min(marked) <= at <= max(marked))
    roads = {tile.at for tile in scenario.map.tiles if tile.road}
    ways = {
        "marked": (phrase("the marked hexes"), marked),
        "between": (phrase("from one mark to the other"), between if len(between) > len(marked) else ()),
        "far": (phrase("the enemy's edge"), far),
        "near": (phrase("its own edge"), board.baseline(side is scenario.bottom)),
        "roads": (phrase("the roads on the enemy's edge"), tuple(at for at in far if at in roads)),
    }
    for flank in Flank:
        sections = [board.sections[n] for n in board.flank_sections(flank, side is scenario.bottom)]
        label = phrase("the enemy's edge, on its own {flank}", flank=FLANK_NAMES[flank])
        ways[flank.value] = label, tuple(at for at in far if any(at in section for section in sections))
    return {way: (label, hexes) for way, (label, hexes) in ways.items() if hexes}


def _exits(scenario: Scenario) -> Iterator[Choice]:
    for side in SIDES:
        if all(way_out.side is not side for way_out in scenario.exits):
            for way, (label, hexes) in ways_out(scenario, side).items():
                change = partial(_opened, way_out=Exit(side, hexes))
                yield Choice(f"{side}.{way}", with_side(side, label), change, slot=side)


def _exits_for(scenario: Scenario, arm: Arm) -> Scenario:
    return replace(scenario, exits=tuple(replace(way_out, only=Only((arm,))) for way_out in scenario.exits))


def _exit_classes(scenario: Scenario) -> Iterator[Choice]:
    return (Choice(arm.value, ARM_NAMES[arm], partial(_exits_for, arm=arm)) for arm in _ARMS)


def _required(scenario: Scenario, rule: MustExit) -> Scenario:
    """It waits for the side to be given an exit."""
    has_exit = any(way_out.side is rule.side for way_out in scenario.exits)
    return with_rules(scenario, must_exit=rule) if has_exit else scenario


def _must_exit(scenario: Scenario, key: str, side: str, units: str) -> Choice | None:
    label = with_side(Side(side), unit_count(int(units)))
    change = partial(_required, rule=MustExit(Side(side), int(units)))
    return None if scenario.rules.must_exit else Choice(key, label, change)


def _usual_escapes(scenario: Scenario) -> Iterator[str]:
    sides = sorted({way_out.side for way_out in scenario.exits}) or SIDES
    return (f"{side}.{units}" for side in sides for units in (1, 2, 3))


def _cleared(scenario: Scenario) -> Iterator[Choice]:
    for side in () if scenario.rules.empty_sections else SIDES:
        for flank in Flank:
            goal = EmptySection(side, scenario.board.flank_sections(flank, side is scenario.bottom))
            change = partial(with_more, empty_sections=[goal])
            key = f"{side}.{flank}"
            yield Choice(key, with_side(side, FLANK_NAMES[flank]), change, slot=key)


def _with_headquarters(scenario: Scenario) -> Scenario:
    posts = tuple(Post(holder(scenario, at), at) for at in hexes_of(scenario.map, Terrain.HEADQUARTERS))
    return with_rules(scenario, headquarters=scenario.rules.headquarters or posts)


SWITCHES = (
    Switch("worth", phrase("Units worth 2 medals"), "X-UNI-12", _prizes),
    for_topic("no-medals", Topic.NO_UNIT_MEDALS, for_a_side(_unpaid, or_both=True)),
    for_topic("exit", Topic.EXITS, _exits),
    Switch("exit-only", phrase("Exits for one class only"), "X-SCN-4", _exit_classes, amends=True),
    plain_rule("exit-double", Topic.INFANTRY_EXIT_COUNTS_2),
    plain_rule(
        "exit-trucks",
        Topic.TRUCK_EXIT_COUNTS_FIGURES,
        lambda scenario: any(unit.type is UnitType.TRUCK for unit in scenario.units),
    ),
    for_topic(
        "must-exit", Topic.MUST_EXIT, Keyed(rf"{SIDE}\.{COUNT}", _must_exit, _usual_escapes), amends=True
    ),
    for_topic("cleared", Topic.EMPTY_SECTIONS, _cleared),
    for_topic(
        "deck",
        Topic.WINS_ON_EMPTY_DECK,
        for_a_side(lambda scenario, side: with_rules(scenario, wins_on_empty_deck=side)),
    ),
    for_topic("hq", Topic.HEADQUARTERS, just(_with_headquarters)),
)

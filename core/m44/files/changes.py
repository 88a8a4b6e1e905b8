"""Changes to a scenario that both a file's options and the set-up switches make."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from core.m44.board import Board, Hex, col_row, hex_at
from core.m44.obstacles import Obstacle
from core.m44.scenario import Map, Placement, Scenario
from core.m44.sides import ENEMY, BySide, Nation, Side
from core.m44.special_rules import AirStrikes, ArmorBreakthrough, Closure, SpecialRules
from core.m44.specials.nations import HIGH_COMMAND_CARDS
from core.m44.terrain import Terrain


def middle(board: Board) -> Hex:
    return hex_at(board.last_col // 4 * 2, board.rows // 2)


def hexes_of(ground: Map, *pieces: Terrain | Obstacle) -> list[Hex]:
    """Those with any of these terrains or obstacles."""
    terrain = {tile.at: tile.terrain for tile in ground.tiles}
    built = {fixture.at for fixture in ground.fixtures if fixture.obstacle in pieces}
    return [
        at for at in ground.board.hexes if at in built or terrain.get(at, ground.bare_ground(at)) in pieces
    ]


def beside(board: Board, hexes: Collection[Hex]) -> list[Hex]:
    return sorted({near for at in hexes for near in board.neighbours[at]}.difference(hexes))


def with_breakthrough(scenario: Scenario, armor: ArmorBreakthrough) -> Scenario:
    """A side that has one keeps it (X-SCN-12)."""
    others = scenario.rules.breakthroughs
    if any(other.side is armor.side for other in others):
        return scenario
    return with_rules(scenario, armor_breakthrough=(*others, armor) if others else armor)


def with_closure(scenario: Scenario, closure: Closure) -> Scenario:
    """Hexes that are closed to the same units are listed together."""
    hexes = {(each.side, each.classes): each.hexes for each in scenario.rules.impassable}
    whom = (closure.side, closure.classes)
    hexes[whom] = tuple(dict.fromkeys((*hexes.get(whom, ()), *closure.hexes)))
    return with_rules(scenario, impassable=tuple(Closure(group, *key) for key, group in hexes.items()))


def with_rules(scenario: Scenario, **rules: object) -> Scenario:
    return replace(scenario, rules=replace(scenario.rules, **rules))


def with_units(scenario: Scenario, chosen: Callable[[Placement], bool], **changes: object) -> Scenario:
    units = (replace(unit, **changes) if chosen(unit) else unit for unit in scenario.units)
    return replace(scenario, units=tuple(units))


def for_side(values: BySide[int], side: Side, value: int) -> BySide[int]:
    return replace(values, **{side.value: value})


def with_slow_armor(rules: SpecialRules, side: Side) -> SpecialRules:
    return replace(rules, slow_armor=tuple(sorted({*rules.slow_armor, side})))


def with_air_strikes(rules: SpecialRules, strikes: AirStrikes) -> SpecialRules:
    return replace(rules, air_strikes=tuple(dict.fromkeys((*rules.air_strikes, strikes))))


def with_blitz(rules: SpecialRules) -> SpecialRules:
    """X-BLITZ-1."""
    return with_air_strikes(with_slow_armor(rules, Side.ALLIES), AirStrikes(Side.AXIS))


def with_nation(scenario: Scenario, side: Side, nation: Nation) -> Scenario:
    """The whole side becomes of that nation, unless some of its units are marked as such already."""
    if any(unit.nation is nation for unit in scenario.units):
        return scenario
    return with_units(scenario, lambda unit: unit.side is side, nation=nation)


def with_british_rules(scenario: Scenario) -> Scenario:
    return with_rules(with_nation(scenario, Side.ALLIES, Nation.BRITISH), british=True)


def with_italian_rules(scenario: Scenario) -> Scenario:
    return with_rules(with_nation(scenario, Side.AXIS, Nation.ITALIAN), italian=True)


def with_high_command(scenario: Scenario) -> Scenario:
    """X-ITA-3."""
    dealt = replace(scenario, cards=for_side(scenario.cards, Side.AXIS, HIGH_COMMAND_CARDS))
    return with_rules(dealt, italian_high_command=True)


def holder(scenario: Scenario, at: Hex) -> Side:
    """The side that starts on a hex, or else the one in whose half of the board it lies."""
    lower_half = col_row(at)[1] > scenario.board.rows // 2
    nearer = scenario.bottom if lower_half else ENEMY[scenario.bottom]
    return next((unit.side for unit in scenario.units if unit.at == at), nearer)

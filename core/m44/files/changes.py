"""Changes to a scenario that both a file's options and the set-up switches make."""

from collections.abc import Callable

from msgspec.structs import replace

from core.m44.board import Board, Hex, col_row, hex_at
from core.m44.scenario import Placement, Scenario
from core.m44.sides import ENEMY, BySide, Nation, Side
from core.m44.special_rules import AirStrikes, SpecialRules
from core.m44.specials.nations import HIGH_COMMAND_CARDS


def middle(board: Board) -> Hex:
    return hex_at(board.last_col // 4 * 2, board.rows // 2)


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

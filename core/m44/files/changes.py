"""Changes to a scenario that both a file's options and the set-up switches make."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.m44.scenario import Placement, Scenario
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import AirStrikes, ArmorBreakthrough, Closure, SpecialRules
from core.m44.specials.nations import HIGH_COMMAND_CARDS

# X-BLITZ-1
BLITZ = {"slow_armor": (Side.ALLIES,), "air_strikes": (AirStrikes(Side.AXIS),)}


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


def extended(rules: SpecialRules, **lists: Iterable[object]) -> SpecialRules:
    """Rules that are lists, each with these entries too, unless it has them already."""
    longer = {name: tuple(dict.fromkeys((*getattr(rules, name), *more))) for name, more in lists.items()}
    return replace(rules, **longer)


def with_more(scenario: Scenario, **lists: Iterable[object]) -> Scenario:
    return replace(scenario, rules=extended(scenario.rules, **lists))


def with_units(scenario: Scenario, chosen: Callable[[Placement], bool], **changes: object) -> Scenario:
    units = (replace(unit, **changes) if chosen(unit) else unit for unit in scenario.units)
    return replace(scenario, units=tuple(units))


def for_side(values: BySide[int], side: Side, value: int) -> BySide[int]:
    return replace(values, **{side.value: value})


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

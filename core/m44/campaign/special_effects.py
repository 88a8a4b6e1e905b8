"""Setting a battle up afresh, with the effects of its campaign (C-SPE-1 to C-SPE-8)."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from core.m44.board import Hex
from core.m44.campaign.carried import Carried, Terms
from core.m44.campaign.definition import Addition, Effects
from core.m44.files.changes import for_side, with_nation, with_rules
from core.m44.scenario import Placement, Scenario
from core.m44.set_up import hand_size
from core.m44.sides import SIDES, BySide, Nation, Side
from core.m44.unit_kinds import UNITS

_SMALLEST_HAND = 2


def with_effects(
    scenario: Scenario,
    effects: Sequence[Effects],
    carried: Carried,
    on_empty_hex: Callable[[Hex], None] = lambda at: None,
) -> Scenario:
    """`on_empty_hex` hears of each `remove` that finds no unit."""
    for each in effects:
        scenario = with_rules(scenario, **{name: getattr(each.rules, name) for name in each.ruled})
    if scenario.rules.british and any(each.rules.british for each in effects):
        scenario = _if_nationless(scenario, Side.ALLIES, Nation.BRITISH)
    if scenario.rules.italian and any(each.rules.italian for each in effects):
        scenario = _if_nationless(scenario, Side.AXIS, Nation.ITALIAN)
    terms = {side: _as_the_others(scenario, side, carried.terms[side]) for side in SIDES}
    scenario = replace(scenario, cards=BySide(*(hand_size(scenario, side) for side in SIDES)))
    for each in effects:
        for at in each.remove:
            if (kept := _without(scenario, at)) == scenario.units:
                on_empty_hex(at)
            scenario = replace(scenario, units=kept)
        for addition in each.add:
            scenario, terms[addition.side] = _with_unit(scenario, terms[addition.side], addition)
        for side in SIDES:
            terms[side] = replace(terms[side], tokens=max(0, terms[side].tokens + each.tokens[side]))
            if each.cards[side]:
                cards = max(_SMALLEST_HAND, scenario.cards[side] + each.cards[side])
                scenario = replace(scenario, cards=for_side(scenario.cards, side, cards))
        scenario = replace(scenario, first=each.first or scenario.first)
    return replace(scenario, campaign=replace(carried, terms=BySide(*terms.values())))


def _if_nationless(scenario: Scenario, side: Side, nation: Nation) -> Scenario:
    """A nation's rules reach only its units, and a campaign has no other way to say which those are."""
    named = any(unit.nation for unit in scenario.units if unit.side is side)
    return scenario if named else with_nation(scenario, side, nation)


def _as_the_others(scenario: Scenario, side: Side, terms: Terms) -> Terms:
    """New units have the side's usual nation, and cannot leave if none of its troops can (C-RES-13)."""
    units = [unit for unit in scenario.units if unit.side is side]
    nations = Counter(unit.nation for unit in units)
    leaving = [unit.may_exit for unit in units if UNITS[unit.type].weapon]
    nation = max(nations, key=nations.__getitem__, default=None)
    return replace(terms, nation=nation, may_exit=any(leaving) or not leaving)


def _without(scenario: Scenario, at: Hex) -> tuple[Placement, ...]:
    return tuple(unit for unit in scenario.units if at not in (unit.at, unit.car))


def _with_unit(scenario: Scenario, terms: Terms, addition: Addition) -> tuple[Scenario, Terms]:
    given, at = addition.recruit, addition.at
    recruit = replace(given, nation=given.nation or terms.nation, may_exit=given.may_exit and terms.may_exit)
    if at is None:
        return scenario, replace(terms, to_place=(*terms.to_place, recruit))
    if _without(scenario, at) != scenario.units:
        return scenario, replace(terms, to_stage=(*terms.to_stage, recruit))
    unit = Placement(
        at, addition.side, recruit.type, recruit.figures, nation=recruit.nation, may_exit=recruit.may_exit
    )
    return replace(scenario, units=(*scenario.units, unit)), terms

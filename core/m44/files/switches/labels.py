"""The wording that the choices of several switches share."""

from core.engine.phrase import Phrase, counted, phrase
from core.m44.scenario import Placement, Scenario
from core.m44.sides import SIDE_NAMES, Side
from core.m44.unit_kinds import UNITS


def with_side(side: Side | None, what: Phrase) -> Phrase:
    return phrase("{side}: {what}", side=SIDE_NAMES[side], what=what) if side else what


def joined(first: Phrase, second: Phrase) -> Phrase:
    return phrase("{facts}", facts=(first, second))


def unit_label(scenario: Scenario, unit: Placement) -> Phrase:
    name = scenario.board.names[unit.at]
    return with_side(unit.side, phrase("{unit} on {hex}", unit=UNITS[unit.type].name, hex=name))


def unit_count(units: int) -> Phrase:
    return counted("{n} unit", "{n} units", units)

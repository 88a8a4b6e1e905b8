"""Noting, during a game, what the company's own steps come to. Attachments have no origin (F-CAM-12)."""

from core.fof.campaign.company import Man
from core.fof.state import State
from core.fof.units.unit import Unit


def note_casualties(state: State, unit: Unit, steps: int) -> None:
    if state.campaign and unit.origin and steps:
        lost = state.campaign.casualties
        lost[unit.origin] = lost.get(unit.origin, 0) + steps


def note_captured(state: State, unit: Unit) -> None:
    if state.campaign and unit.origin:
        lost = state.campaign.captured
        lost[unit.origin] = lost.get(unit.origin, 0) + unit.steps


def note_guard(state: State, unit: Unit) -> None:
    """He will come back at his own experience, and to his own unit unless he went from a team."""
    if state.campaign and unit.origin:
        state.campaign.guards += 1
        state.campaign.company.guards.append(Man(unit.training, "" if unit.type.team else unit.tag))

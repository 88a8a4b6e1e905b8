"""Running the stack of steps up to the next question."""

from collections.abc import Callable
from typing import Any

from core.fof import steps
from core.fof.campaign.interval import Rebuilding
from core.fof.campaign.using_skills import OrdersAndSkills
from core.fof.charts.phases import Section
from core.fof.orders import execution
from core.fof.questions import Asker
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.sequence import (
    anti_tank_shots,
    capture_and_retreat,
    clean_up,
    enemy_activity,
    friendly_command,
    friendly_higher_hq_event,
    mutual_combat,
    set_up,
    vehicles_and_aircraft,
)
from core.fof.state import State

SECTIONS: dict[Section, Callable[[Referee], None]] = {
    Section.FRIENDLY_EVENT: friendly_higher_hq_event.friendly_higher_hq_event,
    Section.DEFENCE_ENEMY_EVENT: enemy_activity.enemy_higher_hq_event,
    Section.DEFENCE_ENEMY_ACTIVITY: enemy_activity.defensive_enemy_activity_checks,
    Section.BATTALION_IMPULSE: friendly_command.battalion_hq_impulse,
    Section.CO_ACTIVATED: friendly_command.hq_impulses,
    Section.PLATOONS_ACTIVATED: friendly_command.platoon_and_staff_impulses,
    Section.CO_INITIATIVE: friendly_command.hq_impulses,
    Section.PLATOON_INITIATIVE: friendly_command.hq_impulses,
    Section.STAFF_INITIATIVE: friendly_command.hq_impulses,
    Section.GENERAL_INITIATIVE: friendly_command.general_initiative_impulse,
    Section.ENEMY_EVENT: enemy_activity.enemy_higher_hq_event,
    Section.ENEMY_ACTIVITY: enemy_activity.enemy_activity_checks,
    Section.CAPTURE_AND_RETREAT: capture_and_retreat.capture_and_retreat,
    Section.VEHICLES: vehicles_and_aircraft.vehicles_and_aircraft,
    Section.FIRE_MISSIONS: mutual_combat.update_fire_missions,
    Section.POTENTIAL_CONTACTS: mutual_combat.evaluate_potential_contacts,
    Section.COMBAT_EFFECTS: mutual_combat.combat_effects,
    Section.CLEAN_UP: clean_up.clean_up,
}


def _run_section(referee: Referee, step: steps.RunSection) -> None:
    referee.state.section = step.section
    SECTIONS[step.section](referee)


_RUNNERS: dict[type, Callable[[Referee, Any], None]] = {
    steps.RunSection: _run_section,
    steps.Refresh: lambda referee, _: refresh(referee),
    steps.NextImpulse: lambda referee, _: friendly_command.hq_impulses(referee),
    steps.Perform: execution.perform,
    steps.Capture: capture_and_retreat.capture,
    steps.Retreats: lambda referee, _: capture_and_retreat.retreats(referee),
    steps.NextVehicle: vehicles_and_aircraft.next_vehicle,
    steps.VehicleAction: vehicles_and_aircraft.vehicle_action,
    steps.Driven: vehicles_and_aircraft.driven,
    steps.Reactions: anti_tank_shots.reactions,
    steps.Shot: anti_tank_shots.shot,
}
_ASKERS: dict[type, Asker[Any]] = {
    steps.Refitting: Rebuilding(),
    steps.SetUp: set_up.SettingUp(),
    steps.ChooseResupply: friendly_higher_hq_event.Resupply(),
    steps.ChooseImpulse: friendly_command.WhoIsNext(),
    steps.Impulse: OrdersAndSkills(),
    steps.OfferExhort: execution.Exhort(),
    steps.ChooseStorey: execution.UpperStorey(),
    steps.ChooseBattalionFire: execution.BattalionFire(),
    steps.ChooseGuard: capture_and_retreat.Guard(),
    steps.ChooseVehicle: vehicles_and_aircraft.NextUnit(),
    steps.ChooseDrive: vehicles_and_aircraft.DriveOn(),
    steps.OfferShot: anti_tank_shots.TakeShot(),
    steps.OfferEnding: clean_up.EndOrPlayOn(),
}


def run(referee: Referee) -> None:
    state = referee.state
    while state.stack:
        step = state.stack[-1]
        asker = _ASKERS.get(type(step))
        if asker and not asker.moot(state, step):
            return
        state.stack.pop()
        if not asker:
            _RUNNERS[type(step)](referee, step)


def asking(state: State) -> tuple[Asker[Any], steps.Step] | None:
    """The question that the game waits at; None once it is over."""
    return (_ASKERS[type(state.stack[-1])], state.stack[-1]) if state.stack else None

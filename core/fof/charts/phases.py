"""The sections of the sequence of play, and their order in each type of mission (F-3.0)."""

from core.engine.phrase import phrase
from core.fof.charts.terms import MissionType, Named


class Section(Named):
    """The value is the section's number. Its rule id is that with "F-" in front."""

    SET_UP = "setup", phrase("Set-up")
    FRIENDLY_EVENT = "3.1", phrase("Friendly higher HQ event")
    DEFENCE_ENEMY_EVENT = "3.2.1", phrase("Enemy higher HQ event")
    DEFENCE_ENEMY_ACTIVITY = "3.2.2", phrase("Enemy activity checks")
    BATTALION_IMPULSE = "3.3.1a", phrase("Battalion HQ impulse")
    CO_ACTIVATED = "3.3.1b", phrase("Company HQ impulse")
    PLATOONS_ACTIVATED = "3.3.1c", phrase("Activated platoon and staff impulses")
    CO_INITIATIVE = "3.3.2a", phrase("Company HQ initiative")
    PLATOON_INITIATIVE = "3.3.2b", phrase("Platoon initiative")
    STAFF_INITIATIVE = "3.3.2c", phrase("Staff initiative")
    GENERAL_INITIATIVE = "3.3.2d", phrase("General initiative")
    ENEMY_EVENT = "3.4.1", phrase("Enemy higher HQ event")
    ENEMY_ACTIVITY = "3.4.2", phrase("Enemy activity checks")
    CAPTURE_AND_RETREAT = "3.5", phrase("Capture and retreat")
    VEHICLES = "3.6", phrase("Vehicles and aircraft")
    FIRE_MISSIONS = "3.7.1a", phrase("Update fire missions")
    POTENTIAL_CONTACTS = "3.7.1b", phrase("Potential contacts")
    COMBAT_EFFECTS = "3.7.2", phrase("Combat effects")
    CLEAN_UP = "3.8", phrase("Clean-up")


PHASE_TITLES = {
    "3.1": phrase("Friendly Higher HQ Event Phase"),
    "3.2": phrase("Enemy Activity Phase"),
    "3.3": phrase("Friendly Command Phase"),
    "3.4": phrase("Enemy Activity Phase"),
    "3.5": phrase("Mutual Capture and Retreat Phase"),
    "3.6": phrase("Mutual Vehicle and Aircraft Phase"),
    "3.7": phrase("Mutual Combat Phase"),
    "3.8": phrase("Clean-up Phase"),
}


def phase_of(section: Section) -> str:
    """The key in `PHASE_TITLES` of a section of the turn."""
    return section[:3]


def turn_order(mission_type: MissionType) -> tuple[Section, ...]:
    skipped = "3.4" if mission_type is MissionType.DEFENSIVE else "3.2"
    return tuple(s for s in Section if s is not Section.SET_UP and phase_of(s) != skipped)

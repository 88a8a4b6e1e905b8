"""What one game of a campaign brings in, and keeps up to date. The players may know all of it."""

from enum import StrEnum

from msgspec import Struct

from core.fof.campaign.company import Company
from core.fof.charts.skills import Marker, Skill
from core.fof.charts.terms import ENEMY, Experience, MissionType, Side
from core.fof.grid import Place
from core.fof.mission import Mission, Text


class Interval(StrEnum):
    """What the choices before a game come between."""

    START = "start"
    MISSIONS = "missions"
    ATTEMPTS = "attempts"
    PATROLS = "patrols"

    @property
    def within_mission(self) -> bool:
        return self in (Interval.ATTEMPTS, Interval.PATROLS)


class Service(Struct, omit_defaults=True):
    """A unit's line of history for one mission (F-CAM-14)."""

    mission: int
    name: str
    experience: Experience
    fought: bool = False
    patrolled: bool = False
    promoted: bool = False
    rebuilt: bool = False
    # Its steps that ended a game as teams.
    scattered: int = 0
    casualties: int = 0
    captured: int = 0
    skills_used: int = 0


class Chapter(Struct, frozen=True, kw_only=True):
    """What does not change during a game."""

    title: Text
    # Both count from 1.
    mission: int
    attempt: int
    missions: int
    attempts: int
    interval: Interval
    reserves: bool
    markers: tuple[Marker, ...]
    names: tuple[str, ...]


class Refitted(Struct, omit_defaults=True):
    """What was done in an interval."""

    spent: int = 0
    lapsed: int = 0
    replacements: int = 0
    promoted: dict[str, Experience] = {}
    rebuilt: list[str] = []
    skills: dict[str, list[Skill]] = {}


class Tour(Struct, omit_defaults=True):
    chapter: Chapter
    company: Company
    play_on: bool
    history: dict[str, list[Service]] = {}
    # On the map that was handed on (F-CAM-11).
    mines_found: bool = False

    # From the earlier games of this mission.
    patrolled: list[int] = []
    # The steps that each attachment has left. None while they come fresh.
    attachments: dict[str, int] | None = None
    # Foxholes that are still to be placed (F-MIS-11).
    fieldworks: int = 0
    phones: bool = False
    # The cards that were secured, where the company may set up.
    footholds: list[Place] = []
    # What has been scored, and cannot be again (F-CAM-1).
    scored: list[str] = []

    # Set when the interval ends.
    refitted: Refitted | None = None
    # The id of each unit that took the field, which tells an HQ from one that was rebuilt in play.
    fielded: dict[str, int] = {}
    steps_fielded: int = 0
    # Steps lost in this game, by the unit that they began in.
    casualties: dict[str, int] = {}
    captured: dict[str, int] = {}
    guards: int = 0
    skills_used: dict[str, int] = {}


def enemy_stays(tour: Tour | None, mission: Mission, winner: Side | None) -> bool:
    """The game is over, but its hidden enemies are still there for the next, so they must stay hidden."""
    more = tour is not None and tour.chapter.attempt < tour.chapter.attempts
    return more and (mission.type is MissionType.PATROL or winner is ENEMY)

"""The mission log (F-LOG-1). Loads, signal meanings and fire missions left stand in the view beside it."""

from msgspec import Struct

from core.fof.charts.awards import Award
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.terms import Experience, Letter
from core.fof.charts.units import UNITS, Kind, UnitType
from core.fof.grid import Place


class RosterLine(Struct, frozen=True, omit_defaults=True):
    """A US unit as it began. One whose tag is no longer in play has been lost or has broken up."""

    tag: str
    kind: Kind
    platoon: int
    steps: int
    experience: Experience
    own: UnitType | None = None

    @property
    def type(self) -> UnitType:
        return self.own or UNITS[self.kind]


class ContactLine(Struct, frozen=True):
    turn: int
    at: Place
    letter: Letter
    contact: bool
    # In a view, None until all its units have been spotted or the mission is over.
    package: str | None = None


class EventLine(Struct, frozen=True):
    turn: int
    friendly: FriendlyEvent | None = None
    enemy: EnemyEvent | None = None


class AwardLine(Struct, frozen=True):
    turn: int
    award: Award
    points: int


class Losses(Struct):
    """In steps."""

    us_casualties: int = 0
    us_evacuated: int = 0
    us_captured: int = 0
    us_guards: int = 0
    # Those that the players know of.
    enemy_casualties: int = 0
    enemy_casualties_captured: int = 0
    enemy_prisoners: int = 0


class MissionLog(Struct, frozen=True):
    roster: tuple[RosterLine, ...]
    contacts: tuple[ContactLine, ...]
    events: tuple[EventLine, ...]
    awards: tuple[AwardLine, ...]
    losses: Losses

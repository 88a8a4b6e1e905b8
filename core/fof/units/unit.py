"""A counter on the map, and its ratings as they stand (F-UNIT-1, F-UNIT-5, F-UNIT-8)."""

from msgspec import Struct

from core.fof.charts.agencies import AgencyKind
from core.fof.charts.items import Item
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Experience, Letter, Side, Vof
from core.fof.charts.units import BROKEN_TEAMS, UNITS, Kind, Rank, UnitType
from core.fof.events import Who
from core.fof.grid import Direction, Place
from core.fof.seats import seat_for


class Unit(Struct, omit_defaults=True):
    id: int
    # Ids would tell how many hidden enemies there have been, so players know units only by tag.
    tag: str
    kind: Kind
    side: Side
    at: Place
    steps: int
    # Its experience on its front side.
    training: Experience
    # The index of its cover marker on the card; None in the open.
    cover: int | None = None
    platoon: int = 0
    rank: Rank = Rank.NONE
    load: dict[Item, int] = {}
    came_from: int | None = None
    # Rated A/S.
    close_automatic: bool = False

    spotted: bool = True
    pinned: bool = False
    exposed: bool = False
    flipped: bool = False
    # Flipped for lack of ammunition.
    starved: bool = False
    mined: bool = False
    sniped: bool = False
    aboard: int | None = None

    # The card that it aims at, and those where its fire lands; it is firing at the first of them.
    aim: Place | None = None
    lands: list[Place] = []
    holding_fire: bool = False
    indirect_lay: Place | None = None
    # The card that a mortar team has attacked this turn, which counts as a PDF.
    lobbed_at: Place | None = None
    fpl: Direction | None = None
    firing_fpl: bool = False

    saved: int = 0
    activated: bool = False
    # It has had its impulse this turn or, for an enemy, its activity check.
    done: bool = False
    lays_line: bool = True
    # A runner's HQ to activate, and the turn in which he was sent.
    errand: tuple[int, int] | None = None
    # An observer's or a spotter's.
    agency: AgencyKind | None = None
    missions: int = 0
    # What a spotter's package gave him in place of the usual values (F-MIS-8).
    call_cards: int | None = None
    shell_vof: int | None = None
    target_marker: Place | None = None

    # The markers of the vehicle phase, and whether it has faced the fire on its card in it.
    ready: bool = False
    moved_or_fired: bool = False
    attacked: bool = False

    on_patrol: bool = False
    # Only in games stored by release 0.1.0. The state notes it now.
    reached_objective: bool = False
    # The contact marker that produced an enemy.
    letter: Letter | None = None
    # In a campaign, the company unit that its steps began the game in. An attachment has none (F-CAM-12).
    origin: str = ""
    skills: list[Skill] = []
    # Its type, if that is a theatre's own.
    own: UnitType | None = None

    @property
    def type(self) -> UnitType:
        return self.own or UNITS[self.kind]

    @property
    def who(self) -> Who:
        return Who(self.tag, self.own or self.kind, self.side, self.at)

    @property
    def seat(self) -> str:
        return seat_for(self.platoon)

    @property
    def experience(self) -> Experience:
        return Experience.GREEN if self.flipped else self.training

    @property
    def vehicle(self) -> bool:
        return self.type.vehicle

    @property
    def team(self) -> bool:
        """A limited action team. A fire-team side is a Fire Team."""
        return self.flipped or self.type.team

    @property
    def good_order(self) -> bool:
        return not (self.pinned or self.flipped or self.type.team)

    @property
    def finds_mines(self) -> bool:
        """F-UNIT-10."""
        return self.type.engineers and self.good_order and self.steps > 1

    @property
    def fights(self) -> bool:
        """Anything but a Litter or Paralyzed Team."""
        return self.kind not in BROKEN_TEAMS

    @property
    def out_of_ammo(self) -> bool:
        ammo = self.type.ammo
        return ammo is not None and ammo not in self.load

    @property
    def reduced(self) -> bool:
        """Its own weapon is out of action."""
        return self.flipped or (self.out_of_ammo and not self.type.free_fire)

    @property
    def vof(self) -> Vof | None:
        """Its basic fire, before any pin."""
        row = self.type
        if self.out_of_ammo and not row.free_fire:
            return Vof.SMALL_ARMS
        return row.fire_team if self.flipped else row.vof

    @property
    def range(self) -> int:
        return 1 if self.reduced else self.type.range

    @property
    def lobs(self) -> bool:
        """It can make ranged grenade attacks with its own weapon."""
        return self.type.grenades and not self.flipped and not self.out_of_ammo

    @property
    def armed(self) -> bool:
        return self.vof is not None or self.lobs

    @property
    def tripod(self) -> bool:
        return self.type.tripod and not self.reduced

    @property
    def mortar(self) -> bool:
        return self.type.mortar and not self.reduced

    @property
    def fire_spends_ammo(self) -> bool:
        """F-UNIT-7. A fire-team side spends it only if it is rated A (F-UNIT-8)."""
        row = self.type
        if row.ammo is None or row.free_fire or self.out_of_ammo:
            return False
        return not self.flipped or row.fire_team is Vof.AUTOMATIC

    @property
    def awaits_vehicle_phase(self) -> bool:
        """It has an Activated marker that is not yet flipped (F-3.6)."""
        return self.ready and not self.moved_or_fired

    @property
    def firing_at(self) -> Place | None:
        return self.lands[0] if self.lands else None

    def beside(self, other: "Unit") -> bool:
        """In the same area."""
        return self.at == other.at and self.cover == other.cover

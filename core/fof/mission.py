"""A mission (F-MIS-1). Field names are the keys of its TOML file; `core.fof.files` fills in the defaults."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from core.engine.phrase import Phrase
from core.engine.reading import DERIVED, among
from core.fof.charts.agencies import Agency, AgencyKind
from core.fof.charts.awards import Award
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.items import Item
from core.fof.charts.packages import PACKAGES, Package, PackageTable, package_title
from core.fof.charts.phases import Section
from core.fof.charts.terms import OBJECTIVES, Control, Experience, Letter, MissionType, Tactic
from core.fof.charts.units import UNITS, Kind, SquadRating, UnitType
from core.fof.grid import Place
from core.fof.theatre import Theatre

# By language, such as {"en": "…", "it": "…"}. A file may give a plain string, which is English.
Text = dict[str, str]

HEAT_DIE = 12


def in_language(text: Text, language: str) -> str:
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


class Tip(Struct, frozen=True, omit_defaults=True):
    """A word of teaching, shown with the decisions of a section: in one turn, or in every turn."""

    phase: Section
    text: Text
    turn: int | None = None


class FixedCard(Struct, frozen=True, omit_defaults=True):
    """A card that is not dealt. `terrain` is a key of the terrain table."""

    at: Place
    terrain: Annotated[str, among("terrain")]
    level: int = 1


class MapPlan(Struct, frozen=True, kw_only=True):
    columns: int
    rows: int
    face_down: bool = False
    staging: bool
    # The main line of resistance runs along the front of this row. 0 in an offensive.
    line_row: int
    # On each card behind the line, and in the outpost.
    foxholes: int
    fixed: tuple[FixedCard, ...] = ()


class Visibility(Struct, frozen=True, kw_only=True):
    """A number a turn. The last holds to the end."""

    light: tuple[int, ...] = (0,)
    weather: tuple[int, ...] = (0,)
    # Light is R(4) + 1 for the whole mission.
    random_night: bool = False

    @property
    def night(self) -> bool:
        return self.random_night or max(self.light) >= 2


class UnitEntry(Struct, frozen=True, omit_defaults=True):
    """A US unit. What is left out comes from the unit table, or from the suggested set-up."""

    kind: Annotated[Kind, among("us")]
    # 1 to 3 have a seat each; 4 is led by the commander. 0 is directly under the company.
    platoon: int = 0
    experience: Experience | None = None
    steps: int | None = None
    ammo: int | None = None
    assets: tuple[Item, ...] = ()
    at: Place | None = None
    # A tank that is its platoon's HQ (F-VEH-2).
    hq: bool = False
    # An observer's own agency.
    agency: AgencyKind | None = None
    # It goes with the patrol, though it is not of the patrol's platoon.
    patrol: bool = False
    # The theatre's own type that the file named as its `kind`.
    own: Annotated[UnitType | None, DERIVED] = None

    @property
    def type(self) -> UnitType:
        return self.own or UNITS[self.kind]


class Company(Struct, frozen=True, kw_only=True):
    # Rifle platoons, each an HQ and three squads.
    platoons: int = 3
    hq_experience: Experience = Experience.GREEN
    squad_experience: Experience = Experience.LINE
    squad_rating: SquadRating = SquadRating.S
    # The rest of the company: by default its HQ, staff and weapons (F-UNIT-2).
    units: tuple[UnitEntry, ...]
    # Added to `units`. Each agency's own observer comes by himself.
    attached: tuple[UnitEntry, ...] = ()
    # Shared out by the suggested set-up.
    assets: dict[Item, int]
    # The suggested set-up has field phones in place of company radios.
    phones: bool = False
    takes_prisoners: bool = True


class Counterattack(StrEnum):
    """Which cards that the company holds get a contact marker (F-EVT-3)."""

    FRONT = "front"
    EVERYWHERE = "everywhere"


class Enemy(Struct, frozen=True, kw_only=True):
    tactic: Tactic
    # The turn from which the tactic is Overrun; 0 for never.
    overrun_from: int
    experience: Experience = Experience.LINE
    # Of the squads that have no MG.
    squad_rating: SquadRating = SquadRating.S
    # A file gives only the counts that differ from F-UNIT-3.
    pool: dict[Annotated[str, among("enemy")], int]
    # The mission's own, beside those of F-PKG-2.
    packages: dict[str, Package] = {}
    table: PackageTable
    counterattack: Counterattack = Counterattack.FRONT
    takes_prisoners: bool = True


class Contacts(Struct, frozen=True, omit_defaults=True):
    """Potential contact markers on one row. With several letters, each marker is one of them at random."""

    row: int
    letters: tuple[Letter, ...]
    face_down: bool = False
    # On that many random cards of the row; 0 is on every card.
    count: int = 0
    # The turns in which they are placed, in a defence (F-3.2.2). Without any, at set-up.
    turns: tuple[int, ...] = ()


class Events(Struct, frozen=True, omit_defaults=True):
    """Ten a side, by R(10)."""

    friendly: tuple[FriendlyEvent, ...]
    enemy: tuple[EnemyEvent, ...]
    # From the turn `late_from`, these take their place (F-MIS-6).
    late_friendly: tuple[FriendlyEvent, ...] = ()
    late_enemy: tuple[EnemyEvent, ...] = ()
    late_from: int = 0
    # The units that Reinforcements brings.
    arrivals: tuple[UnitEntry, ...] = ()

    def friendly_in(self, turn: int) -> tuple[FriendlyEvent, ...]:
        return self.late_friendly if self.late_friendly and turn >= self.late_from else self.friendly

    def enemy_in(self, turn: int) -> tuple[EnemyEvent, ...]:
        return self.late_enemy if self.late_enemy and turn >= self.late_from else self.enemy


class Victory(Struct, frozen=True, kw_only=True):
    # Where the objectives lie.
    objective_row: int
    # What an offensive must secure and clear.
    secure: tuple[Control, ...]
    clear_rows: tuple[int, ...]
    # A defence is lost when this many enemy steps have broken through.
    breakthrough: int = 6
    # The secondary objective's row, if it has its own, and the objective of the attack position (F-MIS-10).
    secondary_row: int = 0
    attack_for: Literal["primary", "secondary", "either"] = "either"

    def row_of(self, control: Control) -> int:
        return (control is Control.SECONDARY and self.secondary_row) or self.objective_row

    @property
    def attacked(self) -> list[Control]:
        return [control for control in OBJECTIVES if self.attack_for in (control.value, "either")]


class Mission(Struct, frozen=True, kw_only=True):
    # As typed after `/new fof`.
    name: str
    type: MissionType
    title: Text = {}
    briefing: Text = {}
    turns: int = 10
    map: MapPlan
    visibility: Visibility
    us: Company
    agencies: tuple[Agency, ...]
    enemy: Enemy
    contacts: tuple[Contacts, ...]
    controls: tuple[Control, ...]
    phase_lines: int
    events: Events
    victory: Victory
    # Points that differ from the usual ones.
    awards: dict[Award, int] = {}
    tips: tuple[Tip, ...] = ()
    # What each unit of a type starts with, on either side, if not the usual (F-MIS-11).
    ammo: dict[Annotated[str, among("armed")], int] = {}
    # An Exposed unit loses a step to the heat on R(12) of at most this (F-MIS-12).
    heat: int = 0
    # The players' choice of pace, which no file makes (F-PACE-1).
    together: Annotated[bool, DERIVED] = False
    theatre: Annotated[Theatre, DERIVED] = Theatre()

    @property
    def enemy_types(self) -> list[UnitType]:
        """Those of which the pool has a counter."""
        return [self.theatre.unit_type(word) for word, number in self.enemy.pool.items() if number]

    @property
    def enemy_has_vehicles(self) -> bool:
        return any(row.vehicle for row in self.enemy_types)

    @property
    def packages(self) -> dict[str, Package]:
        return PACKAGES | self.theatre.packages | self.enemy.packages

    def starting_ammo(self, row: UnitType) -> int:
        return self.ammo.get(row.word, row.starting_ammo)

    def package_name(self, name: str) -> Phrase:
        return self.packages[name].own_title or package_title(name)

    def agency(self, kind: AgencyKind) -> Agency | None:
        return next((agency for agency in self.agencies if agency.kind is kind), None)

    def in_grid(self, place: Place) -> bool:
        """The staging area and cards dealt beyond the edges are not part of the grid."""
        return 1 <= place.row <= self.map.rows and 1 <= place.column <= self.map.columns

    def row(self, row: int) -> list[Place]:
        return [Place(row, column) for column in range(1, self.map.columns + 1)]

    def roster(self) -> list[UnitEntry]:
        """Every US unit, in the order of the chain of command."""
        entries = [*self.us.units, *self.us.attached]
        for platoon in range(1, self.us.platoons + 1):
            entries.append(UnitEntry(Kind.PLATOON_HQ, platoon, self.us.hq_experience))
            entries += [UnitEntry(Kind.SQUAD, platoon, self.us.squad_experience)] * 3
        observed = {entry.agency for entry in entries}
        entries += [
            UnitEntry(Kind.OBSERVER, agency=agency.kind)
            for agency in self.agencies
            if agency.observer and agency.kind not in observed
        ]
        entries = [replace(entry, own=entry.own or self.theatre.units.get(entry.kind)) for entry in entries]
        return sorted(entries, key=lambda entry: (list(Kind).index(entry.kind), not entry.hq, entry.platoon))

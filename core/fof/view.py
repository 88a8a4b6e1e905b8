"""All that the players may know. Every seat and every spectator has the same view (F-GEN-5)."""

from msgspec import Struct

from core.engine.phrase import Phrase
from core.fof.campaign.tour import Tour
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.items import Item, Line, Meaning
from core.fof.charts.phases import Section
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Activity, Control, Experience, Letter, Side, Tactic, Vof
from core.fof.charts.terrain import COVERS, CoverKind, CoverType, Terrain
from core.fof.charts.units import UNITS, Kind, Rank, UnitType
from core.fof.grid import Direction, Place
from core.fof.log import MissionLog
from core.fof.mission import Mission, Text
from core.fof.previews import Question
from core.fof.requests import Request


class CoverView(Struct, frozen=True, kw_only=True):
    # Typed after the card's name: 2.3a.
    letter: str
    kind: CoverKind
    value: int
    upper_storey: bool
    capacity: int | None
    facing: Direction | None
    own: CoverType | None = None

    @property
    def type(self) -> CoverType:
        return self.own or COVERS[self.kind]


class ShellView(Struct, frozen=True, kw_only=True):
    """A Pending, Incoming or Air Strike marker."""

    side: Side
    agency: AgencyKind
    shell: Shell
    value: int
    pending: bool


class MarkerView(Struct, frozen=True, kw_only=True):
    """Concentrated fire (`vof` is None), a grenade, a demolition charge or a flamethrower, on `units`."""

    vof: Vof | None
    cover: str
    units: tuple[str, ...]
    # The cover marker's value is lost this turn.
    critical: bool


class GroundView(Struct, frozen=True):
    """Casualties, ammunition or assets that lie in an area."""

    cover: str
    item: Item
    number: int


class CardView(Struct, frozen=True, kw_only=True):
    at: Place
    # None while it is face down.
    terrain: Terrain | None
    level: int
    # The light borders. A hill has none, whatever its terrain.
    light: frozenset[Direction]
    # False for staging cards, and for those dealt beyond the edges.
    in_grid: bool
    covers: tuple[CoverView, ...]
    # How many more markers may be found by seeking.
    cover_left: int
    # Potential contact markers; None is face down.
    contacts: tuple[Letter | None, ...]
    # It holds unspotted enemies.
    unspotted: bool
    under_vof: bool
    crossfire: bool
    mines: bool
    near_miss: bool
    shells: tuple[ShellView, ...]
    markers: tuple[MarkerView, ...]
    smoke: int
    burning: bool
    # How far illumination lowers the light here.
    illumination: int
    signals: tuple[Item, ...]
    line: Line | None
    ground: tuple[GroundView, ...]
    controls: tuple[Control, ...]
    cleared: bool
    secured: bool

    @property
    def face_up(self) -> bool:
        return self.terrain is not None

    @property
    def light_borders(self) -> frozenset[Direction]:
        return self.light

    @property
    def shelled(self) -> bool:
        return any(not shell.pending for shell in self.shells)

    @property
    def obscured(self) -> bool:
        return bool(self.smoke) or self.shelled


class UnitView(Struct, frozen=True, kw_only=True):
    """A US unit, or a spotted enemy."""

    tag: str
    kind: Kind
    side: Side
    # 0 for none.
    platoon: int
    rank: Rank
    at: Place
    cover: str
    steps: int
    experience: Experience
    # Its basic fire as it is now, before any pin.
    vof: Vof | None
    range: int
    # Rated A/S: its `vof` is S, but A at point blank.
    close_automatic: bool = False
    # It can make ranged grenade attacks.
    grenades: bool
    pinned: bool
    exposed: bool
    fire_team_side: bool
    good_order: bool
    out_of_ammo: bool
    # It set off a mine this turn.
    mined: bool
    firing_at: Place | None
    # A US unit's net combat modifier if nothing changes before combat; None if no fire applies to it.
    ncm: int | None
    # Ammunition, assets and casualties. Empty for an enemy.
    load: dict[Item, int]
    # The vehicle that it rides.
    aboard: str | None
    # The markers of the vehicle phase.
    activated: bool
    moved_or_fired: bool
    on_patrol: bool
    # An observer's own agency.
    agency: AgencyKind | None
    # A tripod gun's final protective line.
    fpl: Direction | None
    own: UnitType | None = None

    @property
    def type(self) -> UnitType:
        return self.own or UNITS[self.kind]


class FireView(Struct, frozen=True, kw_only=True):
    """The strongest fire of one side from one card on another. At point blank the two are the same."""

    side: Side
    origin: Place
    target: Place
    vof: Vof
    # Indirect lay and point-blank fire have none. A mortar team's attack has one, and its `vof` is Grenade.
    pdf: Direction | None
    # The firers that are known.
    units: tuple[str, ...]


class HqView(Struct, frozen=True, kw_only=True):
    """A line of the command display."""

    tag: str
    seat: str
    saved: int
    save_limit: int
    activated: bool
    # It has had its impulse this turn.
    done: bool
    # The CO HQ is in communication with it. For the CO HQ itself: battalion is.
    linked: bool
    # The other units that it could give an order to now.
    reaches: tuple[str, ...] = ()


class ImpulseView(Struct, frozen=True, kw_only=True):
    # None in general initiative.
    hq: str | None
    seat: str
    commands: int
    spent: int
    # What it may still spend, and what it would keep if it ended now.
    spendable: int
    would_save: int
    # The units that it can give orders to.
    in_contact: tuple[str, ...]
    left_out: tuple[str, ...]
    # The skill that a unit will use on its next such attempt.
    readied: dict[str, Skill] = {}


class AgencyView(Struct, frozen=True, kw_only=True):
    kind: AgencyKind
    missions: dict[Shell, int]
    target_marker: Place | None
    fpf: Place | None
    available: bool


class Goal(Struct, frozen=True):
    """One condition of victory, and whether it holds now."""

    label: Phrase
    met: bool


class View(Struct, frozen=True, kw_only=True):
    mission: Mission
    turn: int
    # A string such as "3.3.1b", or "setup".
    phase: Section
    # What is being asked, and the same in a sentence. None once the mission is over.
    question: Question | None
    prompt: Phrase | None
    tips: tuple[Text, ...]
    activity: Activity
    tactic: Tactic
    # The last turn of a counterattack.
    counterattack_until: int | None
    light: int
    weather: int
    limited_visibility: bool
    # This turn's friendly event, and the lead row when it was drawn.
    event: FriendlyEvent | None
    lead_row: int
    # By row, then column.
    cards: tuple[CardView, ...]
    units: tuple[UnitView, ...]
    waiting_runners: tuple[str, ...]
    fire: tuple[FireView, ...]
    command: tuple[HqView, ...]
    impulse: ImpulseView | None
    agencies: tuple[AgencyView, ...]
    controls: dict[Control, Place]
    # Each line runs along the front of that row.
    phase_lines: tuple[int, ...]
    signals: dict[Item, Meaning]
    goals: tuple[Goal, ...]
    route_reached: int
    objective_reached: bool
    broken_through: int
    score: int
    log: MissionLog
    winner: Side | None
    requests: tuple[Request, ...] = ()
    campaign: Tour | None = None

    @property
    def map(self) -> dict[Place, CardView]:
        return {card.at: card for card in self.cards}

    def card(self, at: Place) -> CardView | None:
        return next((card for card in self.cards if card.at == at), None)

    def unit(self, tag: str) -> UnitView | None:
        return next((unit for unit in self.units if unit.tag == tag), None)

    def units_at(self, at: Place) -> list[UnitView]:
        return [unit for unit in self.units if unit.at == at]

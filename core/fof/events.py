"""What happened, with its working.

An event about an unspotted enemy has `audience=()`. What the players notice of it comes as a public event of
its own, such as `UnspottedChanged` or `FireOpened`.
"""

from typing import ClassVar

from msgspec import Struct

from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.fof.charts.action_deck import Mark
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.awards import Award
from core.fof.charts.hierarchies import EnemyAction
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.items import Item, Line, Meaning
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.charts.readings import CombatResult, Drawn, HitEffect, VehicleResult
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Activity, Control, Letter, Named, Side, Tactic, Term, Vof
from core.fof.charts.terrain import CoverKind, TerrainKind
from core.fof.charts.units import UNITS, Kind, UnitType
from core.fof.grid import Place
from core.fof.previews import Target
from core.fof.requests import Request
from core.fof.seats import seat_for


class Who(Struct, frozen=True, array_like=True):
    """A unit as it was just then. An enemy has no tag until it is first spotted."""

    tag: str
    # A theatre's own type is given whole, so that the event can be told without the mission.
    what: Kind | UnitType
    side: Side
    at: Place

    @property
    def kind(self) -> Kind:
        return self.type.kind

    @property
    def type(self) -> UnitType:
        return self.what if isinstance(self.what, UnitType) else UNITS[self.what]


class Happened(Event, frozen=True, kw_only=True):
    phase: Section = Section.SET_UP
    # Every card drawn for it, with what was read.
    cards: tuple[Drawn, ...] = ()


class SetUpChanged(Happened, frozen=True):
    change: Phrase


class Adjusted(Happened, frozen=True):
    """By the players' consent, outside the rules."""

    change: Phrase


class TurnBegan(Happened, frozen=True):
    turn: int
    light: int
    weather: int

    @property
    def turn_opened(self) -> int:
        return self.turn


class Purpose(Named):
    TARGET = "target", phrase("Choice of target")
    ORDER = "order", phrase("Order of play")
    PLACE = "place", phrase("Choice of card")
    COUNTER = "counter", phrase("Choice of unit")
    LETTER = "letter", phrase("Contact letter")
    PACKAGE = "package", phrase("Enemy package")
    DIRECTION = "direction", phrase("Direction")
    RANGE = "range", phrase("Range")
    BUILDING = "building", phrase("Building")
    ACTIVITY = "activity", phrase("Enemy action")
    AGENCY = "agency", phrase("Firing agency")
    LIGHT = "light", phrase("Light")
    HEAT = "heat", phrase("Heat")
    RADIO = "radio", phrase("Damage to a radio or phone")
    LINE = "line", phrase("Damage to a phone line")


class RandomNumber(Happened, frozen=True):
    """A draw that no other event carries, such as a tie (F-GEN-2)."""

    purpose: Purpose


class Reshuffled(Happened, frozen=True):
    pass


class FriendlyEventChecked(Happened, frozen=True):
    """`happened` is None without the higher-HQ icon. `agency` is that of Guns moving."""

    happened: FriendlyEvent | None
    agency: AgencyKind | None = None


class EnemyEventChecked(Happened, frozen=True):
    happened: EnemyEvent | None


class TacticChanged(Happened, frozen=True):
    tactic: Tactic


class HqActivated(Happened, frozen=True):
    """`by` is None for battalion off the map, else the HQ or the runner."""

    hq: Who
    by: Who | None = None


class ActivationFailed(Happened, frozen=True):
    """Battalion could not reach the CO HQ."""

    reason: Phrase


class ImpulseBegan(Happened, frozen=True):
    """`hq` is None in general initiative. It has `received + saved - taken` commands."""

    hq: Who | None
    received: int
    modifiers: tuple[Term, ...] = ()
    saved: int = 0
    # By a higher-HQ event.
    taken: int = 0


class ImpulseEnded(Happened, frozen=True):
    hq: Who | None
    spent: int
    saved: int
    lost: int


class Requested(Happened, frozen=True):
    request: Request


class CommandsPassed(Happened, frozen=True):
    platoon: int
    number: int


class LeaderDown(Happened, frozen=True):
    """A platoon's HQ has left play or, if not `lost`, is on its fire-team side."""

    platoon: int
    lost: bool

    @property
    def alerts(self) -> tuple[str, ...]:
        return (seat_for(self.platoon),)


class OrderGiven(Happened, frozen=True):
    """`hq` is None in general initiative and in the vehicle phase."""

    kind: OrderKind
    hq: Who | None
    unit: Who
    target: Target
    cost: int
    members: tuple[str, ...] = ()


class Attempted(Happened, frozen=True):
    """`modifiers` add up to the number of cards. A failed spotting attempt shows neither in public."""

    kind: OrderKind
    unit: Who
    wanted: Mark
    success: bool
    modifiers: tuple[Term, ...] = ()
    jammed: bool = False
    # The extra card of an Exhort.
    exhorted: bool = False
    # A grenade thrown back (F-WPN-3).
    response: bool = False


class Moved(Happened, frozen=True):
    """`unit.at` is where it came from, which is `to` for a move within the card."""

    unit: Who
    to: Place
    cover: CoverKind | None
    exposed: bool
    retreat: bool = False
    # Here and below, the name of a theatre's own cover or terrain.
    title: Phrase | None = None


class CoverFound(Happened, frozen=True):
    unit: Who
    kind: CoverKind
    upper_storey: bool = False
    title: Phrase | None = None


class CoverRevealed(Happened, frozen=True):
    reveals: ClassVar[bool] = True
    at: Place
    kind: CoverKind
    title: Phrase | None = None


class TerrainRevealed(Happened, frozen=True):
    reveals: ClassVar[bool] = True
    at: Place
    terrain: TerrainKind
    level: int
    title: Phrase | None = None


class Spotted(Happened, frozen=True):
    reveals: ClassVar[bool] = True
    units: tuple[Who, ...]


class UnspottedChanged(Happened, frozen=True):
    """A card has come to hold unspotted enemies, or they have gone from it without being spotted."""

    reveals: ClassVar[bool] = True
    at: Place
    present: bool


class FireOpened(Happened, frozen=True):
    """`units` are the firers that are known."""

    side: Side
    origin: Place
    target: Place
    vof: Vof
    units: tuple[str, ...]

    @property
    def reveals(self) -> bool:  # type: ignore[override]
        """Our own fire tells us nothing new, so the order that caused it can be undone."""
        return self.side is Side.ENEMY


class FireStopped(Happened, frozen=True):
    side: Side
    origin: Place
    target: Place


class ActivityChanged(Happened, frozen=True):
    activity: Activity


class MarkerPlaced(Happened, frozen=True):
    """Concentrated fire (`vof` is None), a grenade, a charge, a flamethrower or a miss, by `side`."""

    side: Side
    at: Place
    vof: Vof | None
    units: tuple[Who, ...] = ()
    critical: bool = False


class PyrotechnicUsed(Happened, frozen=True):
    item: Item
    at: Place
    meaning: Meaning | None = None


class FireMissionPlaced(Happened, frozen=True):
    """Illumination, and the first fire of an enemy package, are not `pending`."""

    side: Side
    agency: AgencyKind
    shell: Shell
    at: Place
    value: int
    pending: bool
    short: bool = False


class FireMissionLanded(Happened, frozen=True):
    side: Side
    agency: AgencyKind
    shell: Shell
    at: Place
    value: int


class ContactMarkerPlaced(Happened, frozen=True):
    """`letter` is None for one that is face down."""

    at: Place
    letter: Letter | None


class ContactMarkerRemoved(Happened, frozen=True):
    """Without a check: under new enemy fire (F-PKG-5), or unresolved in a defence (F-MIS-3)."""

    at: Place


class ContactChecked(Happened, frozen=True):
    """With no cards it was automatic. `no_package`: the cards said Contact, but nothing could be placed."""

    reveals: ClassVar[bool] = True
    at: Place
    letter: Letter
    activity: Activity
    contact: bool
    no_package: bool = False


class PackagePlaced(Happened, frozen=True):
    """Public only if none of its units is unspotted."""

    at: Place
    package: str
    units: tuple[Who, ...]
    title: Phrase | None = None


class MinesFound(Happened, frozen=True):
    at: Place


class MineChecked(Happened, frozen=True):
    unit: Who
    triggered: bool


class EnemyActed(Happened, frozen=True):
    """`row` is the id of a hierarchy row, or "special" (F-AI-2). `impossible` were drawn and struck off."""

    unit: Who
    row: str
    action: EnemyAction
    impossible: tuple[EnemyAction, ...] = ()


class SniperAimed(Happened, frozen=True):
    victim: Who


class CombatResolved(Happened, frozen=True):
    """`modifiers` begin with the VOF, and add up to `ncm` before it is clamped."""

    unit: Who
    vof: Vof
    modifiers: tuple[Term, ...]
    ncm: int
    result: CombatResult
    was_pinned: bool


class HitTaken(Happened, frozen=True):
    """`left` is all that remains: the unit, if it does, and the teams that came from it."""

    unit: Who
    effects: tuple[HitEffect, ...]
    left: tuple[Who, ...]


class Unpinned(Happened, frozen=True):
    """By an order, or because its card is not under VOF. A MISS is told by `CombatResolved`."""

    unit: Who


class Change(Named):
    IMPROVED = "improved", phrase("Improved")
    RESTORED = "restored", phrase("Back on its front side")
    FLIPPED = "flipped", phrase("Became a Fire Team")
    DETACHED = "detached", phrase("Detached a team")
    SUPPLEMENTED = "supplemented", phrase("Gained a step")
    RECONSTITUTED = "reconstituted", phrase("Reconstituted")
    BROKE_DOWN = "broke_down", phrase("Down to its last step")
    JAMMED = "jammed", phrase("Weapon jammed")
    OUT_OF_AMMO = "out_of_ammo", phrase("Out of ammunition")
    NEW_HQ = "new_hq", phrase("Rebuilt an HQ")
    NEW_RUNNER = "new_runner", phrase("Gave a runner")
    EMBARKED = "embarked", phrase("Embarked")
    DISEMBARKED = "disembarked", phrase("Disembarked")
    ARRIVED = "arrived", phrase("Arrived")
    CLEARED_MINES = "cleared_mines", phrase("Cleared a path through the mines")
    HEAT = "heat", phrase("Lost a step to the heat")


class UnitChanged(Happened, frozen=True):
    """`into` are the units that it became or brought forth, if any."""

    unit: Who
    change: Change
    into: tuple[Who, ...] = ()


class Departure(Named):
    FELL_BACK = "fell_back", phrase("Left the field")
    HID = "hid", phrase("Went into hiding")
    BROKE_THROUGH = "broke_through", phrase("Broke through")
    RETURNED = "returned", phrase("Went back to headquarters")
    LOST_FROM_SIGHT = "lost_from_sight", phrase("Slipped out of sight")


class UnitLeft(Happened, frozen=True):
    unit: Who
    why: Departure


class Handling(Named):
    PICKED_UP = "picked_up", phrase("Picked up")
    RECEIVED = "received", phrase("Received")
    DROPPED = "dropped", phrase("Dropped")
    DESTROYED = "destroyed", phrase("Destroyed")
    DELIVERED = "delivered", phrase("Delivered")


class LoadChanged(Happened, frozen=True):
    """`unit` is None for a resupply."""

    unit: Who | None
    at: Place
    handling: Handling
    item: Item
    number: int


class LineChanged(Happened, frozen=True):
    at: Place
    line: Line


class ControlMoved(Happened, frozen=True):
    control: Control
    at: Place


class Captured(Happened, frozen=True):
    """`guard` gave a step; None if that unit is unspotted, or if no prisoners are taken."""

    reveals: ClassVar[bool] = True
    at: Place
    units: tuple[Who, ...]
    prisoners: bool
    guard: Who | None = None


class CasualtiesRemoved(Happened, frozen=True):
    """Casualties of `side`, captured or else evacuated."""

    at: Place
    side: Side
    number: int
    captured: bool


class VehicleAttacked(Happened, frozen=True):
    """An anti-tank shot by `firer`, or other fire of the kind `vof`. `total` includes the card's number."""

    vehicle: Who
    modifiers: tuple[Term, ...]
    total: int
    result: VehicleResult
    firer: Who | None = None
    vof: Vof | None = None
    reaction: bool = False
    quick: bool = False


class BrokeThrough(Happened, frozen=True):
    steps: int
    total: int


class ControlReached(Happened, frozen=True):
    """By the patrol."""

    control: Control
    at: Place


class SkillUsed(Happened, frozen=True):
    skill: Skill
    holder: Who
    unit: Who


class Awarded(Happened, frozen=True):
    award: Award
    points: int


class Ending(Named):
    OBJECTIVES_TAKEN = "objectives_taken", phrase("The objectives are taken.")
    PATROL_HOME = "patrol_home", phrase("The patrol has done its job and is home.")
    LINE_HELD = "line_held", phrase("The line has held.")
    OUT_OF_TIME = "out_of_time", phrase("Time has run out.")
    LINE_BROKEN = "line_broken", phrase("The enemy has broken through.")
    ENEMY_IN_THE_LINE = "enemy_in_the_line", phrase("The enemy is still inside our line.")
    NOBODY_LEFT = "nobody_left", phrase("No unit is left to fight.")
    DECLINED = "declined", phrase("The company does not try again.")


class MissionEnded(Happened, frozen=True):
    winner: Side
    ending: Ending
    score: int


AnyEvent = (
    SetUpChanged
    | Adjusted
    | TurnBegan
    | RandomNumber
    | Reshuffled
    | FriendlyEventChecked
    | EnemyEventChecked
    | TacticChanged
    | HqActivated
    | ActivationFailed
    | ImpulseBegan
    | ImpulseEnded
    | Requested
    | CommandsPassed
    | LeaderDown
    | OrderGiven
    | Attempted
    | Moved
    | CoverFound
    | CoverRevealed
    | TerrainRevealed
    | Spotted
    | UnspottedChanged
    | FireOpened
    | FireStopped
    | ActivityChanged
    | MarkerPlaced
    | PyrotechnicUsed
    | FireMissionPlaced
    | FireMissionLanded
    | ContactMarkerPlaced
    | ContactMarkerRemoved
    | ContactChecked
    | PackagePlaced
    | MinesFound
    | MineChecked
    | EnemyActed
    | SniperAimed
    | CombatResolved
    | HitTaken
    | Unpinned
    | UnitChanged
    | UnitLeft
    | LoadChanged
    | LineChanged
    | ControlMoved
    | Captured
    | CasualtiesRemoved
    | VehicleAttacked
    | BrokeThrough
    | ControlReached
    | SkillUsed
    | Awarded
    | MissionEnded
)

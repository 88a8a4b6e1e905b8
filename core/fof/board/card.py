"""A terrain card on the map, with its markers."""

from msgspec import Struct
from msgspec.structs import replace

from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.items import Item, Line
from core.fof.charts.terms import Letter, Side, Vof
from core.fof.charts.terrain import COVERS, TERRAIN, CoverKind, CoverType, Terrain
from core.fof.grid import Direction, Place


class Cover(Struct, omit_defaults=True):
    kind: CoverKind
    # Given once the players know of it.
    letter: str = ""
    # Found by seeking, so that it counts toward the card's limit.
    found: bool = False
    upper_storey: bool = False
    capacity: int | None = None
    facing: Direction | None = None
    # Its type, if that is a theatre's own.
    own: CoverType | None = None

    @property
    def type(self) -> CoverType:
        return self.own or COVERS[self.kind]


class ContactMarker(Struct):
    letter: Letter
    face_up: bool


class FireMarker(Struct, frozen=True, array_like=True):
    """One unit's basic fire or indirect lay on a card. Only a refresh moves it."""

    unit: int
    side: Side
    origin: Place
    vof: Vof


class FireMission(Struct):
    side: Side
    agency: AgencyKind
    shell: Shell
    value: int
    pending: bool


class TargetMarker(Struct, omit_defaults=True):
    """Concentrated fire (`vof` is None), a grenade, a demolition charge or a flamethrower."""

    vof: Vof | None
    by: int
    cover: int | None
    targets: list[int]
    cancels_cover: bool = False


class Ground(Struct):
    """What lies in an area."""

    cover: int | None
    item: Item
    number: int
    known: bool = True


class Card(Struct, omit_defaults=True):
    at: Place
    design: str
    level: int = 1
    face_up: bool = True
    covers: list[Cover] = []
    contacts: list[ContactMarker] = []
    # The letter that it was dealt, for the score.
    began_with: Letter | None = None
    # The players have been told that it holds unspotted enemies.
    unspotted: bool = False
    fire: list[FireMarker] = []
    missions: list[FireMission] = []
    markers: list[TargetMarker] = []
    near_miss: bool = False
    # The cards from which mortar teams have shot at it this turn.
    lobbed_from: list[Place] = []
    mines: bool = False
    thrown_smoke: int = 0
    burning: bool = False
    illumination: int = 0
    signals: list[Item] = []
    line: Line | None = None
    ground: list[Ground] = []
    # Its terrain, if that is a theatre's own.
    own: Terrain | None = None

    @property
    def terrain(self) -> Terrain:
        return self.own or TERRAIN[self.design]

    @property
    def light_borders(self) -> frozenset[Direction]:
        """A hill's are all dark (F-TER-3)."""
        return self.terrain.light if self.level == 1 else frozenset()

    @property
    def shelled(self) -> bool:
        """Under Incoming or an air strike."""
        return bool(self.missions) and any(not mission.pending for mission in self.missions)

    @property
    def coming_missions(self) -> list[FireMission]:
        """Those that the next combat will find here: Incoming lifts, and Pending lands (F-3.7.1a)."""
        return [replace(mission, pending=False) for mission in self.missions if mission.pending]

    @property
    def smoke(self) -> int:
        """Only the best counts (F-WPN-9, F-IND-4, F-VEH-5)."""
        phosphorus = any(not mission.pending and mission.shell is Shell.WP for mission in self.missions)
        return max(self.thrown_smoke, int(phosphorus or self.burning))

    @property
    def obscured(self) -> bool:
        """Sight goes in, but not out or through (F-LOS-3)."""
        return bool(self.thrown_smoke) or self.burning or self.shelled

    @property
    def under_vof(self) -> bool:
        """F-FIRE-1."""
        if self.fire or self.mines or self.near_miss or self.shelled:
            return True
        return bool(self.markers) and any(marker.vof for marker in self.markers)

    def concealment(self, border: Direction | None) -> int:
        """Its C&C against fire that crosses that border, or none (F-TER-2)."""
        return self.terrain.low if border is None or border in self.light_borders else self.terrain.high

    def cover_lettered(self, letter: str) -> int | None:
        if not letter:
            return None
        return next((index for index, cover in enumerate(self.covers) if cover.letter == letter), None)

    def letter_of(self, cover: int | None) -> str:
        return "" if cover is None else self.covers[cover].letter

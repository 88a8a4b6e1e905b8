"""The terrain deck and the cover markers (F-TER-1 to F-TER-8)."""

from typing import Literal

from msgspec import Struct, convert

from core.engine.phrase import Phrase, phrase
from core.fof.charts.normandy import NORMANDY
from core.fof.charts.terms import Named
from core.fof.grid import Direction


class TerrainKind(Named):
    FIELDS = "fields", phrase("Open fields")
    ORCHARD = "orchard", phrase("Orchard")
    WOODS = "woods", phrase("Woods")
    MARSH = "marsh", phrase("Marsh")
    GULLY = "gully", phrase("Gully")
    HEDGEROW = "hedgerow", phrase("Hedgerow")
    FARM = "farm", phrase("Farm")
    VILLAGE = "village", phrase("Village")
    CHURCH = "church", phrase("Church")
    CEMETERY = "cemetery", phrase("Cemetery")
    HILL = "hill", phrase("Hill")
    STAGING = "staging", phrase("Staging area")


class Going(Named):
    """What a card does to vehicles (F-TN-3, F-TN-4)."""

    FREE = "free", phrase("Free")
    SLOW = "slow", phrase("Slow")
    NO = "no", phrase("No")


class CoverKind(Named):
    BASIC = "basic", phrase("Basic cover")
    FOXHOLES = "foxholes", phrase("Foxholes")
    TRENCH = "trench", phrase("Trench")
    BUNKER = "bunker", phrase("Bunker")
    PILLBOX = "pillbox", phrase("Pillbox")
    DEEP_BUNKER = "deep_bunker", phrase("Deep bunker")
    LIGHT_BUILDING = "light_building", phrase("Light building")
    STRONG_BUILDING = "strong_building", phrase("Strong building")
    WRECK = "wreck", phrase("Wreck")


class CoverType(Struct, frozen=True, omit_defaults=True):
    kind: CoverKind
    value: int
    fieldwork: bool = False
    enclosed: bool = False
    # Bunkers and pillboxes hold few steps, and face one way (F-TER-7).
    capacity: int | None = None
    # Its occupants can do nothing until they come out (F-TER-8).
    deep: bool = False
    # What a theatre's own marker is called in files, and to the players.
    key: str = ""
    title: Phrase | None = None

    @property
    def rule(self) -> str:
        return "F-TER-8" if self.deep else "F-TER-4"

    @property
    def own(self) -> "CoverType | None":
        return self if self.key else None

    @property
    def name(self) -> Phrase:
        return self.title or self.kind.label


COVERS = {kind: convert(NORMANDY["cover"][kind] | {"kind": kind}, CoverType) for kind in CoverKind}
BUILDING_DIE = 8
TerrainPicture = Literal[
    "fields",
    "orchard",
    "woods",
    "marsh",
    "gully",
    "hedgerow",
    "farm",
    "village",
    "church",
    "cemetery",
    "paddies",
    "rocks",
    "jungle",
    "sand",
    "snow",
]


class Terrain(Struct, frozen=True, omit_defaults=True):
    """One design of card. `high` is its cover and concealment over a dark border, `low` otherwise."""

    kind: TerrainKind
    copies: int
    high: int
    low: int
    cover_limit: int
    cover_draw: int
    going: Going
    light: frozenset[Direction] = frozenset()
    burst: int = 0
    # The cover that R(8) finds. Past the end of the list it is basic (F-TER-5).
    buildings: tuple[str, ...] = ()
    # Mortars cannot fire from it (F-FIRE-8).
    canopy: bool = False
    picture: TerrainPicture | None = None
    upper_storey: bool = False
    tower: bool = False
    rule: str = "F-TER-1"
    title: Phrase | None = None

    @property
    def name(self) -> Phrase:
        return self.title or self.kind.label

    def cover_found(self, number: int) -> str:
        return self.buildings[number - 1] if number <= len(self.buildings) else CoverKind.BASIC


HILL = "hill"
STAGING = "staging"
# Normandy's. What a card on the map is stands in its `terrain`.
TERRAIN = {
    design: convert(values | {"kind": values["picture"], "copies": NORMANDY["deck"][design]}, Terrain)
    for design, values in NORMANDY["terrain"].items()
} | {
    HILL: Terrain(TerrainKind.HILL, NORMANDY["deck"][HILL], 0, 0, 0, 0, Going.FREE, rule="F-TER-3"),
    STAGING: Terrain(TerrainKind.STAGING, 0, 0, 0, 0, 0, Going.FREE, rule="F-MAP-2"),
}

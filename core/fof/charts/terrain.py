"""The terrain deck and the cover markers (F-TER-1 to F-TER-7)."""

from msgspec import Struct
from msgspec.structs import replace

from core.engine.phrase import Phrase, phrase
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
    rule: str = "F-TER-4"
    # What a theatre's own marker is called in files, and to the players.
    key: str = ""
    title: Phrase | None = None

    @property
    def own(self) -> "CoverType | None":
        return self if self.key else None

    @property
    def name(self) -> Phrase:
        return self.title or self.kind.label


COVERS = {
    cover.kind: cover
    for cover in (
        CoverType(CoverKind.BASIC, 1),
        CoverType(CoverKind.FOXHOLES, 1),
        CoverType(CoverKind.TRENCH, 2, fieldwork=True),
        CoverType(CoverKind.BUNKER, 3, fieldwork=True, enclosed=True, capacity=3),
        CoverType(CoverKind.PILLBOX, 4, fieldwork=True, enclosed=True, capacity=2),
        CoverType(CoverKind.LIGHT_BUILDING, 2, enclosed=True),
        CoverType(CoverKind.STRONG_BUILDING, 3, enclosed=True),
        CoverType(CoverKind.WRECK, 1),
    )
}
BUILDING_DIE = 8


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
    # The highest R(8) that finds a strong building, and a light one (F-TER-5).
    buildings: tuple[int, int] | None = None
    upper_storey: bool = False
    tower: bool = False
    rule: str = "F-TER-1"
    title: Phrase | None = None

    @property
    def name(self) -> Phrase:
        return self.title or self.kind.label

    def cover_found(self, number: int) -> CoverKind:
        strong, light = self.buildings or (0, 0)
        if number <= strong:
            return CoverKind.STRONG_BUILDING
        return CoverKind.LIGHT_BUILDING if number <= light else CoverKind.BASIC


def _open(terrain: Terrain, borders: str) -> Terrain:
    return replace(terrain, light=frozenset(map(Direction, borders.split())))


_ALL = frozenset(Direction)
_GULLY = Terrain(TerrainKind.GULLY, 2, 2, 1, 1, 3, Going.NO)
_HEDGEROW = Terrain(TerrainKind.HEDGEROW, 2, 2, 1, 2, 4, Going.SLOW)
_FARM = Terrain(TerrainKind.FARM, 4, 2, 2, 1, 3, Going.SLOW, buildings=(2, 4))
_VILLAGE = Terrain(TerrainKind.VILLAGE, 2, 3, 3, 3, 4, Going.SLOW, buildings=(4, 6))

HILL = "hill"
STAGING = "staging"
TERRAIN = {
    "fields": Terrain(TerrainKind.FIELDS, 4, 0, 0, 1, 2, Going.FREE, _ALL),
    "orchard": Terrain(TerrainKind.ORCHARD, 8, 1, 1, 2, 3, Going.FREE, burst=-1),
    "woods": Terrain(TerrainKind.WOODS, 8, 2, 2, 3, 4, Going.NO, burst=-1),
    "marsh": Terrain(TerrainKind.MARSH, 2, 1, 1, 1, 2, Going.NO, burst=1),
    "gully_ns": _open(_GULLY, "n s"),
    "gully_ew": _open(_GULLY, "e w"),
    "hedgerow": replace(_HEDGEROW, low=2),
    "hedgerow_ns": _open(_HEDGEROW, "n s"),
    "hedgerow_ew": _open(_HEDGEROW, "e w"),
    "hedgerow_se": _open(_HEDGEROW, "e se s"),
    "hedgerow_sw": _open(_HEDGEROW, "w sw s"),
    "hedgerow_open": _open(_HEDGEROW, "e se s sw w"),
    "farm": _FARM,
    "tall_farm": replace(_FARM, copies=1, upper_storey=True),
    "village": _VILLAGE,
    "tall_village": replace(_VILLAGE, upper_storey=True),
    "church": Terrain(
        TerrainKind.CHURCH, 1, 3, 3, 1, 3, Going.SLOW, buildings=(6, 6), upper_storey=True, tower=True
    ),
    "cemetery": Terrain(TerrainKind.CEMETERY, 1, 1, 1, 1, 3, Going.SLOW, _ALL, buildings=(1, 3)),
    HILL: Terrain(TerrainKind.HILL, 6, 0, 0, 0, 0, Going.FREE, rule="F-TER-3"),
    STAGING: Terrain(TerrainKind.STAGING, 0, 0, 0, 0, 0, Going.FREE, rule="F-MAP-2"),
}
TERRAIN_DECK = tuple(design for design, terrain in TERRAIN.items() for _ in range(terrain.copies))

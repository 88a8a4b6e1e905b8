"""What a mission's box has that Normandy's has not (F-CAM-8). All else is looked up in Normandy's tables."""

from msgspec import Struct

from core.fof.charts.packages import Package
from core.fof.charts.terrain import COVERS, TERRAIN, CoverKind, CoverType, Terrain
from core.fof.charts.units import UNITS, Kind, UnitType


class Theatre(Struct, frozen=True, omit_defaults=True):
    """A row under one of Normandy's names replaces Normandy's."""

    units: dict[str, UnitType] = {}
    terrain: dict[str, Terrain] = {}
    cover: dict[str, CoverType] = {}
    # How many cards of each design the terrain deck has, if it is not Normandy's.
    deck: dict[str, int] = {}
    packages: dict[str, Package] = {}

    def unit_type(self, word: str) -> UnitType:
        return self.units.get(word) or UNITS[Kind(word)]

    def unit_types(self, *kinds: Kind) -> list[UnitType]:
        """All that play one of these parts, its own first."""
        usual = [row for kind, row in UNITS.items() if kind not in self.units]
        return [row for row in (*self.units.values(), *usual) if row.kind in kinds]

    def cover_type(self, word: str) -> CoverType:
        return self.cover.get(word) or COVERS[CoverKind(word)]

    def copies(self) -> dict[str, int]:
        return self.deck or {design: terrain.copies for design, terrain in TERRAIN.items() if terrain.copies}

    def terrain_deck(self) -> list[str]:
        return [design for design, number in self.copies().items() for _ in range(number)]

"""What a contact turns out to be (F-PKG-2)."""

from typing import Annotated

from msgspec import Meta, Struct, convert

from core.engine.phrase import Phrase, phrase, written
from core.engine.reading import among
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.items import Item
from core.fof.charts.normandy import NORMANDY
from core.fof.charts.terms import Letter, Tactic
from core.fof.grid import Direction

# Where a unit stands, seen from the triggering card, with each direction's weight (F-PKG-3).
DIRECTIONS = ((Direction.N, 4), (Direction.NW, 2), (Direction.NE, 2))
RANGE_DIE = 5


class Placement(Struct, frozen=True, omit_defaults=True):
    """One unit of a package. It is placed far, unless R(5) is at most `point_blank` or `close`."""

    # Any of these that the pool has free.
    kinds: tuple[Annotated[str, among("enemy")], ...]
    cover: Annotated[str, among("cover")] | None = None
    point_blank: int = 0
    close: int = 0
    spotted: bool = False
    exposed: bool = False
    holds_fire: bool = False
    # A leader comes with it, if one is free.
    leader: bool = False
    # F-MIS-8. It stands on the card of the unit before it.
    beside: bool = False
    # It arrives Exposed, unless it passes an infiltration attempt.
    infiltrates: bool = False
    steps: int | None = None
    ammo: int | None = None
    assets: tuple[Item, ...] = ()
    # A spotter's fire missions, and the cards that he draws for each.
    missions: int | None = None
    cards: int | None = None

    @property
    def draws_range(self) -> bool:
        return bool(self.point_blank or self.close)

    def is_point_blank(self, number: int) -> bool:
        return 0 < number <= self.point_blank

    def is_close(self, number: int) -> bool:
        return self.point_blank < number <= self.point_blank + self.close


class Package(Struct, frozen=True, omit_defaults=True):
    units: tuple[Placement, ...] = ()
    mines: bool = False
    # Incoming lands on the triggering card, called by the package's spotter.
    incoming: AgencyKind | None = None
    # F-MIS-8. The value of those shells, if not the agency's usual one.
    vof: int | None = None
    # A flare lights the triggering card.
    flare: bool = False
    # The packages of which this is one, at random.
    forms: tuple[str, ...] = ()
    # A further draw: one of these packages comes as well.
    extra: tuple[str, ...] = ()
    title: dict[str, Annotated[str, Meta(max_length=60)]] = {}

    @property
    def own_title(self) -> Phrase | None:
        return written(self.title) if self.title else None


# An entry of `extra` that adds nothing.
NOTHING = "nothing"


class PackageTable(Struct, frozen=True):
    """Ten package names a column, by R(10). `attack` serves every letter under an offensive tactic."""

    a: tuple[str, ...]
    b: tuple[str, ...]
    c: tuple[str, ...]
    attack: tuple[str, ...]

    def column(self, letter: Letter, tactic: Tactic, own_tactic: Tactic) -> tuple[str, ...]:
        """A counterattack's tactic changes only what A markers bring (F-EVT-3)."""
        if (tactic if letter is Letter.A else own_tactic).offensive:
            return self.attack
        return {Letter.A: self.a, Letter.B: self.b, Letter.C: self.c}[letter]


PACKAGES = convert(NORMANDY["enemy"]["packages"], dict[str, Package])
_TITLES = {
    "mines": phrase("Mines"),
    "mortar_fire": phrase("Mortar fire, with a spotter"),
    "artillery_fire": phrase("Artillery fire, with a spotter"),
    "sniper": phrase("Sniper"),
    "mg_nest": phrase("Light MG in foxholes"),
    "squad": phrase("Squad in foxholes"),
    "bunker": phrase("Heavy MG in a bunker"),
    "trenches": phrase("Two squads in trenches"),
    "pillbox": phrase("Heavy MG in a pillbox, and a squad"),
    "mortar_team": phrase("Mortar team in foxholes"),
    "gun_88": phrase("88 mm gun"),
    "patrol": phrase("Squad on the move"),
    "assault": phrase("Two squads in the open"),
    "mg_team": phrase("Light MG in the open"),
    "at_gun": phrase("AT gun in foxholes"),
    "panzerschreck": phrase("Panzerschreck in foxholes"),
    "stug": phrase("StuG"),
    # The packages that the built-in missions add.
    "outpost": phrase("Outpost"),
    "gun_pit": phrase("Gun pit"),
    "panzer": phrase("Panzer"),
}


def package_title(name: str) -> Phrase:
    """A mission's own package goes by the name that the mission gave it."""
    return _TITLES.get(name) or phrase("{name}", name=name.replace("_", " ").capitalize())


PACKAGE_TABLE = convert(NORMANDY["enemy"]["table"], PackageTable)
PACKAGE_TABLE_AGAINST_TANKS = PackageTable(
    a=(*PACKAGE_TABLE.a[:8], "at_gun", PACKAGE_TABLE.a[9]),
    b=(*PACKAGE_TABLE.b[:9], "panzerschreck"),
    c=PACKAGE_TABLE.c,
    attack=(*PACKAGE_TABLE.attack[:9], "stug"),
)

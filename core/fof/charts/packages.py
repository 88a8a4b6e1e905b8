"""What a contact turns out to be (F-PKG-2)."""

from msgspec import Struct

from core.engine.phrase import Phrase, phrase
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.terrain import CoverKind
from core.fof.charts.units import ENEMY_SQUADS, Kind


class Placement(Struct, frozen=True, omit_defaults=True):
    """One unit of a package. It is placed far, unless R(5) is at most `point_blank` or `close`."""

    # Any of these that the pool has free.
    kinds: tuple[Kind, ...]
    cover: CoverKind | None = None
    point_blank: int = 0
    close: int = 0
    spotted: bool = False
    exposed: bool = False
    holds_fire: bool = False
    # A leader comes with it, if one is free.
    leader: bool = False


class Package(Struct, frozen=True, omit_defaults=True):
    units: tuple[Placement, ...] = ()
    mines: bool = False
    # Incoming lands on the triggering card, called by the package's spotter.
    incoming: AgencyKind | None = None


class PackageTable(Struct, frozen=True):
    """Ten package names a column, by R(10). `attack` serves every letter under an offensive tactic."""

    a: tuple[str, ...]
    b: tuple[str, ...]
    c: tuple[str, ...]
    attack: tuple[str, ...]


def _one(*kinds: Kind, cover: CoverKind | None = None, spotted: bool = False) -> Package:
    return Package((Placement(kinds, cover, spotted=spotted),))


_FOXHOLES, _TRENCH = CoverKind.FOXHOLES, CoverKind.TRENCH
_ROWS = (
    ("mines", phrase("Mines"), Package(mines=True)),
    (
        "mortar_fire",
        phrase("Mortar fire, with a spotter"),
        Package((Placement((Kind.SPOTTER,), _FOXHOLES),), incoming=AgencyKind.MORTARS),
    ),
    (
        "artillery_fire",
        phrase("Artillery fire, with a spotter"),
        Package((Placement((Kind.SPOTTER,), _TRENCH),), incoming=AgencyKind.ARTILLERY),
    ),
    ("sniper", phrase("Sniper"), _one(Kind.SNIPER, cover=CoverKind.BASIC)),
    ("mg_nest", phrase("Light MG in foxholes"), Package((Placement((Kind.ENEMY_LIGHT_MG,), _FOXHOLES, 1),))),
    ("squad", phrase("Squad in foxholes"), Package((Placement(ENEMY_SQUADS, _FOXHOLES, close=1),))),
    ("bunker", phrase("Heavy MG in a bunker"), _one(Kind.ENEMY_HEAVY_MG, cover=CoverKind.BUNKER)),
    (
        "trenches",
        phrase("Two squads in trenches"),
        Package((Placement(ENEMY_SQUADS, _TRENCH, leader=True), Placement(ENEMY_SQUADS, _TRENCH))),
    ),
    (
        "pillbox",
        phrase("Heavy MG in a pillbox, and a squad"),
        Package((Placement((Kind.ENEMY_HEAVY_MG,), CoverKind.PILLBOX), Placement(ENEMY_SQUADS, _TRENCH))),
    ),
    ("mortar_team", phrase("Mortar team in foxholes"), _one(Kind.ENEMY_MORTAR, cover=_FOXHOLES)),
    ("gun_88", phrase("88 mm gun"), _one(Kind.GUN_88, cover=_TRENCH, spotted=True)),
    (
        "patrol",
        phrase("Squad on the move"),
        Package((Placement(ENEMY_SQUADS, spotted=True, exposed=True, holds_fire=True),)),
    ),
    (
        "assault",
        phrase("Two squads in the open"),
        Package((Placement(ENEMY_SQUADS, spotted=True, leader=True), Placement(ENEMY_SQUADS, spotted=True))),
    ),
    ("mg_team", phrase("Light MG in the open"), _one(Kind.ENEMY_LIGHT_MG, spotted=True)),
    ("at_gun", phrase("AT gun in foxholes"), _one(Kind.AT_GUN, cover=_FOXHOLES)),
    ("panzerschreck", phrase("Panzerschreck in foxholes"), _one(Kind.PANZERSCHRECK, cover=_FOXHOLES)),
    ("stug", phrase("StuG"), _one(Kind.STUG, spotted=True)),
)
PACKAGES = {name: package for name, _, package in _ROWS}
_TITLES = {name: title for name, title, _ in _ROWS} | {
    # The packages that the built-in missions add.
    "outpost": phrase("Outpost"),
    "gun_pit": phrase("Gun pit"),
    "panzer": phrase("Panzer"),
}


def package_title(name: str) -> Phrase:
    """A mission's own package goes by the name that the mission gave it."""
    return _TITLES.get(name) or phrase("{name}", name=name.replace("_", " ").capitalize())


def _column(**weights: int) -> tuple[str, ...]:
    return tuple(name for name, weight in weights.items() for _ in range(weight))


PACKAGE_TABLE = PackageTable(
    a=_column(artillery_fire=1, mg_nest=1, squad=1, bunker=2, trenches=2, pillbox=1, mortar_team=1, gun_88=1),
    b=_column(
        mines=1, mortar_fire=1, artillery_fire=1, sniper=1, mg_nest=2, squad=2, bunker=1, mortar_team=1
    ),
    c=_column(mines=2, mortar_fire=2, sniper=2, mg_nest=2, squad=1, patrol=1),
    attack=_column(mortar_fire=2, artillery_fire=1, patrol=3, assault=2, mg_team=2),
)
PACKAGE_TABLE_AGAINST_TANKS = PackageTable(
    a=(*PACKAGE_TABLE.a[:8], "at_gun", PACKAGE_TABLE.a[9]),
    b=(*PACKAGE_TABLE.b[:9], "panzerschreck"),
    c=PACKAGE_TABLE.c,
    attack=(*PACKAGE_TABLE.attack[:9], "stug"),
)
